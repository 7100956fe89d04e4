package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"

	"golang.org/x/crypto/ssh"
	"golang.org/x/net/proxy"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
)

// maxComplaint is how much is kept of a service's standard error.
const maxComplaint = 1 << 10

// sshRemote runs each service over a connection of its own.
type sshRemote struct {
	server, path string
	config       ssh.ClientConfig
}

func newSSHRemote(location address, _ v1alpha1.GitStateStoreSpec, secret map[string][]byte) (remote, error) {
	if location.Scheme != "ssh" {
		return nil, errors.New("spec.url is not for SSH; give ssh://user@host[:port]/path or user@host:path, or change spec.authMethod")
	}
	privateKey, knownHosts, err := store.Credentials(secret, "sshPrivateKey", "knownHosts")
	if err != nil {
		return nil, err
	}
	signer, err := ssh.ParsePrivateKey([]byte(privateKey))
	if _, locked := errors.AsType[*ssh.PassphraseMissingError](err); locked {
		return nil, errors.New("sshPrivateKey in the Secret has a passphrase; give a key without one")
	} else if err != nil {
		return nil, errors.New("sshPrivateKey in the Secret is not a private key in PEM or OpenSSH form")
	}
	server := net.JoinHostPort(strings.ToLower(location.Hostname()), cmp.Or(location.Port(), "22"))
	trusted, err := findHostKeys(knownHosts, server)
	if err != nil {
		return nil, err
	}
	return &sshRemote{server, location.Path, ssh.ClientConfig{
		User:              location.User.Username(),
		Auth:              []ssh.AuthMethod{ssh.PublicKeys(signer)},
		HostKeyCallback:   trusted.check,
		HostKeyAlgorithms: trusted.algorithms(),
	}}, nil
}

func (r *sshRemote) open(ctx context.Context, program service) (session, error) {
	connection, err := proxy.Dial(ctx, "tcp", r.server)
	if err != nil {
		return nil, err
	}
	// The SSH library takes no context, but each of its calls ends with the connection.
	context.AfterFunc(ctx, func() { _ = connection.Close() })
	secured, channels, requests, err := ssh.NewClientConn(connection, r.server, &r.config)
	if err != nil {
		// The library has no type for this error.
		if strings.Contains(err.Error(), "unable to authenticate") {
			err = errors.New("the credentials were refused; check sshPrivateKey in the Secret, and the user in spec.url")
		}
		return nil, err
	}
	s := &sshSession{client: ssh.NewClient(secured, channels, requests)}
	if s.command, err = s.client.NewSession(); err != nil {
		return nil, err
	}
	s.command.Stderr = &s.complaint
	if s.input, err = s.command.StdinPipe(); err != nil {
		return nil, err
	}
	if s.output, err = s.command.StdoutPipe(); err != nil {
		return nil, err
	}
	return s, s.command.Start(fmt.Sprintf("%s '%s'", program, strings.ReplaceAll(r.path, "'", `'\''`)))
}

func (r *sshRemote) close() {}

type sshSession struct {
	client    *ssh.Client
	command   *ssh.Session
	input     io.WriteCloser
	output    io.Reader
	complaint complaint
	sent      bool
	// end is what Read returns once the output is over.
	end error
}

// Read turns the end of a service that failed into its own account of why.
func (s *sshSession) Read(buffer []byte) (int, error) {
	n, err := s.output.Read(buffer)
	if !errors.Is(err, io.EOF) {
		return n, err
	}
	if s.end == nil {
		s.end = io.EOF
		if _, failed := errors.AsType[*ssh.ExitError](s.command.Wait()); failed && len(s.complaint) > 0 {
			s.end = fmt.Errorf("the server said: %s", s.complaint)
		}
	}
	return n, s.end
}

// send leaves a failure to Read, since a service that stops listening has usually said why.
func (s *sshSession) send(_ context.Context, request []byte) error {
	s.sent = true
	_, _ = s.input.Write(request)
	_ = s.input.Close()
	return nil
}

// close says that no request is coming, so that the server logs no error.
func (s *sshSession) close() {
	if !s.sent {
		_, _ = s.input.Write(packets(""))
	}
	_ = s.client.Close()
}

// complaint keeps the start of what is written to it.
type complaint []byte

func (c *complaint) Write(text []byte) (int, error) {
	*c = append(*c, text[:min(len(text), maxComplaint-len(*c))]...)
	return len(text), nil
}
