package slurm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/agent"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

// restartSocket is in a directory of its own, which only root can enter.
const restartSocket = localDirectory + "/private/restart"

func (s system) startHead(ctx context.Context, program string, config batch.Config, daemons *agent.Daemons) error {
	if err := s.configureFirst(ctx, config); err != nil {
		return err
	}
	if err := errors.Join(agent.MakeDirectories(stateDirectory), os.Mkdir(filepath.Dir(restartSocket), 0o700)); err != nil {
		return err
	}
	// Under hostNetwork its own name comes from DNS, a little after the pod has started.
	err := agent.Until(ctx, "the head's name", func(ctx context.Context) error {
		_, err := net.DefaultResolver.LookupHost(ctx, config.Head)
		return err
	})
	if err != nil {
		return err
	}
	start := func() error {
		daemons.Stop(filepath.Base(program))
		if err := daemons.Start(program, "-D"); err != nil {
			return err
		}
		return agent.Until(ctx, "slurmctld", func(ctx context.Context) error {
			if err := dial(ctx, loopback, int(config.ControllerPort)); err != nil {
				return err
			}
			return s.ping(ctx)
		})
	}
	requests, err := new(net.ListenConfig).Listen(ctx, "unix", restartSocket)
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = requests.Close() })
	daemons.Go("restarts", func() error { return serveRestarts(requests, start) })
	return start()
}

// serveRestarts restarts slurmctld for each caller, and hangs up when that is done.
func serveRestarts(requests net.Listener, restart func() error) error {
	for {
		caller, err := requests.Accept()
		if err != nil {
			return err
		}
		if err := errors.Join(restart(), caller.Close()); err != nil {
			return err
		}
	}
}

// requestRestart is the other end, since slurmctld is the child of another process than a sync's.
func requestRestart(ctx context.Context) error {
	connection, err := new(net.Dialer).DialContext(ctx, "unix", restartSocket)
	if err != nil {
		return fmt.Errorf("restarting slurmctld: %w", err)
	}
	defer connection.Close()
	defer context.AfterFunc(ctx, func() { _ = connection.Close() })()
	if _, err := io.Copy(io.Discard, connection); err != nil {
		return fmt.Errorf("restarting slurmctld: %w", err)
	}
	return nil
}

func dialHead(ctx context.Context, config batch.Config) error {
	return dial(ctx, config.Head, int(config.ControllerPort))
}

// configureFirst writes the best configuration that Slurm accepts. The settings last in force come first: the workers
// have them, and the ConfigMap can be a minute behind. The controller's first request brings any that are newer.
func (s system) configureFirst(ctx context.Context, config batch.Config) error {
	candidates := []batch.Settings{config.Settings}
	if last, found := load[batch.Settings](s.files.accepted); found {
		candidates = []batch.Settings{last, config.Settings, barePartitions(last)}
	}
	settings, err := s.firstAccepted(ctx, config, append(candidates, barePartitions(config.Settings)))
	if err != nil {
		return err
	}
	config.Settings = settings
	text, err := renderHere(config)
	if err != nil {
		return err
	}
	return errors.Join(agent.WriteFile(s.files.config, []byte(text), readable), save(s.files.accepted, settings))
}

// firstAccepted returns no settings if every candidate is refused.
func (s system) firstAccepted(ctx context.Context, config batch.Config, candidates []batch.Settings) (batch.Settings, error) {
	for _, config.Settings = range candidates {
		if len(config.Settings.Cluster)+len(config.Settings.Partitions) == 0 {
			break
		}
		err := s.try(ctx, config)
		if err == nil || ctx.Err() != nil {
			return config.Settings, err
		}
		slog.Warn("Starting without some settings", "cause", err)
	}
	return batch.Settings{}, nil
}

func barePartitions(settings batch.Settings) batch.Settings {
	bare := batch.Settings{Partitions: map[string]map[string]string{}}
	for name := range settings.Partitions {
		bare.Partitions[name] = nil
	}
	return bare
}
