// Package pbs runs OpenPBS and PBS Professional in a cluster's pods.
package pbs

import (
	"context"
	"errors"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

// System is the PBS server of a cluster.
type System struct {
	shell batch.Shell
}

// New returns the server that a shell's commands reach.
func New(shell batch.Shell) *System { return &System{shell: shell} }

// Configure implements batch.System.
func (s *System) Configure(context.Context, batch.Config) error { return errors.ErrUnsupported }

// Report implements batch.System.
func (s *System) Report(context.Context) (batch.Report, error) {
	return batch.Report{}, errors.ErrUnsupported
}

// Drain implements batch.System.
func (s *System) Drain(context.Context, []string) error { return errors.ErrUnsupported }

// Resume implements batch.System.
func (s *System) Resume(context.Context, []string) error { return errors.ErrUnsupported }

// Remove implements batch.System.
func (s *System) Remove(context.Context, []string) error { return errors.ErrUnsupported }
