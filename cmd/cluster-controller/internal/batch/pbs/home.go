package pbs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"regexp"
	"slices"
	"strings"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/agent"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

const (
	// headHome and workerHome are PBS_HOME. The head's is also found under the usual name.
	headHome   = batch.StateDirectory + "/pbs"
	workerHome = "/var/spool/pbs"
	// unfinished marks a head's home that is being made, and so has never held a job.
	unfinished = headHome + ".unfinished"

	datastore    = headHome + "/datastore"
	databaseUser = "postgres"
)

func homeOf(pod agent.Pod) string {
	if pod.IsHead() {
		return headHome
	}
	return workerHome
}

func prepareHome(ctx context.Context, pod agent.Pod) error {
	prepare := prepareWorkerHome
	if pod.IsHead() {
		prepare = prepareHeadHome
	}
	if err := prepare(ctx); err != nil {
		return err
	}
	return edit(homeOf(pod)+"/mom_priv/config", func(config string) string { return momConfig(config, pod.Config.Head) })
}

func prepareWorkerHome(ctx context.Context) error {
	// An image in which PBS once ran has the ID of a process that is something else here.
	return errors.Join(os.RemoveAll(momLock), habitat(ctx))
}

func prepareHeadHome(ctx context.Context) error {
	// PBS will not start below a directory that others can write, as they can an empty volume.
	//nolint:gosec // Users reach their jobs' files through it.
	if err := errors.Join(os.Chmod(batch.StateDirectory, 0o755), link(headHome, workerHome)); err != nil {
		return err
	}
	if _, err := user.Lookup(databaseUser); err != nil {
		if err := script(ctx, "useradd", "--system", "--create-home", "--shell", "/bin/sh", databaseUser); err != nil {
			return fmt.Errorf("adding the user %s, whom PBS's database needs: %w", databaseUser, err)
		}
	}
	prepare := reopenHome
	if _, err := os.Stat(headHome); errors.Is(err, fs.ErrNotExist) || exists(unfinished) {
		prepare = createHome
	}
	if err := prepare(ctx); err != nil {
		return err
	}
	return edit(headHome+"/sched_priv/sched_config", schedulerConfig)
}

func createHome(ctx context.Context) error {
	if err := errors.Join(agent.WriteFile(unfinished, nil, 0o600), os.RemoveAll(headHome)); err != nil {
		return err
	}
	if err := habitat(ctx); err != nil {
		return err
	}
	// The server that made the database was told to stop, and may not have yet.
	err := agent.Until(ctx, "the new database to be closed", func(context.Context) error {
		if exists(datastore + "/postmaster.pid") {
			return errors.New("PostgreSQL is running")
		}
		return nil
	})
	if err != nil {
		return err
	}
	return os.Remove(unfinished)
}

// reopenHome readies a home that another container used, which may have been killed, or had another image.
func reopenHome(ctx context.Context) error {
	// The process ID in it may be that of something else by now.
	if err := errors.Join(os.RemoveAll(datastore+"/postmaster.pid"), restorePermissions(headHome, 0)); err != nil {
		return err
	}
	if err := script(ctx, "chown", "-R", databaseUser, datastore); err != nil {
		return err
	}
	version, err := agent.Shell(ctx, qstat, "--version")
	if err != nil {
		return err
	}
	if last, err := os.ReadFile(headHome + "/pbs_version"); err == nil && string(version) == "pbs_version = "+string(last) {
		return nil
	}
	return habitat(ctx)
}

// restorePermissions takes back what the kubelet grants to a pod's fsGroup, which PBS and PostgreSQL both refuse.
func restorePermissions(home string, adminGroup int) error {
	root, err := os.OpenRoot(home)
	if err != nil {
		return err
	}
	defer root.Close()
	return fs.WalkDir(root.FS(), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type() == fs.ModeSymlink {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		mode := info.Mode() &^ fs.ModeSetgid
		switch {
		case mode&fs.ModeSticky != 0:
			// All may write in a spool directory, but its group must be root's.
			if err := root.Chown(path, -1, adminGroup); err != nil {
				return err
			}
		case mode&0o007 == 0:
			mode &^= 0o070
		default:
			mode &^= 0o020
		}
		if mode == info.Mode() {
			return nil
		}
		return root.Chmod(path, mode)
	})
}

// habitat is PBS's own way to create or upgrade a home.
func habitat(ctx context.Context) error { return script(ctx, execDirectory+"/libexec/pbs_habitat") }

func startDatabase(ctx context.Context, daemons *agent.Daemons) error {
	if err := script(ctx, execDirectory+"/sbin/pbs_dataservice", "start"); err != nil {
		return err
	}
	return agent.Until(ctx, "PostgreSQL", func(context.Context) error {
		pid, err := readPID(datastore + "/postmaster.pid")
		if err != nil {
			return err
		}
		return daemons.Adopt("postgres", pid)
	})
}

// script runs a program that may complain on its standard output, as PBS's scripts do.
func script(ctx context.Context, command ...string) error {
	const lastWords = 1024
	output, err := agent.Shell(ctx, command...)
	if _, ran := errors.AsType[*exec.ExitError](err); ran && len(output) > 0 {
		return fmt.Errorf("%w: %s", err, strings.TrimSpace(string(output[max(0, len(output)-lastWords):])))
	}
	return err
}

// momConfig admits the head, and has a job's output copied to its path on the node, since no pod runs sshd.
func momConfig(config, head string) string {
	for _, line := range []string{"$clienthost " + head, "$usecp *:/ /"} {
		if !slices.Contains(strings.Split(strings.ReplaceAll(config, "\r", ""), "\n"), line) {
			config = strings.TrimLeft(strings.TrimRight(config, "\n")+"\n"+line+"\n", "\n")
		}
	}
	return config
}

var scheduledResources = regexp.MustCompile(`(?m)^[ \t]*resources:[ \t]*"([^"\n]*)`)

// schedulerConfig adds our resources to those that the scheduler heeds.
func schedulerConfig(config string) string {
	return scheduledResources.ReplaceAllStringFunc(config, func(line string) string {
		listed := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(`", `, r) })
		for _, resource := range []string{gpuResource, typeResource} {
			if !slices.Contains(listed, resource) {
				line += ", " + resource
			}
		}
		return line
	})
}
