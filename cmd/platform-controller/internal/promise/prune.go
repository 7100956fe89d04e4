package promise

import (
	"context"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/access"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/definition"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/pipeline"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/runner"
	"github.com/quintet-io/quintet/internal/loop"
)

// pruneDelay lets one pass, which looks at all of a Promise's requests, stand for a burst of their changes.
const pruneDelay = time.Second

// pruner deletes the accounts and roles of pipelines that no version in use has any more.
type pruner struct{ *reconciler }

func (p *pruner) watch(mgr manager.Manager) error {
	type queue = workqueue.TypedRateLimitingInterface[reconcile.Request]
	soon := func(object client.Object, q queue) { q.AddAfter(named(pipeline.KeyOf(object).Promise)[0], pruneDelay) }
	changes := handler.Funcs{
		UpdateFunc: func(_ context.Context, e event.UpdateEvent, q queue) { soon(e.ObjectNew, q) },
		DeleteFunc: func(_ context.Context, e event.DeleteEvent, q queue) { soon(e.Object, q) },
	}
	return builder.ControllerManagedBy(mgr).Named("pipeline-rights").For(&v1alpha1.Promise{}).WithOptions(loop.Options()).
		Watches(&batchv1.Job{}, changes).
		Watches(&v1alpha1.ResourceBinding{}, changes).
		Complete(p)
}

func (p *pruner) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	// The objects are read first, so that the spec which is read next is at least as new as any of them.
	objects, err := p.Access.List(ctx, request.Name)
	if err != nil {
		return reconcile.Result{}, err
	}
	inUse, err := p.definitionsInUse(ctx, request.Name)
	if err != nil || inUse == nil {
		return reconcile.Result{}, err
	}
	stale := access.Stale(objects, p.Settings.SystemNamespace, inUse...)
	if len(stale) == 0 {
		return reconcile.Result{}, nil
	}
	if busy, err := p.busy(ctx, request.Name); err != nil || busy {
		return reconcile.Result{}, err
	}
	return reconcile.Result{}, p.Access.Delete(ctx, stale...)
}

// definitionsInUse returns nil if nothing is to be pruned now.
func (p *pruner) definitionsInUse(ctx context.Context, name string) (inUse []*definition.Definition, err error) {
	promise, err := p.promise(ctx, name)
	if promise == nil || promise.DeletionTimestamp != nil || paused(promise) {
		return nil, err
	}
	if current, _ := p.catalog.Current(promise); current == nil {
		return nil, nil
	}
	bindings, err := p.bindings(ctx, name)
	if err != nil {
		return nil, err
	}
	versions := sets.New(v1alpha1.VersionLatest)
	for i := range bindings {
		versions.Insert(bindings[i].Spec.Version, bindings[i].Status.LastAppliedVersion)
	}
	for version := range versions {
		entry, err := p.catalog.Lookup(ctx, promise, version)
		if err != nil {
			return nil, err
		}
		if entry.Definition != nil {
			inUse = append(inUse, entry.Definition)
		}
	}
	return inUse, nil
}

// busy reports whether a Job may still need the rights of an older spec. It may be too new for the cache.
func (p *pruner) busy(ctx context.Context, promise string) (bool, error) {
	jobs, err := p.Jobs(ctx, runner.ByPromise, promise)
	if err != nil || slices.ContainsFunc(jobs, runner.Active) {
		return true, err
	}
	var live batchv1.JobList
	err = p.Live.List(ctx, &live, client.MatchingLabels{v1alpha1.LabelPromiseName: promise}, client.HasLabels{v1alpha1.LabelHash})
	return slices.ContainsFunc(live.Items, runner.Active), err
}
