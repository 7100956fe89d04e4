package slurm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/agent"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

const (
	trialDirectory = localDirectory + "/trial"
	trialTimeout   = 30 * time.Second
	loopback       = "127.0.0.1"
	maxComplaints  = 3
)

// try starts a second slurmctld on a configuration, with no nodes and no jobs, and sees whether it serves. Slurm has no
// check that every version shares, and before 23.11 the real one dies if it is told to read a bad file.
func try(ctx context.Context, config batch.Config) error {
	defer os.RemoveAll(trialDirectory)
	file, port, err := prepareTrial(ctx, config)
	if err != nil {
		return err
	}
	program, err := findProgram("slurmctld")
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, trialTimeout)
	defer cancel()
	var log bytes.Buffer
	daemon := trialCommand(ctx, file, program, "-D", "-c")
	daemon.Stdout, daemon.Stderr = &log, &log
	if err := daemon.Start(); err != nil {
		return err
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		defer cancel()
		_ = daemon.Wait() // Its state says how it ended.
	}()
	var answer []byte
	err = agent.Until(ctx, "a trial of the settings", func(ctx context.Context) (err error) {
		if err = dial(ctx, "tcp", net.JoinHostPort(loopback, strconv.Itoa(port))); err == nil {
			answer, err = trialCommand(ctx, file, "scontrol", "show", "partitions").CombinedOutput()
		}
		return err
	})
	cancel()
	<-ended
	switch {
	case daemon.ProcessState.Exited():
		return refuse("Slurm refuses the settings: %s", complaint(log.String()))
	case complaint(string(answer)) != "":
		// Slurm ignores such a setting, but every command would complain of it.
		return refuse("Slurm refuses the settings: %s", complaint(string(answer)))
	default:
		return err
	}
}

func prepareTrial(ctx context.Context, config batch.Config) (file string, port int, err error) {
	host, err := shortHostname()
	if err != nil {
		return "", 0, err
	}
	free, err := new(net.ListenConfig).Listen(ctx, "tcp4", ":0")
	if err != nil {
		return "", 0, fmt.Errorf("finding a port for a trial of the settings: %w", err)
	}
	defer free.Close()
	port = free.Addr().(*net.TCPAddr).Port
	text, err := render(config, site{host, loopback, port, trialDirectory, trialDirectory + "/pid"})
	if err != nil {
		return "", 0, err
	}
	file = filepath.Join(trialDirectory, "slurm.conf")
	return file, port, errors.Join(os.RemoveAll(trialDirectory), agent.WriteFile(file, []byte(text), private))
}

func trialCommand(ctx context.Context, file, program string, arguments ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, arguments...)
	cmd.Env, cmd.WaitDelay = append(os.Environ(), "SLURM_CONF="+file), time.Second
	return cmd
}

var complaintLine = regexp.MustCompile(`(?m)\b(?:error|fatal): (?:_\w+: )?(.{1,300})`)

// complaint returns the last errors in a log, without their times, so that it reads the same on each try.
func complaint(log string) string {
	var lines []string
	for _, match := range complaintLine.FindAllStringSubmatch(log, -1) {
		lines = append(lines, strings.TrimSpace(strings.ReplaceAll(match[1], trialDirectory+"/", "")))
	}
	lines = slices.Compact(lines)
	return strings.Join(lines[max(0, len(lines)-maxComplaints):], "; ")
}

// dial is a quick look for a listener. Slurm's commands take a second or more to find that there is none.
func dial(ctx context.Context, network, address string) error {
	connection, err := (&net.Dialer{Timeout: time.Second}).DialContext(ctx, network, address)
	if err != nil {
		return err
	}
	return connection.Close()
}
