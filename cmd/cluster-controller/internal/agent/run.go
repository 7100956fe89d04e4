package agent

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

// RunDirectory holds what the agent's processes in one container tell each other. It is empty when Host.Start is called.
const RunDirectory = "/run/quintet"

const (
	startedFile = RunDirectory + "/started"
	// readyTimeout ends a probe's commands, which the kubelet would leave running.
	readyTimeout = 4 * time.Second
	// signalled is added to a signal's number to make an exit status, as a shell does.
	signalled = 128
)

// endedError is a reason to end that has an exit status of its own.
type endedError struct {
	error
	status int
}

var errTerminated = &endedError{errors.New("the container was told to stop"), signalled + int(syscall.SIGTERM)}

func run(ctx context.Context, kind Kind, pod Pod) error {
	if err := errors.Join(os.RemoveAll(RunDirectory), MakeDirectories(RunDirectory)); err != nil {
		return fmt.Errorf("the main container needs root and a writable root file system: %w", err)
	}
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, syscall.SIGINT)
	defer stop()
	return supervise(ctx, func(ctx context.Context, daemons *Daemons) error {
		pod.awaitHead(ctx)
		if err := kind.Host.Start(ctx, pod, daemons); err != nil {
			return err
		}
		return WriteFile(startedFile, nil, 0o600)
	})
}

// supervise starts daemons, and stops them all when one ends or the context does. It returns the cause.
func supervise(told context.Context, start func(context.Context, *Daemons) error) error {
	ctx, end := context.WithCancelCause(told)
	defer end(nil)
	daemons := &Daemons{end: end}
	defer daemons.stop()
	if err := start(ctx, daemons); err != nil {
		end(err)
	}
	<-ctx.Done()
	if told.Err() != nil {
		return errTerminated
	}
	return context.Cause(ctx)
}

func ready(ctx context.Context, kind Kind, pod Pod) error {
	if _, err := os.Stat(startedFile); err != nil {
		return errors.New("the node's daemons are starting")
	}
	ctx, cancel := context.WithTimeout(ctx, readyTimeout)
	defer cancel()
	return kind.Host.Ready(ctx, pod)
}

// reap is process 1. It runs the agent as its child, passes signals on, and collects the orphans of jobs. That takes a
// process of its own, because waiting for any child would steal the statuses of those that the agent waits for.
func reap() int {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM, syscall.SIGINT)
	streams := []*os.File{os.Stdin, os.Stdout, os.Stderr}
	child, err := os.StartProcess(batch.Agent, []string{batch.Agent, batch.CommandRun}, &os.ProcAttr{Files: streams})
	if err != nil {
		return terminate(err)
	}
	go func() {
		for received := range signals {
			_ = child.Signal(received) // It may have just ended.
		}
	}()
	for {
		var status syscall.WaitStatus
		switch pid, err := syscall.Wait4(-1, &status, 0, nil); {
		case err != nil && !errors.Is(err, syscall.EINTR):
			return terminate(err)
		case pid == child.Pid:
			return exitStatus(status)
		}
	}
}

func exitStatus(status syscall.WaitStatus) int {
	if status.Signaled() {
		return signalled + int(status.Signal())
	}
	return status.ExitStatus()
}
