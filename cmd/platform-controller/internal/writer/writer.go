package writer

import (
	"context"
	"time"

	"golang.org/x/time/rate"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

const (
	// A batch starts when no job has come for a quiet spell, or after the longest linger.
	quietSpell    = 60 * time.Millisecond
	longestLinger = time.Second
	// Commits come once a second, after a few that may follow one another at once.
	commitRate  = rate.Limit(1)
	commitBurst = 2

	firstBackoff = 500 * time.Millisecond
	lastBackoff  = 30 * time.Second
)

// writer serves one connection to a store.
type writer struct {
	pool       *Pool
	ref        v1alpha1.StateStoreRef
	connection Connection
	stop       context.CancelFunc
	arrivals   chan struct{}
	finished   chan struct{}

	// The pool's lock guards these.
	queue  queue
	health Health

	// These belong to the goroutine.
	commits    *rate.Limiter
	nextCommit time.Time
	backoff    time.Duration
	check      *time.Timer
	retry      <-chan time.Time
}

func newWriter(pool *Pool, ref v1alpha1.StateStoreRef, connection Connection) *writer {
	return &writer{
		pool: pool, ref: ref, connection: connection,
		arrivals: make(chan struct{}, 1),
		finished: make(chan struct{}),
		commits:  rate.NewLimiter(commitRate, commitBurst),
		health: Health{
			Revision: connection.Revision, Credentials: connection.Credentials, Known: connection.Err != nil, Err: connection.Err,
		},
	}
}

// adopt queues an entry. If it was made for another revision, its owner has yet to see this one, or we that one.
func (w *writer) adopt(e *entry) {
	switch {
	case e.Revision != w.connection.Revision:
		e.Wake()
	case e.result.Done():
		w.queue.put(e, settled)
	default:
		w.queue.put(e, due)
		w.signal()
	}
}

func (w *writer) drop(e *entry) {
	w.queue.remove(e)
	if w.queue.count(blocked) > 0 {
		w.queue.revive(blocked)
		w.signal()
	}
}

func (w *writer) signal() {
	select {
	case w.arrivals <- struct{}{}:
	default:
	}
}

func (w *writer) locked(do func()) {
	w.pool.mu.Lock()
	defer w.pool.mu.Unlock()
	do()
}

func (w *writer) run(ctx context.Context) {
	defer close(w.finished)
	defer w.connection.close()
	w.check = time.NewTimer(w.pool.settings.CheckInterval)
	rewrite := time.Tick(w.pool.settings.RewriteInterval) // Zero gives a channel that never ticks.
	healthy := w.verify(ctx)
	for ctx.Err() == nil {
		w.scheduleRetry(healthy)
		select {
		case <-ctx.Done():
			return
		case <-w.check.C:
			healthy = w.verify(ctx)
		case <-rewrite:
			w.locked(func() { w.queue.revive(settled); w.queue.revive(blocked) })
		case <-w.retry:
			w.retry = nil
			if healthy = healthy || w.verify(ctx); healthy {
				w.locked(func() { w.queue.revive(failed) })
			}
		case <-w.arrivals:
			w.linger(ctx)
			healthy = healthy || w.verify(ctx)
		}
		healthy = w.flush(ctx, healthy)
	}
}

// scheduleRetry backs off for as long as the store or a job is failing.
func (w *writer) scheduleRetry(healthy bool) {
	var failures int
	w.locked(func() { failures = w.queue.count(failed) })
	if w.connection.Err != nil || (healthy && failures == 0) {
		w.backoff, w.retry = 0, nil
	} else if w.retry == nil {
		w.backoff = min(max(2*w.backoff, firstBackoff), lastBackoff, w.pool.settings.CheckInterval)
		w.retry = time.After(w.backoff)
	}
}

// linger lets more jobs join a batch.
func (w *writer) linger(ctx context.Context) {
	longest := time.After(longestLinger)
	for {
		select {
		case <-w.arrivals:
		case <-time.After(max(quietSpell, time.Until(w.nextCommit))):
			return
		case <-longest:
			return
		case <-ctx.Done():
			return
		}
	}
}

// verify checks the store. If it has recovered, the jobs that failed are due.
func (w *writer) verify(ctx context.Context) bool {
	err := w.connection.Err
	if err == nil {
		err = w.connection.Backend.Check(ctx)
	}
	if ctx.Err() != nil {
		return false
	}
	w.check.Reset(w.pool.settings.CheckInterval)
	w.locked(func() {
		if err == nil && w.health.Err != nil {
			w.queue.revive(failed)
		}
		w.health.Known, w.health.Err = true, err
	})
	w.connection.Wake()
	return err == nil
}
