package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"log/slog"
	"net"
	"os"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"github.com/quintet-io/quintet/cmd/session-controller/internal/proxy"
)

const (
	drainTimeout = 10 * time.Second

	// goMemoryLimit is the container's 16 MiB, less the program's own pages.
	goMemoryLimit = 9 << 20
)

func proxyCommand() *cobra.Command {
	var cfg proxy.Config
	flags := cfg.Flags()
	serve := &cobra.Command{
		Use:   "serve",
		Short: "Serve the session to those who hold its token, and report their activity",
		Long: `Serve the session to those who hold its token, and report their activity.

Each flag but --config can also be the variable AUTHPROXY_<FLAG IN CAPITALS>, or a key
under "authproxy:" in the file. A flag beats the environment, which beats the file.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := proxy.CompleteFlags(flags, os.Getenv); err != nil {
				return err
			}
			return serveProxy(cmd.Context(), cfg)
		},
	}
	serve.Flags().AddFlagSet(flags)

	group := &cobra.Command{
		Use:   "proxy",
		Short: "The reverse proxy in front of a session",
		Args:  cobra.NoArgs, // Cobra checks it only on a command that runs.
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	group.AddCommand(serve)
	return group
}

func serveProxy(ctx context.Context, cfg proxy.Config) error {
	fitSmallContainer()

	level := slog.LevelInfo
	if cfg.Verbose {
		level = slog.LevelDebug
	}
	logger := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
	log.SetOutput(io.Discard) // net/http quotes stray upstream bytes there, which may hold a cookie.

	p, err := proxy.New(cfg, logger, time.Now)
	if err != nil {
		return err
	}
	users, err := listen(ctx, cfg.Port)
	if err != nil {
		return err
	}
	stats, err := listen(ctx, cfg.MetaPort)
	if err != nil {
		return err
	}
	return p.Serve(ctx, users, stats, drainTimeout)
}

func fitSmallContainer() {
	// With no CPU limit, the runtime would keep caches and threads for every core of the node.
	runtime.GOMAXPROCS(1)
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(goMemoryLimit)
	}
}

func listen(ctx context.Context, port uint16) (net.Listener, error) {
	return new(net.ListenConfig).Listen(ctx, "tcp", fmt.Sprintf(":%d", port))
}
