// Package report turns a plan into a status and events.
package report

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/roll"
	"github.com/quintet-io/quintet/internal/status"
)

// Of returns the report on a stored group whose pass came to that plan and verdict.
func Of(
	stored *v1alpha1.InstanceGroup, plan *provision.Plan, verdict provision.Verdict, now metav1.Time,
) status.Report[v1alpha1.InstanceGroupStatus] {
	before := standard(stored.Status.Conditions)
	conditions := status.Conditions{List: before, Now: now, Generation: stored.Generation}
	conditions.Set(v1alpha1.ConditionReady, verdict.State == v1alpha1.StateReady, verdict.Reason, verdict.Message)
	for _, c := range []struct {
		name    string
		finding *provision.Finding
	}{{v1alpha1.ConditionNodesReady, plan.Nodes}, {v1alpha1.ConditionUpToDate, plan.UpToDate}} {
		switch {
		case c.finding != nil:
			conditions.Set(c.name, c.finding.Holds, c.finding.Reason, c.finding.Message)
		case verdict.State != v1alpha1.StateModifying && meta.FindStatusCondition(before, c.name) != nil:
			conditions.SetUnknown(c.name, "NotChecked", "This was not checked; see the Ready condition")
		}
	}
	switch {
	case len(plan.Notes) > 0:
		conditions.Set(v1alpha1.ConditionFullyApplied, false, "PartlyApplied", strings.Join(plan.Notes, ". "))
	case verdict.State == v1alpha1.StateReady:
		conditions.Set(v1alpha1.ConditionFullyApplied, true, "FullyApplied", "Every field of the spec is in effect")
	default:
		conditions.Remove(v1alpha1.ConditionFullyApplied)
	}

	next := *plan.Status.DeepCopy()
	next.ObservedGeneration, next.CurrentState, next.Conditions = stored.Generation, verdict.State, nil
	for _, condition := range conditions.List {
		next.Conditions = append(next.Conditions, v1alpha1.Condition(condition))
	}
	return status.Report[v1alpha1.InstanceGroupStatus]{Status: next, Events: transitions(stored, plan, verdict)}
}

func standard(conditions []v1alpha1.Condition) (list []metav1.Condition) {
	for _, condition := range conditions {
		list = append(list, metav1.Condition(condition))
	}
	return list
}

func transitions(stored *v1alpha1.InstanceGroup, plan *provision.Plan, verdict provision.Verdict) (events []status.Event) {
	before := standard(stored.Status.Conditions)
	if nodes := plan.Nodes; nodes != nil && nodes.Holds != meta.IsStatusConditionTrue(before, v1alpha1.ConditionNodesReady) {
		reason := v1alpha1.EventNodesNotReady
		if nodes.Holds {
			reason = v1alpha1.EventNodesReady
		}
		events = append(events, event(stored, reason, message{
			Text: nodes.Message, Instances: strings.Join(plan.Instances[:min(len(plan.Instances), mostInstances)], ","),
		}))
	}
	ready := meta.FindStatusCondition(before, v1alpha1.ConditionReady)
	failed := slices.Contains([]string{provision.ReasonUpgradeFailed, roll.ReasonDrainTimedOut}, verdict.Reason)
	if failed && (ready == nil || ready.Reason != verdict.Reason) {
		events = append(events, event(stored, v1alpha1.EventUpgradeFailed,
			message{Text: "The upgrade failed", Type: plan.Status.Strategy, Error: verdict.Message}))
	}
	return events
}
