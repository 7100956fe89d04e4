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
	refusedBySlurm = "Slurm refuses the settings: %s"
)

var mpiName = regexp.MustCompile(`\w+`)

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
	err = agent.Until(ctx, "a trial of the settings", func(ctx context.Context) error {
		if err := dial(ctx, loopback, port); err != nil {
			return err
		}
		return trialCommand(ctx, file, "scontrol", "show", "partitions").Run()
	})
	if err == nil {
		err = tryCommands(ctx, file, config.Settings)
	}
	cancel()
	<-ended
	if daemon.ProcessState.Exited() {
		return refuse(refusedBySlurm, complaint(log.String()))
	}
	return err
}

// tryCommands finds settings that slurmctld does not look at, but that would keep users from starting jobs.
func tryCommands(ctx context.Context, file string, settings batch.Settings) error {
	output, err := trialCommand(ctx, file, "srun", "--mpi=list").CombinedOutput()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok && failed.Exited() {
		return refuse(refusedBySlurm, complaint(string(output)))
	} else if err != nil {
		return err
	}
	for key, value := range settings.Cluster {
		value = strings.TrimSpace(value)
		if strings.EqualFold(key, "MpiDefault") && !slices.Contains(mpiName.FindAllString(string(output), -1), value) {
			return refuse("the setting %q is %.64q, which is not in the head's \"srun --mpi=list\"", key, value)
		}
	}
	return nil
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
func dial(ctx context.Context, host string, port int) error {
	connection, err := (&net.Dialer{Timeout: time.Second}).DialContext(ctx, "tcp", net.JoinHostPort(host, strconv.Itoa(port)))
	if err != nil {
		return err
	}
	return connection.Close()
}
