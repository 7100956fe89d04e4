package runner

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/pipeline"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/workflow"
	"github.com/quintet-io/quintet/internal/children"
)

// observation is what acting needs beyond the Situation.
type observation struct {
	jobs  []batchv1.Job
	steps []pipeline.Step
	// lookAgain is the time until a Job that has no pod is asked why, or zero.
	lookAgain time.Duration
}

// observe completes the Situation.
func (c *Case[O, S]) observe(ctx context.Context) (seen observation, err error) {
	s, key := &c.Situation, c.Subject.Key
	s.Now, s.Object, s.Status, s.Request = metav1.Now().Rfc3339Copy(), c.Object, c.StatusOf(c.Object), key.IsRequest()
	s.RetryFailed = c.Settings.Workflows.ReconcileAfterFailure
	s.Inputs.Generation, s.Inputs.Action = c.Object.GetGeneration(), v1alpha1.ActionConfigure
	if c.Object.GetDeletionTimestamp() != nil {
		s.Inputs.Action = v1alpha1.ActionDelete
	}
	if c.Subject.Definition != nil {
		c.Subject.UID, c.Subject.SystemNamespace = c.Object.GetUID(), c.Settings.SystemNamespace
		seen.steps, s.Namespace = c.Subject.Steps(s.Inputs.Action), c.Subject.PipelineNamespace()
		for _, step := range seen.steps {
			s.Pipelines = append(s.Pipelines, step.Pipeline.Metadata.Name)
		}
		s.NewJobName = c.newJobName
	}
	if seen.jobs, err = c.Jobs(ctx, ByOwner, key.String()); err != nil {
		return seen, err
	}
	for i := range seen.jobs {
		s.Jobs = append(s.Jobs, c.view(&seen.jobs[i]))
	}
	if s.Works, err = c.Works(ctx, ByOwner, key.String()); err != nil {
		return seen, err
	}
	return seen, c.confirm(ctx, &seen)
}

func (c *Case[O, S]) newJobName(pipeline string) string {
	for {
		name := c.Subject.JobName(pipeline, rand.Text())
		if !slices.ContainsFunc(c.Situation.Jobs, func(job workflow.Job) bool { return job.Name == name }) {
			return name
		}
	}
}

// confirm asks the API server about the awaited Job wherever a stale cache would do harm.
func (c *Case[O, S]) confirm(ctx context.Context, seen *observation) (err error) {
	awaited := c.Situation.Status.Awaited()
	i := slices.IndexFunc(seen.jobs, func(job batchv1.Job) bool { return job.Name == awaited })
	switch {
	case awaited == "":
		return nil
	case i < 0:
		return c.confirmAbsence(ctx, awaited)
	case c.Situation.Jobs[i].State == workflow.JobSucceeded:
		// Without its Work in sight, the object would look reconciled before the files exist.
		return c.ConfirmWorks(ctx, c.Situation.Works, c.Subject.Key, seen.jobs[i].Namespace)
	case c.Situation.Jobs[i].State == workflow.JobRunning && c.Situation.Jobs[i].Fault == "":
		c.Situation.Jobs[i].Fault, seen.lookAgain, err = c.podRefusal(ctx, &seen.jobs[i])
	}
	return err
}

// confirmAbsence makes sure that a Job is neither there, nor gone after leaving a receipt that the cache lacks.
func (c *Case[O, S]) confirmAbsence(ctx context.Context, job string) error {
	if c.Situation.Namespace == "" {
		return nil // Nothing is started without a definition.
	}
	if exists, err := c.isOurs(ctx, job); err != nil || exists {
		return cmp.Or(err, children.ErrStale)
	}
	live := c.Object.DeepCopyObject().(O)
	if err := c.Reader.Get(ctx, client.ObjectKeyFromObject(c.Object), live); err != nil {
		return err
	}
	if live.GetResourceVersion() != c.Object.GetResourceVersion() {
		return children.ErrStale
	}
	return nil
}

// isOurs reports whether the API server has a Job of that name, and it is this object's.
func (c *Case[O, S]) isOurs(ctx context.Context, name string) (bool, error) {
	var job batchv1.Job
	err := c.Live.Get(ctx, client.ObjectKey{Namespace: c.Situation.Namespace, Name: name}, &job)
	return err == nil && pipeline.KeyOf(&job) == c.Subject.Key, client.IgnoreNotFound(err)
}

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
