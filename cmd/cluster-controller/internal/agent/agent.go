// Package agent is the program in a cluster's pods: it installs itself, runs a node's daemons, answers probes, and
// carries out the controller's requests. What is particular to a batch system is behind Host and batch.System.
package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

const (
	terminationLog = "/dev/termination-log"
	// syncTimeout ends a sync whose caller has gone, so that it does not hold up the next.
	syncTimeout = 90 * time.Second
)

// Host runs one node of a batch system, inside its pod.
type Host interface {
	// Start prepares the container, starts the node's daemons, and returns. Its context lasts as long as they do.
	Start(ctx context.Context, pod Pod, daemons *Daemons) error
	// Ready returns nil if the node can do its work, or else why not. It runs in a process of its own, and is called
	// only once Start has returned.
	Ready(ctx context.Context, pod Pod) error
}

// Kind is a batch system's two halves.
type Kind struct {
	Host   Host
	System func(batch.Shell) batch.System
}

// Main runs the command in args, and returns the exit status. The kinds are keyed by batch.Config.System.
func Main(args []string, kinds map[string]Kind) int {
	if len(args) != 1 {
		return exit(errUsage)
	}
	switch args[0] {
	case batch.CommandInstall:
		return terminate(install(batch.ShareDirectory))
	case batch.CommandInstallPBS:
		return terminate(installPBS("/opt", batch.ShareDirectory))
	case batch.CommandRun:
		if os.Getpid() == 1 {
			return reap()
		}
		return terminate(inPod(kinds, run))
	case batch.CommandReady:
		return exit(inPod(kinds, ready))
	case batch.CommandSync:
		return exit(inPod(kinds, func(ctx context.Context, kind Kind, _ Pod) error {
			return serve(ctx, kind.System(Shell), filepath.Join(RunDirectory, "sync.lock"), os.Stdin, os.Stdout)
		}))
	default:
		return exit(errUsage)
	}
}

var errUsage = errors.New("usage: cluster-agent install|install-pbs|run|ready|sync")

func inPod(kinds map[string]Kind, command func(context.Context, Kind, Pod) error) error {
	pod, err := LoadPod()
	if err != nil {
		return err
	}
	kind, known := kinds[pod.Config.System]
	if !known {
		return fmt.Errorf("%s names the batch system %q, which this agent does not know", batch.ConfigKey, pod.Config.System)
	}
	return command(context.Background(), kind, pod)
}

// serve answers one Request. The lock keeps out any other, such as that of a controller that has since restarted.
func serve(ctx context.Context, system batch.System, lockFile string, in io.Reader, out io.Writer) error {
	var request batch.Request
	if err := json.NewDecoder(in).Decode(&request); err != nil {
		return fmt.Errorf("reading the request: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, syncTimeout)
	defer cancel()
	held, err := lock(ctx, lockFile)
	if err != nil {
		return err
	}
	defer held.Close()
	report, err := batch.Sync(ctx, system, request)
	if err != nil {
		return err
	}
	return json.NewEncoder(out).Encode(report)
}

// terminate is exit for a container's command, whose last words Kubernetes shows in the pod's status.
func terminate(err error) int {
	if err != nil {
		// If this fails, the container's log still has it.
		_ = os.WriteFile(terminationLog, []byte(err.Error()), 0o600)
	}
	return exit(err)
}

func exit(err error) int {
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, err)
	if ended, ok := errors.AsType[*endedError](err); ok {
		return ended.status
	}
	return 1
}
