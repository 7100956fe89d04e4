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
		was, is := meta.FindStatusCondition(before, signal.Condition), meta.FindStatusCondition(after, signal.Condition)
		if is != nil && is.Reason == signal.Reason && (was == nil || was.Reason != is.Reason) {
			events = append(events, status.Event{Warning: signal.Warning, Reason: cmp.Or(signal.Event, is.Reason), Message: is.Message})
		}
	}
	return events
}
