package runner

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/pipeline"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/workflow"
	"github.com/quintet-io/quintet/internal/children"
)

// observation is what acting needs beyond the Situation.
type observation struct {
	jobs []batchv1.Job
	// works are all that have the object's labels, in any namespace.
	works []v1alpha1.Work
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
	s.Home = cmp.Or(key.Namespace, c.Settings.SystemNamespace)
	if err := c.observeJobs(ctx, &seen); err != nil {
		return seen, err
	}
	if seen.works, err = c.Works(ctx, ByOwner, key.String()); err != nil {
		return seen, err
	}
	s.Works = slices.DeleteFunc(slices.Clone(seen.works), func(work v1alpha1.Work) bool { return !s.Owns(work.Namespace) })
	return seen, c.confirm(ctx, &seen)
}

func (c *Case[O, S]) observeJobs(ctx context.Context, seen *observation) error {
	s, owner := &c.Situation, c.Subject.String()
	jobs, err := c.Jobs(ctx, ByOwner, owner)
	if err != nil {
		return err
	}
	seen.jobs = slices.DeleteFunc(jobs, func(job batchv1.Job) bool { return !s.Owns(job.Namespace) })
	for i := range seen.jobs {
		job := c.view(&seen.jobs[i])
		job.Inherited = seen.jobs[i].CreationTimestamp.Time.Before(c.Object.GetCreationTimestamp().Time)
		s.Jobs = append(s.Jobs, job)
	}
	var pods corev1.PodList
	err = c.Client.List(ctx, &pods, client.MatchingFields{ByOwner: owner}, client.UnsafeDisableDeepCopy)
	for i := range pods.Items {
		pod := &pods.Items[i]
		hasJob := slices.ContainsFunc(seen.jobs, func(job batchv1.Job) bool { return job.UID == jobOf(pod) })
		if name := pod.Labels[batchv1.JobNameLabel]; name != "" && !hasJob && !ended(pod) && s.Owns(pod.Namespace) {
			s.Lingering = &workflow.Job{Namespace: pod.Namespace, Name: name, Fault: "it is deleted, but its pod is still running"}
		}
	}
	return err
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
		return c.ConfirmWorks(ctx, seen.works, c.Subject.Key, seen.jobs[i].Namespace)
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
