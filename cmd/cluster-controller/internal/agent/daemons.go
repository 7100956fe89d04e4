package agent

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"
)

const (
	// stopTimeout is how long a daemon has to save its state.
	stopTimeout   = 20 * time.Second
	watchInterval = 250 * time.Millisecond
)

// Daemons are the programs that a node needs. When one ends, the others are stopped, last first, and so is the container.
type Daemons struct {
	end     context.CancelCauseFunc
	mutex   sync.Mutex
	running []*daemon // The newest is first.
}

type daemon struct {
	name   string
	signal func(os.Signal) error
	ended  chan struct{}
}

// Start runs a daemon that stays in the foreground. Its output goes to the container's log.
func (d *Daemons) Start(command ...string) error {
	return d.StartMuting("", command...)
}

// StartMuting is Start for a daemon that repeats a line which means nothing. That line is left out of its output.
func (d *Daemons) StartMuting(noise string, command ...string) error {
	name, output := filepath.Base(command[0]), &transcript{log: os.Stderr, noise: []byte(noise)}
	cmd := exec.Command(command[0], command[1:]...) //nolint:noctx // stop ends the daemons, in order.
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = output, output, outputGrace
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("starting %s: %w", name, err)
	}
	d.add(name, cmd.Process.Signal, func() error {
		_ = cmd.Wait() // Any end is a failure, and the state says which.
		status, _ := cmd.ProcessState.Sys().(syscall.WaitStatus)
		cause := fmt.Errorf("%s ended (%s)", name, cmd.ProcessState)
		return &endedError{withOutput(cause, string(output.last)), max(exitStatus(status), 1)}
	})
	return nil
}

// Adopt treats as a daemon a process that has put itself in the background.
func (d *Daemons) Adopt(name string, pid int) error {
	process, err := os.FindProcess(pid)
	if err != nil {
		return fmt.Errorf("finding %s: %w", name, err)
	}
	d.add(name, process.Signal, func() error {
		for tick := time.Tick(watchInterval); process.Signal(syscall.Signal(0)) == nil; {
			<-tick
		}
		return fmt.Errorf("%s ended", name)
	})
	return nil
}

// Go treats a function as a daemon. It must return soon after the context of Host.Start has ended.
func (d *Daemons) Go(name string, work func() error) {
	d.add(name, func(os.Signal) error { return nil }, work)
}

// Stop ends the daemons of that name, and lets the container go on.
func (d *Daemons) Stop(name string) {
	d.stopEach(func(candidate *daemon) bool { return candidate.name == name })
}

func (d *Daemons) stop() {
	d.stopEach(func(*daemon) bool { return true })
}

func (d *Daemons) add(name string, signal func(os.Signal) error, wait func() error) {
	slog.Info("Started", "daemon", name)
	added := &daemon{name, signal, make(chan struct{})}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.running = slices.Insert(d.running, 0, added)
	go func() {
		defer close(added.ended)
		cause := wait()
		if d.take(func(candidate *daemon) bool { return candidate == added }) != nil {
			d.end(cause)
		}
	}()
}

// take forgets the newest daemon that matches, and returns it. Its end is no longer a failure.
func (d *Daemons) take(matches func(*daemon) bool) *daemon {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	index := slices.IndexFunc(d.running, matches)
	if index < 0 {
		return nil
	}
	taken := d.running[index]
	d.running = slices.Delete(d.running, index, index+1)
	return taken
}

func (d *Daemons) stopEach(matches func(*daemon) bool) {
	for next := d.take(matches); next != nil; next = d.take(matches) {
		_ = next.signal(syscall.SIGTERM) // It may have just ended.
		select {
		case <-next.ended:
		case <-time.After(stopTimeout):
			_ = next.signal(syscall.SIGKILL)
		}
	}
}
