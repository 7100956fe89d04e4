package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/quintet-io/quintet/internal/testbed"
	"github.com/quintet-io/quintet/internal/testbed/servers"
)

// gitServer takes the place of the repository that the platform's examples name.
type gitServer struct {
	*servers.GitHTTPS
	repository *servers.Repository
}

func startGitServer(context.Context, *testbed.Cluster) (server, error) {
	started, err := servers.StartGitHTTPS("")
	if err != nil {
		return nil, fmt.Errorf("start a Git server: %w", err)
	}
	repository, err := started.Create("fleet", nil)
	if err != nil {
		started.Close()
		return nil, err
	}
	return gitServer{started, repository}, nil
}

func (g gitServer) point(_ *testbed.Command, examples []*unstructured.Unstructured) (err error) {
	for _, example := range examples {
		err = errors.Join(err, g.pointExample(example))
	}
	return err
}

func (g gitServer) pointExample(example *unstructured.Unstructured) error {
	switch example.GetKind() {
	case "Secret":
		credentials := map[string]string{"username": servers.GitUser, "password": g.Password()}
		return unstructured.SetNestedStringMap(example.Object, credentials, "stringData")
	case "GitStateStore":
		return errors.Join(
			unstructured.SetNestedField(example.Object, g.repository.URL, "spec", "url"),
			unstructured.SetNestedField(example.Object, g.CA, "spec", "caBundle"),
		)
	}
	return nil
}

func (g gitServer) report(context.Context) (string, error) {
	files, err := g.repository.Files("main")
	return fmt.Sprintf("The Git server is real. platform-controller has pushed these to %s:\n  %s\n"+
		"No pipeline's container ran, so the Workspace has no file there. `make e2e` runs them.",
		g.repository.URL, strings.Join(slices.Sorted(maps.Keys(files)), "\n  ")), err
}
