// Package workflow decides what the pipelines of a request or a Promise do next, and what its status says of them.
// It is pure. Progress lives in the status, so neither a restart nor the loss of old Jobs makes anything run twice.
package workflow

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/naming"
)

// Status is the part of an object's status that concerns its workflows.
type Status struct {
	v1alpha1.WorkflowSummary
	Progress v1alpha1.WorkflowProgress
}

// Situation is all that a decision is made from.
type Situation struct {
	Now metav1.Time
	// NewJobName returns a name that none of the Jobs has.
	NewJobName func(pipeline string) string

	Object metav1.Object
	Status Status
	// Request is false for a Promise.
	Request bool
	// Inputs is what a run that began now would be for.
	Inputs v1alpha1.WorkflowRun
	// AppliedVersion is the version that a request last ran with successfully.
	AppliedVersion string
	// Pipelines names those of that run.
	Pipelines []string
	// Namespace is where their Jobs and Works belong, and Home where they do by default.
	Namespace, Home string
	// Jobs are the object's, oldest first.
	Jobs  []Job
	Works []v1alpha1.Work
	// Lingering is a Job that has been deleted, and whose pod is still running.
	Lingering *Job

	// Interval is the time between runs. RetryFailed applies it to a run that failed too.
	Interval    time.Duration
	RetryFailed bool

	// Paused stops all progress. The object's own label does so too.
	Paused bool
	// Hold, if set, says why no Job may start yet.
	Hold string
	// Incomplete, if set, is the reason why the object is not reconciled even if its workflow and its Works are.
	Incomplete string
	// Fault, if it has a reason, says why the pipelines are not known or cannot run. No run begins or goes on.
	Fault Cause
}

// Cause is the reason and the message of a condition.
type Cause struct {
	Reason, Message string
}

// Job is what a decision needs to know of a Job.
type Job struct {
	Namespace, Name string
	Action          v1alpha1.WorkflowAction
	Pipeline        string
	// Hash is that of the inputs that it was made for.
	Hash string
	// Inherited marks one that is older than the object, and so was made for an earlier one of that name.
	Inherited bool
	State     JobState
	// Fault says what is going wrong with its pod, or went wrong. It is not known after a restart if the pod has gone.
	Fault string
	// Verdict says why it has been given up.
	Verdict string
}

// JobState is how far a Job has come.
type JobState int

// A Job that is stopping has been suspended, and still has a pod.
const (
	JobRunning JobState = iota
	JobStopping
	JobSucceeded
	JobFailed
)

// Active reports whether it may still have a running pod.
func (j Job) Active() bool { return j.State == JobRunning || j.State == JobStopping }

// Decision is what to do. The order of its fields is the order to do it in, which is safe against a crash anywhere.
type Decision struct {
	// Stop lists Jobs to suspend.
	Stop []Job
	// Suspended says whether the object must have the label that holds a suspended workflow.
	Suspended bool
	Status    Status
	// Unlabel lists the labels that have had their effect.
	Unlabel []string
	// Start, if set, is the entry of Status whose Job is to be made.
	Start *v1alpha1.PipelineStatus
	// StaleWorks are left from pipelines that have gone or moved.
	StaleWorks []*v1alpha1.Work

	// Restarted, if set, says why a run begins.
	Restarted string
	// Held says that a run is due, and waits only for the Situation's Hold to end.
	Held bool
	// Deadline is when to decide again even if nothing happens, or zero.
	Deadline time.Time
}

// Hash returns the label that ties a Job to its inputs.
func Hash(inputs v1alpha1.WorkflowRun) string {
	if inputs.PromiseDigest == "" {
		return inputs.SpecDigest
	}
	return naming.MD5(inputs.PromiseDigest + "-" + inputs.SpecDigest)
}

// Current returns the first pipeline that has not succeeded, or nil.
func (s *Status) Current() *v1alpha1.PipelineStatus {
	i := slices.IndexFunc(s.Progress.Pipelines, func(p v1alpha1.PipelineStatus) bool { return p.Phase != v1alpha1.PhaseSucceeded })
	if i < 0 {
		return nil
	}
	return &s.Progress.Pipelines[i]
}

// Phase returns that of the whole run. It is Pending before there is one.
func (s *Status) Phase() v1alpha1.PipelinePhase {
	switch current := s.Current(); {
	case s.Progress.Run == nil:
		return v1alpha1.PhasePending
	case current == nil:
		return v1alpha1.PhaseSucceeded
	default:
		return current.Phase
	}
}

// Awaited returns the name of the Job whose outcome the status lacks, if there is one.
func (s *Status) Awaited() string {
	if phase := s.Phase(); s.Current() != nil && (phase == v1alpha1.PhasePending || phase == v1alpha1.PhaseRunning) {
		return s.Current().Job
	}
	return ""
}

func (s *Status) finished() bool {
	return s.Phase() == v1alpha1.PhaseSucceeded || s.Phase() == v1alpha1.PhaseFailed
}

func (s *Situation) labelled(label string) bool { return s.Object.GetLabels()[label] == "true" }

func (s *Situation) paused() bool { return s.Paused || s.labelled(v1alpha1.LabelPaused) }

func (s *Situation) job(name string) *Job {
	if i := slices.IndexFunc(s.Jobs, func(job Job) bool { return job.Name == name }); i >= 0 {
		return &s.Jobs[i]
	}
	return nil
}

// ActiveJob returns a Job that no other may run beside, or nil.
func (s *Situation) ActiveJob() *Job {
	if i := slices.IndexFunc(s.Jobs, Job.Active); i >= 0 {
		return &s.Jobs[i]
	}
	return s.Lingering
}

// Owns reports whether a Job or a Work that has the object's labels is in a namespace where it can be the object's.
func (s *Situation) Owns(namespace string) bool {
	return namespace == s.Home || namespace == s.Namespace || slices.Contains(s.Status.Progress.Namespaces, namespace)
}
