package runner

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/workflow"
	"github.com/quintet-io/quintet/internal/loop"
)

// olderActionLabel is on the Jobs of older releases of Kratix, in place of v1alpha1.LabelWorkflowAction.
const olderActionLabel = "kratix.io/work-action"

func (r *Runner) view(job *batchv1.Job) workflow.Job {
	view := workflow.Job{
		Namespace: job.Namespace,
		Name:      job.Name,
		Action:    v1alpha1.WorkflowAction(cmp.Or(job.Labels[v1alpha1.LabelWorkflowAction], job.Labels[olderActionLabel])),
		Pipeline:  job.Labels[v1alpha1.LabelPipelineName],
		Hash:      job.Labels[v1alpha1.LabelHash],
		State:     stateOf(job),
		Fault:     r.faults.of(job),
	}
	if failed := holds(job, batchv1.JobFailed); failed != nil {
		view.Verdict = failed.Message + " (" + failed.Reason + ")"
	} else if ptr.Deref(job.Spec.Suspend, false) {
		view.Verdict = "its Job was suspended"
	}
	return view
}

// Active reports whether a Job may still have a running pod.
func Active(job batchv1.Job) bool { return workflow.Job{State: stateOf(&job)}.Active() }

// stateOf returns how far a Job has come. One that is suspended is never resumed, so it counts as failed.
func stateOf(job *batchv1.Job) workflow.JobState {
	switch {
	case holds(job, batchv1.JobComplete) != nil:
		return workflow.JobSucceeded
	case holds(job, batchv1.JobFailed) != nil:
		return workflow.JobFailed
	case !ptr.Deref(job.Spec.Suspend, false):
		return workflow.JobRunning
	case holds(job, batchv1.JobSuspended) == nil || job.Status.Active > 0 || ptr.Deref(job.Status.Terminating, 0) > 0:
		return workflow.JobStopping
	default:
		return workflow.JobFailed
	}
}

// holds returns a Job's condition if it is true.
func holds(job *batchv1.Job, conditionType batchv1.JobConditionType) *batchv1.JobCondition {
	for i, condition := range job.Status.Conditions {
		if condition.Type == conditionType && condition.Status == corev1.ConditionTrue {
			return &job.Status.Conditions[i]
		}
	}
	return nil
}

// end returns the condition with which a Job has finished, or nil.
func end(job *batchv1.Job) *batchv1.JobCondition {
	return cmp.Or(holds(job, batchv1.JobComplete), holds(job, batchv1.JobFailed))
}

// tidy deletes the Jobs that are past the history of their pipeline, and the pods that are past their time. It returns
// the time until the next pods are.
func (c *Case[O, S]) tidy(
	ctx context.Context,
	jobs []batchv1.Job,
	run []v1alpha1.PipelineStatus,
) (wait time.Duration, err error) {
	type history struct {
		action   v1alpha1.WorkflowAction
		pipeline string
	}
	// Times are in whole seconds, so the present run's Jobs are counted first, whatever their place.
	kept := map[history]int{}
	ofRun := func(job workflow.Job) bool {
		return slices.ContainsFunc(run, func(entry v1alpha1.PipelineStatus) bool { return entry.Job == job.Name })
	}
	for _, job := range c.Situation.Jobs {
		if ofRun(job) {
			kept[history{job.Action, job.Pipeline}]++
		}
	}
	for i, job := range slices.Backward(c.Situation.Jobs) {
		if of := (history{job.Action, job.Pipeline}); !ofRun(job) && !job.Active() {
			if kept[of]++; kept[of] > c.Settings.Workflows.JobsToKeep {
				err = errors.Join(err, c.deleteJob(ctx, &jobs[i]))
				continue
			}
		}
		expiresIn, expireErr := c.expirePods(ctx, &jobs[i])
		wait, err = loop.Soonest(wait, expiresIn), errors.Join(err, expireErr)
	}
	return wait, err
}

func (r *Runner) expirePods(ctx context.Context, job *batchv1.Job) (time.Duration, error) {
	finish, ttl := end(job), r.Settings.Workflows.PodTTL
	if finish == nil || ttl <= 0 {
		return 0, nil
	}
	if wait := time.Until(finish.LastTransitionTime.Add(ttl)); wait > 0 {
		return wait, nil
	}
	var pods corev1.PodList
	err := r.Client.List(ctx, &pods, client.MatchingFields{byJob: string(job.UID)}, client.UnsafeDisableDeepCopy)
	for i := range pods.Items {
		err = errors.Join(err, r.Access.Delete(ctx, &pods.Items[i]))
	}
	return 0, err
}
