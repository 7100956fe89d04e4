package request

import (
	"cmp"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/workflow"
	"github.com/quintet-io/quintet/internal/status"
)

const (
	reasonLookupFailed   = "FailedPromiseRevisionLookup"
	reasonBindingRefused = "BindingRefused"
)

// reporter adds what only a request has to the status of its workflows.
type reporter struct {
	request        *Request
	bindingVersion string
	unavailable    bool
	records        []v1alpha1.HealthRecord
}

func (r *reporter) compose(s *workflow.Situation, d workflow.Decision) status.Report[Status] {
	stored, next := r.request.Status, r.request.Status
	next.WorkflowSummary, next.Kratix.Workflows, next.BindingVersion = d.Status.WorkflowSummary, d.Status.Progress, r.bindingVersion
	next.LastSuccess = cmp.Or(d.Status.Progress.LastSuccessfulConfigureWorkflowTime, stored.LastSuccess)
	if run := d.Status.Progress.Run; d.Status.Phase() == v1alpha1.PhaseSucceeded && run.Action == v1alpha1.ActionConfigure {
		next.PromiseVersion = run.PromiseVersion
	}

	conditions := s.Conditions(&d.Status)
	waited := meta.FindStatusCondition(conditions.List, v1alpha1.ConditionPromiseAvailable) != nil
	switch {
	case r.request.DeletionTimestamp != nil:
	case r.unavailable && (d.Held || waited):
		conditions.Set(v1alpha1.ConditionPromiseAvailable, false, "PromiseRequirementsNotInstalled", "Waiting, as "+s.Hold)
		if d.Held && d.Status.Phase() == v1alpha1.PhasePending {
			next.Message = workflow.MessagePending
		}
	case waited && s.Hold == "":
		conditions.Set(v1alpha1.ConditionPromiseAvailable, true, v1alpha1.ConditionPromiseAvailable, "The Promise is available")
	}
	next.Conditions = conditions.List

	events := workflow.Events(stored.Conditions, next.Conditions,
		workflow.Signal{Condition: v1alpha1.ConditionReconciled, Reason: reasonLookupFailed, Warning: true},
		workflow.Signal{Condition: v1alpha1.ConditionReconciled, Reason: reasonBindingRefused, Warning: true})
	if stored.BindingVersion != "" && stored.BindingVersion != next.BindingVersion {
		message := fmt.Sprintf("The binding now names the version %s, and not %s", next.BindingVersion, stored.BindingVersion)
		events = append(events, status.Event{Reason: "ResourceBindingVersionUpdated", Message: message})
	}
	events = append(events, showHealth(&next, r.records)...)
	return status.Report[Status]{Status: next, Events: events}
}
