package promise

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/definition"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/pipeline"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/runner"
	"github.com/quintet-io/quintet/internal/children"
)

// removal is one pass over a Promise that is being deleted.
type removal struct {
	*reconciler
	name string
	// crd is nil if it has none, or none any more.
	crd *crdType
	// unserved says why its requests cannot be watched, if they cannot.
	unserved error
}

func (r *reconciler) Finalize(ctx context.Context, promise *v1alpha1.Promise) (time.Duration, error) {
	c, _, err := r.newCase(ctx, promise)
	if err != nil {
		return 0, err
	}
	m := &removal{reconciler: r, name: promise.Name}
	if m.crd, err = r.installedCRD(ctx, promise); err != nil {
		return 0, err
	}
	// After a restart too, the requests have to be served until they have gone.
	if slices.Contains(promise.Finalizers, v1alpha1.FinalizerRequests) && established(m.crd) {
		if m.unserved = r.serve(ctx, promise.Name, m.crd); errors.Is(m.unserved, errNotServedYet) {
			return serveRetry, nil
		}
	} else {
		r.requests.Stop(promise.Name)
	}
	if c.Situation.Hold, err = m.configuringRequest(ctx); err != nil {
		return 0, err
	}
	return c.Finalize(ctx,
		runner.Cleanup{Finalizer: v1alpha1.FinalizerJobs, Do: func(ctx context.Context) (string, error) {
			return "", r.DeleteJobs(ctx, runner.ByOwner, c.Subject.String())
		}},
		runner.Cleanup{Finalizer: v1alpha1.FinalizerRequests, Do: m.deleteRequests},
		runner.Cleanup{Finalizer: v1alpha1.FinalizerRevisions, Do: m.deleteRevisions},
		runner.Cleanup{Finalizer: v1alpha1.FinalizerAccess, Do: m.deleteAccess},
		runner.Cleanup{Finalizer: v1alpha1.FinalizerDependencies, Do: func(ctx context.Context) (string, error) {
			return c.DeleteWorks(ctx, runner.ByPromise, promise.Name)
		}},
		runner.Cleanup{Finalizer: v1alpha1.FinalizerCRD, Do: func(ctx context.Context) (string, error) {
			return m.deleteCRD(ctx, definition.CRDName(&promise.Spec))
		}})
}

// configuringRequest names a Job of a request that the Promise's delete pipelines have to wait for, if there is one.
func (m *removal) configuringRequest(ctx context.Context) (string, error) {
	jobs, err := m.Jobs(ctx, runner.ByPromise, m.name)
	i := slices.IndexFunc(jobs, func(job batchv1.Job) bool {
		return runner.Active(job) && pipeline.KeyOf(&job).IsRequest() &&
			job.Labels[v1alpha1.LabelWorkflowAction] != string(v1alpha1.ActionDelete)
	})
	if i < 0 {
		return "", err
	}
	return fmt.Sprintf("the Job %s/%s has not ended yet", jobs[i].Namespace, jobs[i].Name), err
}

func (m *removal) deleteRequests(ctx context.Context) (string, error) {
	kind := m.requests.Kind(m.name)
	if kind == nil {
		return "", m.unserved
	}
	left, err := kind.Delete(ctx, func(pipeline.Key) bool { return true })
	if err != nil || len(left) > 0 {
		return theseRequests(left), err
	}
	return "", kind.ConfirmEmpty(ctx)
}

func (m *removal) deleteRevisions(ctx context.Context) (string, error) {
	revisions, err := m.catalog.Revisions(ctx, m.name)
	for i := range revisions {
		err = errors.Join(err, m.Access.Delete(ctx, &revisions[i]))
	}
	if len(revisions) > 0 {
		return "its revisions to go", err
	}
	return "", err
}

func (m *removal) deleteAccess(ctx context.Context) (string, error) {
	m.requests.Stop(m.name)
	objects, err := m.Access.List(ctx, m.name)
	// Jobs are left if someone has taken the finalizers off a request.
	return "", errors.Join(err, m.DeleteJobs(ctx, runner.ByPromise, m.name), m.Access.Delete(ctx, objects...))
}

func (m *removal) deleteCRD(ctx context.Context, name string) (string, error) {
	if m.crd != nil {
		return "the CRD " + m.crd.Name + " to go", m.Access.Delete(ctx, m.crd)
	}
	if name == "" {
		return "", nil
	}
	// One that was made a moment ago is not in the cache yet.
	var live crdType
	err := m.Live.Get(ctx, client.ObjectKey{Name: name}, &live)
	if err == nil && definition.Claim(m.name, &live) == nil {
		return "", children.ErrStale
	}
	return "", client.IgnoreNotFound(err)
}
