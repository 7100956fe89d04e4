package workflow

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/internal/status"
)

// Signal is an event that marks a condition's change to a reason.
type Signal struct {
	Condition, Reason string
	// Event is the event's reason, if it is not the condition's.
	Event   string
	Warning bool
}

var commonSignals = []Signal{
	{v1alpha1.ConditionConfigureCompleted, reasonConfigureFailed, "", true},
	{v1alpha1.ConditionConfigureCompleted, reasonConfigureNotStarted, "", true},
	{v1alpha1.ConditionDeleteCompleted, reasonDeleteFailed, "Failed Pipeline", true},
	{v1alpha1.ConditionDeleteCompleted, reasonDeleteNotStarted, "", true},
	{v1alpha1.ConditionWorksSucceeded, v1alpha1.ConditionWorksSucceeded, "", false},
	{v1alpha1.ConditionWorksSucceeded, reasonWorksFailing, "", true},
	{v1alpha1.ConditionWorksSucceeded, reasonWorksMisplaced, "", true},
	{v1alpha1.ConditionReconciled, v1alpha1.ConditionReconciled, "ReconcileSucceeded", false},
	{v1alpha1.ConditionReconciled, ReasonPaused, "", true},
	{v1alpha1.ConditionReconciled, ReasonSuspended, "", true},
	{v1alpha1.ConditionReconciled, ReasonSuspended, "PipelineSuspended", false},
}

// Configured is the signal of a configure workflow's success.
var Configured = Signal{v1alpha1.ConditionConfigureCompleted, reasonConfigured, v1alpha1.ConditionConfigureCompleted, false}

// Events returns those that mark a change of conditions, by the signals of every workflow and by those given.
func Events(before, after []metav1.Condition, more ...Signal) (events []status.Event) {
	for _, signal := range slices.Concat(commonSignals, more) {
		events = append(events, signal.Events(before, after)...)
	}
	return events
}

// Events returns the signal's event if that change of conditions calls for it.
func (s Signal) Events(before, after []metav1.Condition) []status.Event {
	was, is := meta.FindStatusCondition(before, s.Condition), meta.FindStatusCondition(after, s.Condition)
	if is == nil || is.Reason != s.Reason || was != nil && was.Reason == is.Reason {
		return nil
	}
	return []status.Event{{Warning: s.Warning, Reason: cmp.Or(s.Event, is.Reason), Message: is.Message}}
}
