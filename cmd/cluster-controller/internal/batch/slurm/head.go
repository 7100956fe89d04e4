package slurm

import (
	"context"
	"errors"
	"log/slog"
	"net"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/agent"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

func (s system) startHead(ctx context.Context, program string, config batch.Config, daemons *agent.Daemons) error {
	if err := s.configureFirst(ctx, config); err != nil {
		return err
	}
	if err := agent.MakeDirectories(stateDirectory); err != nil {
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
	if err := daemons.Start(program, "-D"); err != nil {
		return err
	}
	return agent.Until(ctx, "slurmctld", func(ctx context.Context) error {
		if err := dialHead(ctx, config); err != nil {
			return err
		}
		return s.ping(ctx)
	})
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
