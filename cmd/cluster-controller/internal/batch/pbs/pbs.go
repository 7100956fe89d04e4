// Package pbs runs OpenPBS and PBS Professional in a cluster's pods.
package pbs

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/agent"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

const (
	// execDirectory is PBS_EXEC. Commands are named in full, because a head that was taken over may not have them on its PATH.
	execDirectory = "/opt/pbs"
	pbsnodes      = execDirectory + "/bin/pbsnodes"
	qdel          = execDirectory + "/bin/qdel"
	qmgr          = execDirectory + "/bin/qmgr"
	qrerun        = execDirectory + "/bin/qrerun"
	qsub          = execDirectory + "/bin/qsub"
	qstat         = execDirectory + "/bin/qstat"

	// drainComment begins the comment of a node that we took offline. The comment that it had follows the separator.
	drainComment     = "Drained by cluster-controller"
	commentSeparator = ": "

	cycleTimeout = 15 * time.Second
)

// server is the PBS server of a cluster.
type server struct {
	shell batch.Shell
	// recordFile holds the settings that are in force, and resolverFile gives the namespace's DNS domain.
	recordFile, resolverFile string
}

// New returns the server that a shell's commands reach.
func New(shell batch.Shell) batch.System { return newServer(shell) }

func newServer(shell batch.Shell) server {
	return server{shell: shell, recordFile: headHome + "/quintet-settings.json", resolverFile: "/etc/resolv.conf"}
}

func (s server) Drain(ctx context.Context, names []string) error {
	defer s.awaitCycle(ctx)
	return s.each(ctx, names, func(node object) error {
		if node.offline() {
			return nil
		}
		comment := drainComment
		if theirs := node.theirComment(); theirs != "" {
			comment += commentSeparator + theirs
		}
		return s.run(ctx, pbsnodes, "-o", "-C", comment, node.name)
	})
}

// awaitCycle lets a scheduling cycle end, because one that began before a node went offline can still give it a job. A
// busy scheduler may never pause, but by the timeout it is in a later cycle.
func (s server) awaitCycle(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, cycleTimeout)
	defer cancel()
	_ = agent.Until(ctx, "the scheduling cycle to end", func(ctx context.Context) error {
		if state, _ := s.attribute(ctx, "server_state"); state == "Scheduling" {
			return errors.New("it goes on")
		}
		return nil
	})
}

func (s server) attribute(ctx context.Context, name string) (string, error) {
	output, err := s.shell(ctx, qstat, "-B", "-f")
	if servers := parse(output); len(servers) > 0 {
		return servers[0].attributes[name], err
	}
	return "", err
}

func (s server) Resume(ctx context.Context, names []string) error {
	err := s.each(ctx, names, func(node object) error {
		if !node.drainedByUs() {
			return nil
		}
		return s.run(ctx, pbsnodes, "-r", "-C", node.theirComment(), node.name)
	})
	return errors.Join(err, s.schedule(ctx))
}

// schedule starts a cycle, unless scheduling is off. A node's return starts none, so jobs could wait ten minutes for it.
func (s server) schedule(ctx context.Context) error {
	if scheduling, err := s.attribute(ctx, "scheduling"); scheduling != "True" {
		return err
	}
	return s.manage(ctx, assignment(serverObject, "scheduling", "True"))
}

// Remove first takes back the jobs that went with the pods, because the server keeps a node that has one.
func (s server) Remove(ctx context.Context, names []string) error {
	return s.each(ctx, names, func(node object) error {
		if !node.up() {
			jobs, err := s.jobsOn(ctx, node.name)
			if err = errors.Join(err, s.takeBack(ctx, node, jobs)); err != nil {
				return err
			}
		}
		return s.manage(ctx, "delete node "+node.name)
	})
}

// each acts on those of the named nodes that exist. One that fails holds up no other.
func (s server) each(ctx context.Context, names []string, act func(object) error) error {
	nodes, err := s.nodes(ctx)
	for _, node := range nodes {
		if slices.Contains(names, node.name) {
			err = errors.Join(err, act(node))
		}
	}
	return err
}

func (s server) manage(ctx context.Context, directive string) error {
	return s.run(ctx, qmgr, "-c", directive)
}

func (s server) run(ctx context.Context, command ...string) error {
	_, err := s.shell(ctx, command...)
	return err
}

// says reports whether a command failed in those words. PBS's exit statuses differ between its commands and versions.
func says(err error, words string) bool { return err != nil && strings.Contains(err.Error(), words) }
