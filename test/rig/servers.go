package rig

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/quintet-io/quintet/internal/testbed"
	"github.com/quintet-io/quintet/internal/testbed/kubelet"
	"github.com/quintet-io/quintet/internal/testbed/servers"
	"github.com/quintet-io/quintet/test/internal/awssim"
)

func (r *Rig) startServers(ctx context.Context, progress io.Writer) (err error) {
	if r.has(Platform) {
		if r.Git, err = StartGit(); err != nil {
			return err
		}
		r.closers = append(r.closers, r.Git.Close)
	}
	if r.has(Platform) || r.has(Clowder) {
		if r.S3, err = startS3(ctx, progress); err != nil {
			return err
		}
		r.closers = append(r.closers, r.S3.Close)
	}
	if r.has(InstanceGroup) {
		if r.AWS, err = StartAWS(ctx, r.Cluster, "--delay=100ms", "--authentication-mode=CONFIG_MAP"); err != nil {
			return err
		}
		r.closers = append(r.closers, r.AWS.Close)
	}
	if r.has(Cluster) {
		if r.kubelet, err = kubelet.Start(ctx, r.Cluster); err != nil {
			return err
		}
		r.closers = append(r.closers, func() { _ = r.kubelet.Stop() })
	}
	return nil
}

// Git takes the place of the repository that the platform's examples name.
type Git struct {
	*servers.GitHTTPS
	Repository *servers.Repository
}

// StartGit starts a server with one empty repository.
func StartGit() (*Git, error) {
	server, err := servers.StartGitHTTPS("")
	if err != nil {
		return nil, fmt.Errorf("start a Git server: %w", err)
	}
	repository, err := server.Create("fleet", nil)
	if err != nil {
		server.Close()
		return nil, err
	}
	return &Git{server, repository}, nil
}

// Point changes the platform's examples to use this server.
func (g *Git) Point(examples []*unstructured.Unstructured) (err error) {
	for _, example := range examples {
		switch example.GetKind() {
		case "Secret":
			login := map[string]string{"username": servers.GitUser, "password": g.Password()}
			err = errors.Join(err, unstructured.SetNestedStringMap(example.Object, login, "stringData"))
		case "GitStateStore":
			err = errors.Join(err,
				unstructured.SetNestedField(example.Object, g.Repository.URL, "spec", "url"),
				unstructured.SetNestedField(example.Object, g.CA, "spec", "caBundle"))
		}
	}
	return err
}

// S3 is a MinIO server.
type S3 struct {
	*servers.MinIO
	// Client goes around the gate, so it works while the server is down for others.
	Client *minio.Client
}

func startS3(ctx context.Context, progress io.Writer) (*S3, error) {
	programs, err := testbed.Fetch(ctx, "minio", progress)
	if err != nil {
		return nil, err
	}
	server, err := servers.StartMinIO(ctx, programs, "", "")
	if err != nil {
		return nil, err
	}
	direct, err := minio.New(server.InnerAddress(),
		&minio.Options{Creds: credentials.NewStaticV4(servers.MinIOUser, server.Password(), "")})
	if err != nil {
		server.Close()
		return nil, err
	}
	return &S3{server, direct}, nil
}

// AWS takes the place of the account that the node groups' examples name.
type AWS struct {
	*servers.Gate
	// Env holds NAME=value, and points an SDK at the gate and at nothing else.
	Env []string

	account *awssim.Account
	// url goes around the gate.
	url string
}

// StartAWS runs the program fakeaws with those flags. Its instances become Nodes of the cluster.
func StartAWS(ctx context.Context, cluster *testbed.Cluster, flags ...string) (*AWS, error) {
	const endpoint = "AWS_ENDPOINT_URL="
	binary, err := testbed.Build(ctx, "cmd/instancegroup-controller/fakeaws", nil)
	if err != nil {
		return nil, err
	}
	// The chart looks for the platform's defaults there.
	if err := createNamespace(ctx, cluster, "instance-manager"); err != nil {
		return nil, err
	}
	account, err := awssim.Start(ctx, binary, "127.0.0.1", cluster.Kubeconfig, flags...)
	if err != nil {
		return nil, err
	}
	a := &AWS{account: account, Env: slices.Clone(account.Env)}
	at := slices.IndexFunc(a.Env, func(variable string) bool { return strings.HasPrefix(variable, endpoint) })
	a.url = strings.TrimPrefix(a.Env[at], endpoint)
	if a.Gate, err = servers.StartGate(strings.TrimPrefix(a.url, "http://")); err != nil {
		account.Close()
		return nil, err
	}
	a.Env[at] = endpoint + "http://" + a.Address()
	return a, nil
}

// Close ends the simulation.
func (a *AWS) Close() {
	a.Down()
	a.account.Close()
}
