// Package verdict works out the status and the events of Works, placements, Destinations and stores.
package verdict

import (
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/internal/status"
)

// patience is how long a state that usually passes by itself goes unreported.
const patience = 3 * time.Second

// The short messages of Ready, which printer columns show.
const (
	wordReady     = "Ready"
	wordPending   = "Pending"
	wordMisplaced = "Misplaced"
	wordFailing   = "Failing"
)

const reasonMismatch = "DestinationSelectorMismatch"

// current returns a condition if it describes the object's present generation.
func current(object metav1.Object, conditions []metav1.Condition, conditionType string) *metav1.Condition {
	condition := meta.FindStatusCondition(conditions, conditionType)
	if condition == nil || condition.ObservedGeneration != object.GetGeneration() {
		return nil
	}
	return condition
}

// inherited returns a condition if Kratix wrote it, which records no generation.
func inherited(conditions []metav1.Condition, conditionType string) *metav1.Condition {
	condition := meta.FindStatusCondition(conditions, conditionType)
	if condition == nil || condition.ObservedGeneration != 0 {
		return nil
	}
	return condition
}

// announce returns an event with a condition's message, if the condition has taken a new turn. A failure takes one
// whenever its message changes.
func announce(before, after []metav1.Condition, conditionType, reason string, warning bool) []status.Event {
	old, now := meta.FindStatusCondition(before, conditionType), meta.FindStatusCondition(after, conditionType)
	if old != nil && old.Status == now.Status && old.Reason == now.Reason && (!warning || old.Message == now.Message) {
		return nil
	}
	return []status.Event{{Warning: warning, Reason: reason, Message: now.Message}}
}

func editor(object metav1.Object, conditions []metav1.Condition, now metav1.Time) *status.Conditions {
	return &status.Conditions{List: conditions, Now: now, Generation: object.GetGeneration()}
}
