package delivery

import (
	"context"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type queue = workqueue.TypedRateLimitingInterface[reconcile.Request]

// waker is a source through which the stores' writers start passes.
type waker struct {
	queue queue
}

// Start implements source.Source. It is called before the first pass, which is before anything can be woken.
func (w *waker) Start(_ context.Context, q queue) error {
	w.queue = q
	return nil
}

func (w *waker) String() string { return "the stores' writers" }

func (w *waker) wakes(name types.NamespacedName) func() {
	return func() { w.queue.Add(reconcile.Request{NamespacedName: name}) }
}

// logMissedWake is for a watch that cannot read the cache, and has nobody to return the error to.
func logMissedWake(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		log.FromContext(ctx).Error(err, "Could not find the objects that a change concerns")
	}
}
