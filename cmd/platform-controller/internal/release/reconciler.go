package release

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/internal/children"
	"github.com/quintet-io/quintet/internal/loop"
	"github.com/quintet-io/quintet/internal/status"
)

type reconciler struct {
	*status.Writer[*v1alpha1.PromiseRelease, v1alpha1.PromiseReleaseStatus]

	client    client.Client
	live      client.Reader
	sources   Sources
	downloads *downloads
}

func (r *reconciler) Forget(name types.NamespacedName) {
	r.Writer.Forget(name)
	r.downloads.forget(name.Name)
}

func (r *reconciler) Converge(ctx context.Context, release *v1alpha1.PromiseRelease) (time.Duration, error) {
	if err := r.SetFinalizer(ctx, release, v1alpha1.FinalizerPromise, true); err != nil {
		return 0, err
	}
	result, retry, err := r.install(ctx, release)
	if result == nil {
		return 0, err
	}
	if result.Reason == reasonInstalled {
		r.downloads.forget(release.Name)
	}
	_, reportErr := r.Write(ctx, release, report(release, result, metav1.Now()))
	return loop.Until(retry), errors.Join(err, reportErr)
}

// install returns no verdict while there is nothing new to say, and a time to try again unless it has succeeded.
func (r *reconciler) install(ctx context.Context, release *v1alpha1.PromiseRelease) (*Verdict, time.Time, error) {
	var never time.Time
	if faults := validation.IsValidLabelValue(release.Name); len(faults) > 0 {
		return verdict(reasonNotWritten, "The release's name becomes a label, so it %s; rename it", faults[0]), never, nil
	}
	own, err := promisesOf(ctx, r.client, release)
	if err == nil && upToDate(release, own) == nil {
		own, err = promisesOf(ctx, r.live, release) // The cache may lack what the last pass installed.
	}
	if err != nil {
		return nil, never, err
	}
	if promise := upToDate(release, own); promise != nil {
		result, err := r.store(ctx, promise, claimed(release, promise))
		return result, never, err
	}

	source, err := r.sources.Resolve(ctx, release.Spec.SourceRef)
	if err != nil {
		return verdict(reasonNotFetched, "%s", err), time.Now().Add(lastRetry), nil
	}
	fetched := r.downloads.outcome(release.Name, wanted{source: source, version: release.Spec.Version}, time.Now())
	if fetched == nil {
		return nil, never, nil
	}
	if fetched.err != nil {
		return verdict(reasonNotFetched, "%s", fetched.err), fetched.expires, nil
	}
	result, err := r.apply(ctx, release, own, fetched.promise)
	return result, fetched.expires, err
}

func (r *reconciler) apply(
	ctx context.Context, release *v1alpha1.PromiseRelease, own []v1alpha1.Promise, fetched *v1alpha1.Promise,
) (*Verdict, error) {
	if refusal := CheckVersion(release, fetched); refusal != nil {
		return refusal, nil
	}
	if len(validation.IsDNS1123Subdomain(fetched.Name)) > 0 {
		return verdict(reasonNotWritten, "The metadata.name of the Promise at the source is not a DNS name; correct it"), nil
	}
	live := &v1alpha1.Promise{ObjectMeta: metav1.ObjectMeta{Name: fetched.Name}}
	if err := r.live.Get(ctx, client.ObjectKeyFromObject(live), live); client.IgnoreNotFound(err) != nil {
		return nil, err
	}
	if refusal := obstacle(release, own, live); refusal != nil {
		return refusal, nil
	}
	if release.Spec.Version == "" {
		if err := r.Patch(ctx, release, func() { release.Spec.Version = fetched.Labels[v1alpha1.LabelPromiseVersion] }); err != nil {
			return nil, fmt.Errorf("fill in spec.version: %w", err)
		}
	}
	return r.store(ctx, live, merged(release, live, fetched))
}

// store writes a Promise if it has changed. A refusal is reported, and retried with backoff.
func (r *reconciler) store(ctx context.Context, live, promise *v1alpha1.Promise) (_ *Verdict, err error) {
	if live.ResourceVersion == "" {
		err = r.client.Create(ctx, promise)
	} else if !equality.Semantic.DeepEqual(live, promise) {
		err = r.client.Patch(ctx, promise, client.MergeFromWithOptions(live, client.MergeFromWithOptimisticLock{}))
	}
	switch {
	case err == nil:
		return installed(promise), nil
	case apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) || apierrors.IsNotFound(err):
		return nil, children.ErrStale
	}
	return verdict(reasonNotWritten, "Promise %q was refused: %s", live.Name, err), err
}

func (r *reconciler) Finalize(ctx context.Context, release *v1alpha1.PromiseRelease) (time.Duration, error) {
	r.downloads.forget(release.Name)
	if !controllerutil.ContainsFinalizer(release, v1alpha1.FinalizerPromise) {
		return 0, nil
	}
	own, err := promisesOf(ctx, r.live, release)
	if err != nil {
		return 0, err
	}
	// With --cascade=orphan the garbage collector takes away the owner reference, and then its own finalizer.
	own = slices.DeleteFunc(own, func(promise v1alpha1.Promise) bool { return metav1.GetControllerOf(&promise) == nil })
	if len(own) == 0 || controllerutil.ContainsFinalizer(release, metav1.FinalizerOrphanDependents) {
		return 0, r.SetFinalizer(ctx, release, v1alpha1.FinalizerPromise, false)
	}
	promise := &own[0]
	result := verdict(reasonDeleting, "Waiting for Promise %q to go; its conditions say what holds it", promise.Name)
	if promise.DeletionTimestamp == nil {
		err = client.IgnoreNotFound(r.client.Delete(ctx, promise, client.Preconditions{ResourceVersion: &promise.ResourceVersion}))
	}
	if err != nil && !apierrors.IsConflict(err) {
		result = verdict(reasonDeleting, "Promise %q cannot be deleted: %s", promise.Name, err)
	}
	_, reportErr := r.Write(ctx, release, report(release, result, metav1.Now()))
	return 0, errors.Join(err, reportErr)
}

// promisesOf lists those that carry the release's label, and that nothing else controls.
func promisesOf(ctx context.Context, reader client.Reader, release *v1alpha1.PromiseRelease) ([]v1alpha1.Promise, error) {
	if len(validation.IsValidLabelValue(release.Name)) > 0 {
		return nil, nil
	}
	var promises v1alpha1.PromiseList
	if err := reader.List(ctx, &promises, client.MatchingLabels{v1alpha1.LabelReleaseName: release.Name}); err != nil {
		return nil, fmt.Errorf("list the release's Promises: %w", err)
	}
	return slices.DeleteFunc(promises.Items, func(promise v1alpha1.Promise) bool { return rival(release, &promise) != nil }), nil
}
