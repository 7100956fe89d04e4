package servers

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// MinIOUser is the access key of a MinIO server.
const MinIOUser = "quintet"

// leashed runs a program with a log, and kills it when the input closes, which happens even if this process is killed.
const leashed = `exec 3<&0; "$@" >"$0" 2>&1 & server=$!; (read -r _ <&3; kill -9 $server) & wait $server`

// MinIO is a real S3 server, over plain HTTP.
type MinIO struct {
	Gate

	programs, dir string
	// inner is where the process listens, behind the gate.
	inner    string
	password string
	stop     func()
}

// StartMinIO starts a server with no buckets. programs is the folder that tools/fetch gives for minio. An empty
// password means a random one.
func StartMinIO(ctx context.Context, programs, address, password string) (_ *MinIO, err error) {
	s := &MinIO{programs: programs, stop: func() {}}
	if password == "" {
		password = rand.Text()
	}
	if s.inner, err = withPort(""); err != nil {
		return nil, err
	}
	if s.dir, err = os.MkdirTemp("", "minio-"); err != nil {
		return nil, err
	}
	if err = s.SetPassword(ctx, password); err == nil {
		err = s.openTo(address, s.inner)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// InnerAddress goes around the gate.
func (s *MinIO) InnerAddress() string { return s.inner }

// Password is the secret key that is accepted now.
func (s *MinIO) Password() string { return s.password }

// Secret is the data of a state store's Secret that is accepted now.
func (s *MinIO) Secret() map[string][]byte {
	return map[string][]byte{"accessKeyID": []byte(MinIOUser), "secretAccessKey": []byte(s.password)}
}

// SetPassword restarts the server on the same data, with a secret key of at least eight characters.
func (s *MinIO) SetPassword(ctx context.Context, password string) error {
	s.stop()
	s.password = password
	log := filepath.Join(s.dir, "log")
	shell := exec.Command("sh", "-c", leashed, //nolint:noctx // It outlives the call.
		log, filepath.Join(s.programs, "minio"), "server", "--quiet", "--address", s.inner, filepath.Join(s.dir, "data"))
	shell.Env = []string{
		"HOME=" + s.dir, "MINIO_ROOT_USER=" + MinIOUser, "MINIO_ROOT_PASSWORD=" + password,
		"MINIO_UPDATE=off", "MINIO_BROWSER=off", "AWS_EC2_METADATA_DISABLED=true",
	}
	leash, err := shell.StdinPipe()
	if err == nil {
		err = shell.Start()
	}
	if err != nil {
		return err
	}
	running, ended := context.WithCancelCause(context.Background())
	go func() { ended(errors.Join(errors.New("it ended"), shell.Wait())) }()
	s.stop = func() {
		_ = leash.Close()
		<-running.Done()
	}
	if err := s.await(ctx, running); err != nil {
		said, _ := os.ReadFile(log)
		return fmt.Errorf("wait for MinIO: %w\n%s", err, said)
	}
	return nil
}

func (s *MinIO) await(ctx, running context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+s.inner+"/minio/health/cluster", nil)
	if err != nil {
		return err
	}
	for ticks := time.Tick(25 * time.Millisecond); ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-running.Done():
			return context.Cause(running)
		case <-ticks:
		}
		if response, err := http.DefaultClient.Do(request); err == nil {
			_, _ = io.Copy(io.Discard, response.Body)
			if _ = response.Body.Close(); response.StatusCode == http.StatusOK {
				return nil
			}
		}
	}
}

// Close stops the server and deletes its data.
func (s *MinIO) Close() {
	s.Down()
	s.stop()
	_ = os.RemoveAll(s.dir)
}
