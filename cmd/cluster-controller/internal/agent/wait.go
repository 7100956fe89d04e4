package agent

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"syscall"
	"time"
)

const (
	firstPause   = 20 * time.Millisecond
	longestPause = time.Second
	// patience is how long a wait goes unmentioned in the log.
	patience = 10 * time.Second
)

// Until tries a condition until it holds or the context ends, quickly at first and then each second.
func Until(ctx context.Context, what string, condition func(context.Context) error) error {
	mention := time.After(patience)
	for pause := firstPause; ; pause = min(pause*5/4, longestPause) {
		err := condition(ctx)
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("waiting for %s: %w", what, err)
		case <-mention:
			slog.Info("Still waiting", "for", what, "cause", err)
		case <-time.After(pause):
		}
	}
}

// lock waits until no other process holds a file. Closing it, or exiting, lets the next one in.
func lock(ctx context.Context, path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	err = Until(ctx, "an earlier sync to end", func(context.Context) error {
		return syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	})
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
