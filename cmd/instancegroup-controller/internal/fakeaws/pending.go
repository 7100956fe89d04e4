package fakeaws

import (
	"context"
	"net/http"
)

type (
	remembered struct{}
	kubelets   struct{}
)

func newKubelets(*AWS) (*kubelets, error)                   { return &kubelets{}, nil }
func (*kubelets) run(context.Context)                       {}
func (a *AWS) serve(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNotImplemented) }
func (a *AWS) advance()                                     {}
func (a *AWS) terminate(*Group, *Instance)                  {}

// Load adds what a file of describe outputs shows. Each group's desired capacity is raised to at least atLeast.
func (a *AWS) Load(path string, atLeast int64) error { return nil }
