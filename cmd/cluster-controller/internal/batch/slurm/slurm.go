// Package slurm runs Slurm in pods, and is the batch.System for it.
package slurm

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/agent"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

// The reasons that we give Slurm. Any other is an administrator's, or Slurm's own. They outlive a release.
const (
	reasonDrained = "quintet: its pod is to be removed or replaced"
	reasonStopped = "quintet: its pod has stopped"
)

// New returns the Slurm that a shell on its head reaches.
func New(shell batch.Shell) batch.System { return newSystem(shell) }

func newSystem(shell batch.Shell) system {
	return system{shell: shell, files: podFiles, try: try, restart: requestRestart}
}

type system struct {
	shell batch.Shell
	files files
	// try returns a batch.RefusedError if slurmctld does not accept a configuration.
	try func(context.Context, batch.Config) error
	// restart returns when a new slurmctld has taken over from the state of the old.
	restart func(context.Context) error
}

func (s system) Report(ctx context.Context) (batch.Report, error) {
	// The nodes come first. If one was drained by then, no job can reach it that the queue does not show.
	nodes, err := s.nodes(ctx)
	if err != nil {
		return batch.Report{}, err
	}
	jobs, err := s.jobs(ctx)
	if err != nil {
		return batch.Report{}, err
	}
	return newReport(nodes, jobs), nil
}

func (s system) nodes(ctx context.Context) (map[string]node, error) {
	output, err := s.shell(ctx, "scontrol", "--all", "--oneliner", "show", "nodes")
	return parseNodes(string(output)), err
}

func (s system) jobs(ctx context.Context) ([]job, error) {
	output, err := s.shell(ctx, "squeue", "--all", "--noheader", "--Format", jobFormat)
	if err != nil {
		return nil, err
	}
	return parseJobs(string(output))
}

func (s system) Drain(ctx context.Context, nodes []string) error {
	return s.update(ctx, nodes, "State=DRAIN", reason(reasonDrained))
}

func (s system) Resume(ctx context.Context, nodes []string) error {
	err := s.update(ctx, nodes, "State=UNDRAIN")
	if err == nil {
		s.awaitAnswers(ctx, func(name string) bool { return slices.Contains(nodes, name) })
	}
	return err
}

// awaitAnswers gives nodes a moment after a change. Slurm counts them as silent until they have answered it, and so
// would the next report. If one stays silent, the report says so.
func (s system) awaitAnswers(ctx context.Context, concerned func(name string) bool) {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	_ = agent.Until(ctx, "nodes to answer", func(ctx context.Context) error {
		records, err := s.nodes(ctx)
		for name, record := range records {
			if concerned(name) && !record.up() && !record.is("DOWN") {
				return fmt.Errorf("%s has not", name)
			}
		}
		return err
	})
}

// Remove first sets the nodes down, which ends or requeues their jobs: Slurm does not delete a node that has one.
func (s system) Remove(ctx context.Context, nodes []string) error {
	if err := s.update(ctx, nodes, "State=DOWN", reason(reasonStopped)); err != nil {
		return err
	}
	return s.delete(ctx, nodes)
}

func (s system) delete(ctx context.Context, nodes []string) error {
	_, err := s.shell(ctx, "scontrol", "delete", "NodeName="+strings.Join(nodes, ","))
	return err
}

func (s system) update(ctx context.Context, nodes []string, changes ...string) error {
	_, err := s.shell(ctx, append([]string{"scontrol", "update", "NodeName=" + strings.Join(nodes, ",")}, changes...)...)
	return err
}

// reason adds the pair of quotes that scontrol takes off, so that a text that has its own keeps them.
func reason(text string) string { return `Reason="` + text + `"` }

func (s system) ping(ctx context.Context) error {
	answer, err := s.shell(ctx, "scontrol", "ping")
	if first, _, _ := strings.Cut(string(answer), "\n"); first != "" && !strings.Contains(first, " is UP") {
		return fmt.Errorf("slurmctld does not answer: %s", first)
	}
	return err
}
