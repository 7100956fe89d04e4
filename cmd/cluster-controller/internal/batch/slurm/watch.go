package slurm

import (
	"context"
	"log/slog"
	"os"
	"time"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/agent"
)

const watchInterval = 3 * time.Second

// watch follows the head's record of the node, and tells the head when the pod stops. Jobs go on without a head.
func (w *worker) watch(ctx context.Context) error {
	var handled string
	for tick := time.Tick(watchInterval); ; {
		select {
		case <-ctx.Done():
			w.leave(context.WithoutCancel(ctx))
			return ctx.Err()
		case <-tick:
		}
		if seen, err := w.glance(ctx); err == nil && (seen == "" || seen != handled) && w.follow(ctx) == nil {
			handled = seen
		}
	}
}

// glance returns a text that changes when the record does. sinfo fetches one node, where scontrol fetches a megabyte.
func (w *worker) glance(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	output, err := w.shell(ctx, "sinfo", "--all", "--noheader", "--nodes", w.pod.Node.Name,
		"--Format", "NodeAddr:0|,StateComplete:0|,Reason:0")
	return string(output), err
}

// follow joins again if the head has lost the node, and keeps upFile true to the record.
func (w *worker) follow(ctx context.Context) error {
	record, err := w.record(ctx)
	if err != nil {
		return err
	}
	lost := record.fields["NodeAddr"] != w.pod.Address || record.is("DOWN") && record.reason == reasonStopped
	if record.up() && !lost {
		return agent.WriteFile(upFile, nil, readable)
	}
	if err := os.RemoveAll(upFile); err != nil || !lost {
		return err
	}
	slog.Info("The head has lost this node. Joining again")
	return w.join(ctx)
}

// leave spares the head five minutes of giving jobs to a node that has gone.
func (w *worker) leave(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	// Without munged or the head, Slurm's commands only wait.
	if _, err := os.Stat(mungeSocket); err != nil || dialHead(ctx, w.pod.Config) != nil {
		return
	}
	record, err := w.record(ctx)
	if err == nil && record.fields["NodeAddr"] == w.pod.Address {
		err = w.setDown(ctx)
	}
	if err != nil {
		slog.Warn("The head was not told that this node is stopping", "cause", err)
	}
}
