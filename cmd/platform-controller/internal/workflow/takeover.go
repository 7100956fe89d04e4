package workflow

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

// adoptSettled takes over a run that an earlier controller finished or suspended for the present generation.
func (p *pass) adoptSettled() bool {
	stored, generation := p.Situation.Status, p.Object.GetGeneration()
	completed := meta.FindStatusCondition(stored.Conditions, v1alpha1.ConditionConfigureCompleted)
	switch {
	case p.wasSuspended() && stored.Progress.SuspendedGeneration >= generation && p.samePipelines():
		p.next.Progress.Run = p.Inputs.DeepCopy()
		return true
	case stored.ObservedGeneration < generation, p.ActiveJob() != nil:
		return false
	case len(p.Pipelines) == 0:
		p.begin()
		p.adopted(p.Now.Time)
	case completed == nil:
		return false
	case completed.Reason == reasonConfigured:
		p.adoptPhases(v1alpha1.PhaseSucceeded)
		p.adopted(completed.LastTransitionTime.Time)
	case completed.Reason == reasonConfigureFailed:
		p.adoptPhases(v1alpha1.PhaseFailed)
		p.adopted(completed.LastTransitionTime.Time)
	default:
		return false
	}
	return true
}

// adoptPhases keeps the stored entries if they tell of that outcome. Some releases stored none, or stored them elsewhere.
func (p *pass) adoptPhases(outcome v1alpha1.PipelinePhase) {
	p.next.Progress.Run = p.Inputs.DeepCopy()
	if p.samePipelines() && p.next.Phase() == outcome {
		return
	}
	p.begin()
	for entry := p.next.Current(); p.next.Phase() != outcome; entry = p.next.Current() {
		entry.Phase = outcome
	}
}

func (p *pass) adopted(finished time.Time) {
	run := p.next.Progress.Run
	run.Adopted, run.RequestEpoch, run.FinishedAt = true, 0, p.Now.DeepCopy()
	if p.next.Phase() == v1alpha1.PhaseSucceeded {
		run.PromiseVersion = cmp.Or(p.AppliedVersion, run.PromiseVersion)
	}
	// A takeover starts nothing, so an interval that has run out already counts from now.
	if finished.Add(p.Interval).After(p.Now.Time) {
		run.FinishedAt.Time = finished
	}
}

// adoptJob takes over a run at its newest Job, if that was made for the present inputs.
func (p *pass) adoptJob() bool {
	if len(p.Jobs) == 0 {
		return false
	}
	job := p.Jobs[len(p.Jobs)-1]
	position := slices.Index(p.Pipelines, job.Pipeline)
	if position < 0 || job.Inherited || job.Action != p.Inputs.Action ||
		job.Action == v1alpha1.ActionConfigure && job.Hash != Hash(p.Inputs) {
		return false
	}
	p.begin()
	for i := range position {
		p.next.Progress.Pipelines[i].Phase = v1alpha1.PhaseSucceeded
	}
	p.next.Progress.Pipelines[position].Job = job.Name
	return true
}
