package runner

import (
	"cmp"
	"context"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/pipeline"
	"github.com/quintet-io/quintet/internal/children"
)

// Jobs returns those with a value in an index, oldest first. They are the cache's own, and must not be changed.
func (r *Runner) Jobs(ctx context.Context, index, value string) ([]batchv1.Job, error) {
	var jobs batchv1.JobList
	err := r.Client.List(ctx, &jobs, client.MatchingFields{index: value}, client.UnsafeDisableDeepCopy)
	slices.SortFunc(jobs.Items, func(a, b batchv1.Job) int {
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	})
	return jobs.Items, err
}

// Works returns those with a value in an index, by name. They are the cache's own, and must not be changed.
func (r *Runner) Works(ctx context.Context, index, value string) ([]v1alpha1.Work, error) {
	var works v1alpha1.WorkList
	err := r.Client.List(ctx, &works, client.MatchingFields{index: value}, client.UnsafeDisableDeepCopy)
	slices.SortFunc(works.Items, func(a, b v1alpha1.Work) int { return cmp.Compare(a.Name, b.Name) })
	return works.Items, err
}

// ConfirmWorks returns children.ErrStale if the API server has a newer Work of that owner than those from the cache.
// An empty namespace means all.
func (r *Runner) ConfirmWorks(ctx context.Context, cached []v1alpha1.Work, owner pipeline.Key, namespace string) error {
	var live metav1.PartialObjectMetadataList
	live.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.KindWork + "List"))
	if err := r.Live.List(ctx, &live, client.InNamespace(namespace), client.MatchingLabels(owner.Labels())); err != nil {
		return err
	}
	for _, work := range live.Items {
		known := func(have v1alpha1.Work) bool { return have.UID == work.UID && have.Generation >= work.Generation }
		if pipeline.KeyOf(&work) == owner && !slices.ContainsFunc(cached, known) {
			return children.ErrStale
		}
	}
	return nil
}
