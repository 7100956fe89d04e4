package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/quintet-io/quintet/internal/testbed"
	"github.com/quintet-io/quintet/test/rig"
)

type gitServer struct{ *rig.Git }

func startGitServer(context.Context, *testbed.Cluster) (server, error) {
	started, err := rig.StartGit()
	return gitServer{started}, err
}

func (g gitServer) point(_ *testbed.Command, examples []*unstructured.Unstructured) error {
	return g.Point(examples)
}

func (g gitServer) report(context.Context) (string, error) {
	files, err := g.Repository.Files("main")
	return fmt.Sprintf("The Git server is real. platform-controller has pushed these to %s:\n  %s\n"+
		"No pipeline's container ran, so the Workspace has no file there. `make e2e` runs them.",
		g.Repository.URL, strings.Join(slices.Sorted(maps.Keys(files)), "\n  ")), err
}
