package promise

import (
	"cmp"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/definition"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/workflow"
	"github.com/quintet-io/quintet/internal/status"
)

const (
	reasonAvailable   = "PromiseAvailable"
	reasonUnavailable = "PromiseUnavailable"
)

var signals = []workflow.Signal{
	{Condition: v1alpha1.ConditionAvailable, Reason: reasonAvailable, Event: "Available"},
	{Condition: v1alpha1.ConditionReconciled, Reason: reasonInvalid, Warning: true},
	{Condition: v1alpha1.ConditionReconciled, Reason: reasonInstallFailed, Warning: true},
	{Condition: v1alpha1.ConditionRequirementsFulfilled, Reason: reasonInstalled, Event: "RequirementsFulfilled"},
	{Condition: v1alpha1.ConditionRequirementsFulfilled, Reason: reasonNotInstalled},
	{Condition: v1alpha1.ConditionRequirementsFulfilled, Reason: reasonNotAvailable},
}

// reporter adds what only a Promise has to the status of its workflows.
type reporter struct {
	promise *v1alpha1.Promise
	// api is zero unless the CRD is established.
	api          definition.API
	epoch        int64
	requirements requirements
	dependants   []v1alpha1.Dependant
}

func (r *reporter) compose(s *workflow.Situation, d workflow.Decision) status.Report[v1alpha1.PromiseStatus] {
	stored := &r.promise.Status
	conditions := s.Conditions(&d.Status)
	switch {
	case len(r.requirements.states) == 0:
		conditions.Remove(v1alpha1.ConditionRequirementsFulfilled)
	case r.requirements.unmet == "":
		conditions.Set(v1alpha1.ConditionRequirementsFulfilled, true, reasonInstalled, "All required Promises are available")
	default:
		conditions.Set(v1alpha1.ConditionRequirementsFulfilled, false, r.requirements.reason, r.requirements.unmet)
	}
	reason, message := r.availability(s, &d.Status)
	available := reason == reasonAvailable
	conditions.Set(v1alpha1.ConditionAvailable, available, reason, message)
	d.Status.Conditions = conditions.List

	wasAvailable := meta.IsStatusConditionTrue(stored.Conditions, v1alpha1.ConditionAvailable)
	summary := stored.PromiseSummary
	summary.Status, summary.Version = "Unavailable", definition.VersionOf(r.promise)
	if r.api.Kind != "" {
		summary.Kind, summary.APIVersion = r.api.Kind, strings.ToLower(r.api.GroupVersion().String())
	}
	if available {
		summary.Status = "Available"
	}
	if available && !wasAvailable {
		summary.LastAvailableTime = &s.Now
	}

	events := workflow.Events(stored.Conditions, conditions.List, signals...)
	if len(s.Pipelines) > 0 {
		events = append(events, workflow.Configured.Events(stored.Conditions, conditions.List)...)
	}
	if wasAvailable && !available {
		events = append(events, status.Event{Warning: true, Reason: "Unavailable", Message: message})
	}
	edited := available && stored.ObservedGeneration > 0 && stored.ObservedGeneration < d.Status.ObservedGeneration
	if r.api.Kind != "" && (edited || r.epoch != stored.Kratix.RequestEpoch) {
		events = append(events, status.Event{Reason: "ReconcilingResources", Message: "The requests are to run again"})
	}
	return status.Report[v1alpha1.PromiseStatus]{Events: events, Status: v1alpha1.PromiseStatus{
		PromiseSummary:   summary,
		WorkflowSummary:  d.Status.WorkflowSummary,
		Kratix:           v1alpha1.PromiseDetails{PromiseSummary: summary, Workflows: d.Status.Progress, RequestEpoch: r.epoch},
		RequiredPromises: r.requirements.states,
		RequiredBy:       r.dependants,
	}}
}

func (r *reporter) availability(s *workflow.Situation, of *workflow.Status) (reason, message string) {
	const seeWorkflow = "; see the condition " + v1alpha1.ConditionConfigureCompleted
	switch phase := of.Phase(); {
	case paused(r.promise):
		return workflow.ReasonPaused, "It has the label " + v1alpha1.LabelPaused
	case r.promise.DeletionTimestamp != nil:
		return reasonUnavailable, "It is being deleted"
	case s.Fault.Reason != "" || s.Hold != "":
		return reasonUnavailable, "It is not installed: " + cmp.Or(s.Fault.Message, s.Hold)
	case phase == v1alpha1.PhaseSuspended:
		return workflow.ReasonSuspended, "Its configure workflow is suspended" + seeWorkflow
	case phase == v1alpha1.PhaseFailed:
		return reasonUnavailable, "Its configure workflow has failed" + seeWorkflow
	case phase != v1alpha1.PhaseSucceeded && !of.Progress.Run.Periodic:
		return reasonUnavailable, "Its configure workflow has not finished" + seeWorkflow
	case r.requirements.unmet != "":
		return reasonUnavailable, "A requirement is not met: " + r.requirements.unmet
	default:
		return reasonAvailable, "Ready to fulfil resource requests"
	}
}
