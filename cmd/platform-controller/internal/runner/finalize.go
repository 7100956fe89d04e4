package runner

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/workflow"
	"github.com/quintet-io/quintet/internal/loop"
)

// Cleanup is one step of a deletion. It is taken whether or not the object has its finalizer.
type Cleanup struct {
	Finalizer string
	// Do can be repeated. It says what the deletion is waiting for, or nothing once the step is complete.
	Do func(ctx context.Context) (waitingFor string, err error)
}

// Finalize runs the delete workflow, and then takes those steps in order.
func (c *Case[O, S]) Finalize(ctx context.Context, cleanups ...Cleanup) (time.Duration, error) {
	seen, err := c.observe(ctx)
	if err != nil {
		return 0, err
	}
	decision, done := workflow.Delete(c.Situation)
	if !done || slices.Contains(c.Object.GetFinalizers(), v1alpha1.FinalizerDeleteWorkflows) {
		wait, err := c.carryOut(ctx, decision, seen, func(s workflow.Situation) workflow.Decision {
			decision, _ := workflow.Delete(s)
			return decision
		})
		if err != nil {
			return 0, err
		}
		if !done {
			tidyIn, err := c.tidy(ctx, seen.jobs, decision.Status.Progress.Pipelines)
			return loop.Soonest(wait, tidyIn), err
		}
		// This goes first and alone: once it has gone, no pipeline runs again.
		if err := c.Writer.SetFinalizer(ctx, c.Object, v1alpha1.FinalizerDeleteWorkflows, false); err != nil {
			return 0, err
		}
	}
	waitingFor, err := c.cleanUp(ctx, cleanups)
	if waitingFor == "" {
		return 0, err
	}
	conditions := c.Situation.Conditions(&decision.Status)
	conditions.SetUnknown(v1alpha1.ConditionReconciled, workflow.ReasonDeleting, "Waiting for "+waitingFor)
	decision.Status.Conditions = conditions.List
	report := c.Report(&c.Situation, decision)
	report.Patience = patience
	wait, writeErr := c.Writer.Write(ctx, c.Object, report)
	return wait, cmp.Or(err, writeErr)
}

// cleanUp takes steps until one has to wait, and removes the finalizers of those before it in one write.
func (c *Case[O, S]) cleanUp(ctx context.Context, cleanups []Cleanup) (waitingFor string, err error) {
	left := slices.Clone(c.Object.GetFinalizers())
	for _, cleanup := range cleanups {
		if waitingFor, err = cleanup.Do(ctx); waitingFor != "" || err != nil {
			break
		}
		left = slices.DeleteFunc(left, func(finalizer string) bool { return finalizer == cleanup.Finalizer })
	}
	if err != nil && !loop.IsStale(err) {
		waitingFor = "a request to succeed: " + err.Error()
	}
	if len(left) < len(c.Object.GetFinalizers()) {
		err = cmp.Or(err, c.Writer.Patch(ctx, c.Object, func() { c.Object.SetFinalizers(left) }))
	}
	return waitingFor, err
}

// DeleteWorks deletes the Works that have a value in an index, and waits for them to go.
func (c *Case[O, S]) DeleteWorks(ctx context.Context, index, value string) (waitingFor string, err error) {
	works, err := c.Works(ctx, index, value)
	if err != nil {
		return "", err
	}
	for i := range works {
		if err := c.Access.Delete(ctx, &works[i]); err != nil {
			return "", err
		}
	}
	// Anyone can label a Work in their own namespace as a request's, so that one cannot hold up its deletion.
	all := slices.Clone(works)
	works = slices.DeleteFunc(
		works,
		func(work v1alpha1.Work) bool { return c.Subject.IsRequest() && !c.Situation.Owns(work.Namespace) },
	)
	if len(works) == 0 {
		return "", c.ConfirmWorks(ctx, all, c.Subject.Key, metav1.NamespaceAll)
	}
	return "the files of these Works to leave their stores: " + workflow.ListWorks(works), nil
}

// DeleteJobs deletes the Jobs that have a value in an index, with their pods.
func (r *Runner) DeleteJobs(ctx context.Context, index, value string) error {
	jobs, err := r.Jobs(ctx, index, value)
	for i := range jobs {
		err = errors.Join(err, r.deleteJob(ctx, &jobs[i]))
	}
	return err
}

func (r *Runner) deleteJob(ctx context.Context, job *batchv1.Job) error {
	if job.DeletionTimestamp != nil {
		return nil
	}
	return client.IgnoreNotFound(r.Client.Delete(ctx, job, client.PropagationPolicy(metav1.DeletePropagationBackground)))
}
