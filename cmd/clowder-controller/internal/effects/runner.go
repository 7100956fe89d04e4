// Package effects makes the calls that leave the cluster. They run in the background, so that a server that hangs
// holds up only the objects that need it, and no worker.
package effects

import (
	"context"
	"math"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/provider"
	"github.com/quintet-io/quintet/internal/children"
)

const (
	callTimeout = 10 * time.Second
	firstRetry  = 500 * time.Millisecond
	lastRetry   = time.Minute
)

// Runner keeps one call going in each slot until it succeeds, and then keeps its value. It is safe for concurrent use.
type Runner[In, Out any] struct {
	lifetime <-chan struct{}
	call     func(context.Context, In) (Out, error)
	changed  func(slot children.Key)

	mu    sync.Mutex
	slots map[children.Key]*run[Out]
}

type run[Out any] struct {
	input string
	stop  context.CancelFunc
	value Out
	err   error
}

// NewRunner returns a Runner that works until the context ends, and calls changed when a slot has a new result.
func NewRunner[In, Out any](
	ctx context.Context, call func(context.Context, In) (Out, error), changed func(slot children.Key),
) *Runner[In, Out] {
	return &Runner[In, Out]{lifetime: ctx.Done(), call: call, changed: changed, slots: map[children.Key]*run[Out]{}}
}

// Result returns the latest result for that input, or provider.ErrPending before the first. A new input replaces the
// slot's call.
func (r *Runner[In, Out]) Result(slot children.Key, input In) (Out, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	current, digest := r.slots[slot], children.Digest(input)
	if current == nil || current.input != digest {
		r.drop(slot)
		ctx, stop := context.WithCancel(wait.ContextForChannel(r.lifetime)) //nolint:gosec // persist calls it.
		current = &run[Out]{input: digest, stop: stop, err: provider.ErrPending}
		r.slots[slot] = current
		go r.persist(ctx, slot, input, current)
	}
	return current.value, current.err
}

// Forget ends a slot's call, and drops its result.
func (r *Runner[In, Out]) Forget(slot children.Key) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.drop(slot)
}

func (r *Runner[In, Out]) drop(slot children.Key) {
	if current := r.slots[slot]; current != nil {
		current.stop()
		delete(r.slots, slot)
	}
}

func (r *Runner[In, Out]) persist(ctx context.Context, slot children.Key, input In, into *run[Out]) {
	defer into.stop()
	backoff := wait.Backoff{Duration: firstRetry, Factor: 2, Cap: lastRetry, Steps: math.MaxInt}
	_ = backoff.DelayFunc().Until(ctx, true, true, func(ctx context.Context) (done bool, _ error) {
		limited, cancel := context.WithTimeout(ctx, callTimeout)
		defer cancel()
		value, err := r.call(limited, input)
		if ctx.Err() == nil {
			r.mu.Lock()
			into.value, into.err = value, err
			r.mu.Unlock()
			r.changed(slot)
		}
		return err == nil, nil
	})
}
