package git

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
)

// The limits of one batch, after which the caller's own retries take over.
const (
	maxRaces = 20
	// maxRefusals is enough to single out one update among thousands.
	maxRefusals = 16
	// raceSpread grows with each lost race, so that writers who collided do not come back together.
	raceSpread = 20 * time.Millisecond
)

// batch is one call of Apply.
type batch struct {
	*backend
	refusals int
	// outage ends the batch.
	outage error
}

func (b *backend) Apply(ctx context.Context, updates []store.Update) []store.Outcome {
	if len(updates) == 0 {
		return nil
	}
	// Those that were refused go last, in turn, so that they cannot use up every batch's refusals ahead of the others.
	order := make([]int, len(updates))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return b.blamed[updates[i].Name].Compare(b.blamed[updates[j].Name]) })
	queue := make([]store.Update, len(updates))
	for place, i := range order {
		queue[place] = updates[i]
	}
	outcomes := make([]store.Outcome, len(updates))
	for place, outcome := range (&batch{backend: b}).deliver(ctx, queue) {
		if name := queue[place].Name; outcome.Err == nil {
			// If an unanswered push did land, this one found nothing left to do.
			outcome.Changed = outcome.Changed || b.unanswered[name]
			delete(b.unanswered, name)
			delete(b.blamed, name)
		}
		outcomes[order[place]] = outcome
	}
	return outcomes
}

// deliver makes one commit. If the server refuses it, as it may for one file's size or content, it tries each half of
// the updates, so that one does not hold up the rest.
func (b *batch) deliver(ctx context.Context, updates []store.Update) []store.Outcome {
	err := b.outage
	if err == nil {
		var outcomes []store.Outcome
		if outcomes, err = b.land(ctx, updates); err == nil {
			return outcomes
		}
	}
	_, refused := errors.AsType[refusedError](err)
	if b.refusals++; !refused || b.refusals >= maxRefusals {
		b.outage = err
	} else if half := len(updates) / 2; half > 0 {
		return append(b.deliver(ctx, updates[:half]), b.deliver(ctx, updates[half:])...)
	} else {
		b.blamed[updates[0].Name] = time.Now()
	}
	return slices.Repeat([]store.Outcome{{Err: err}}, len(updates))
}

// land builds on the tip and pushes, until no other writer gets in between.
func (b *backend) land(ctx context.Context, updates []store.Update) ([]store.Outcome, error) {
	retried := false
	for races := 0; ; races++ {
		outcomes, lost, err := b.attempt(ctx, updates)
		switch {
		case lost && !retried && !errors.Is(err, context.DeadlineExceeded):
			// Planning again on a fresh tip finds out whether the push landed, and repeats it only if not.
			retried = true
		case errors.Is(err, errOvertaken) && races < maxRaces:
			select {
			case <-time.After(rand.N(time.Duration(races)*raceSpread + 1)): //nolint:gosec // A pause is no secret.
			case <-ctx.Done():
			}
		default:
			return outcomes, err
		}
	}
}

// attempt plans and pushes once. lost says that a push got no answer.
func (b *backend) attempt(ctx context.Context, updates []store.Update) (outcomes []store.Outcome, lost bool, err error) {
	assumed := time.Since(b.seen) < b.settings.MinimumFetchInterval
	if !assumed {
		if err := b.fetch(ctx); err != nil {
			return nil, false, err
		}
	}
	files := newDraft(b.tip.root)
	outcomes = make([]store.Outcome, len(updates))
	var changed []store.Update
	for i, update := range updates {
		if outcomes[i].Changed, outcomes[i].Err = files.apply(ctx, update); outcomes[i].Changed {
			changed = append(changed, update)
		}
	}
	if root, objects := files.seal(); len(changed) > 0 && len(objects) > 0 {
		lost, err = b.publish(ctx, root, objects, changed)
	} else if assumed {
		// There is no push to show that the tip was still the server's.
		err = b.confirm(ctx)
	}
	for i := range outcomes {
		if outcomes[i].Err == nil && !b.tip.commit.IsZero() {
			outcomes[i].Version = b.tip.commit.String()
		}
	}
	return outcomes, lost, err
}

func (b *backend) publish(ctx context.Context, root *object, objects []*object, changed []store.Update) (lost bool, err error) {
	sent, err := b.push(ctx, root, objects, describe(changed))
	if err == nil || !sent || errors.Is(err, errOvertaken) {
		return false, err
	}
	if _, refused := errors.AsType[refusedError](err); refused {
		// Each server has its own words for a lost race.
		if moved := b.confirm(ctx); moved != nil {
			return false, moved
		}
		return false, err
	}
	for _, update := range changed {
		b.unanswered[update.Name] = true
	}
	return true, err
}

// confirm fails if the branch is no longer at the tip.
func (b *backend) confirm(ctx context.Context) error {
	before := b.tip.commit
	if err := b.fetch(ctx); err != nil || b.tip.commit == before {
		return err
	}
	return b.failed(receivePack, errOvertaken)
}
