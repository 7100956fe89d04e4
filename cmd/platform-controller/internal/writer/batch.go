package writer

import (
	"context"
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/quintet-io/quintet/cmd/platform-controller/internal/layout"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
)

// failure is an entry that the store did not take.
type failure struct {
	*entry
	err error
}

// flush carries out a batch of the jobs that are due, and reports whether the store is healthy afterwards.
func (w *writer) flush(ctx context.Context, healthy bool) bool {
	if ctx.Err() != nil {
		return healthy
	}
	var batch []*entry
	w.locked(func() {
		if slices.ContainsFunc(w.queue.list(due), func(e *entry) bool { return !e.isBlocked() }) {
			w.queue.revive(blocked)
		}
		if batch = w.queue.take(); w.queue.count(due) > 0 {
			w.signal()
		}
	})
	var failures []failure
	if healthy {
		if failures = w.apply(batch); len(failures) > 0 {
			healthy = w.verify(ctx)
		}
	}
	if ctx.Err() != nil {
		return healthy
	}
	w.locked(func() {
		if healthy {
			for _, f := range failures {
				w.conclude(f.entry, store.Outcome{Err: f.err})
			}
			return
		}
		// All get the store's own error, which reads the same however often they are tried.
		for _, e := range slices.Concat(w.queue.list(failed), w.queue.list(writing)) {
			w.queue.put(e, writing)
			w.conclude(e, store.Outcome{Err: NotReady(w.ref, w.health.Err)})
		}
	})
	return healthy
}

// apply makes one commit, concludes the entries that the store had no fault with, and returns the others.
func (w *writer) apply(batch []*entry) []failure {
	if len(batch) == 0 {
		return nil
	}
	groups := share(batch)
	updates := make([]store.Update, len(groups))
	for i, group := range groups {
		updates[i] = w.update(group)
	}
	started := time.Now()
	// A push that has begun outlasts its writer's stop.
	outcomes := w.connection.Backend.Apply(wait.ContextForChannel(w.pool.abandoned), updates)
	if slices.ContainsFunc(outcomes, func(outcome store.Outcome) bool { return outcome.Changed && outcome.Err == nil }) {
		w.nextCommit = time.Now().Add(w.commits.Reserve().Delay())
		w.check.Reset(w.pool.settings.CheckInterval)
	}

	var failures []failure
	w.locked(func() {
		if w.pool.writers[w.ref] != nil {
			writeSeconds.WithLabelValues(w.ref.Kind, w.ref.Name).Observe(time.Since(started).Seconds())
		}
		for i, outcome := range outcomes {
			for _, e := range groups[i] {
				if outcome.Err == nil || isConflict(outcome.Err) {
					w.conclude(e, outcome)
				} else {
					failures = append(failures, failure{e, outcome.Err})
				}
			}
		}
	})
	return failures
}

// share groups the entries that have the same plan.
func share(batch []*entry) [][]*entry {
	var groups [][]*entry
	positions := map[string]int{}
	for _, e := range batch {
		if i, found := positions[e.Shared]; found && e.Shared != "" {
			groups[i] = append(groups[i], e)
			continue
		}
		positions[e.Shared] = len(groups)
		groups = append(groups, []*entry{e})
	}
	return groups
}

// update plans for a group, unless all of its jobs have been withdrawn since the batch began.
func (w *writer) update(group []*entry) store.Update {
	update := group[0].Update
	update.Plan = func(ctx context.Context, files store.Files) (store.Change, error) {
		var standing []*entry
		w.locked(func() {
			standing = slices.DeleteFunc(slices.Clone(group), func(e *entry) bool { return w.pool.entries[e.key] != e })
		})
		if len(standing) == 0 {
			return store.Change{}, nil
		}
		change, err := standing[0].Plan(ctx, files)
		for _, e := range standing {
			if err == nil && e.Planned != nil {
				e.Planned()
			}
		}
		return change, err
	}
	return update
}

// conclude records an outcome. The pool's lock must be held.
func (w *writer) conclude(e *entry, outcome store.Outcome) {
	defer e.Wake()
	if heir := w.pool.entries[e.key]; heir != nil && outcome.Changed && outcome.Err == nil {
		heir.result.Version = outcome.Version
	}
	if !w.queue.is(e, writing) || w.pool.entries[e.key] != e {
		return
	}
	w.pool.attempts++
	e.result.Attempt, e.result.Err = w.pool.attempts, outcome.Err
	switch {
	case outcome.Err == nil:
		w.queue.put(e, settled)
	case e.isBlocked():
		w.queue.put(e, blocked)
	default:
		w.queue.put(e, failed)
	}
}

func (e *entry) isBlocked() bool {
	return isConflict(e.result.Err)
}

func isConflict(err error) bool {
	_, is := errors.AsType[*layout.ConflictError](err)
	return is
}
