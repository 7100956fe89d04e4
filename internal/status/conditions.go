// Package status reports on an object: its conditions, its events, and the one write that stores them.
package status

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// maxMessageBytes is the most that an event's note can hold. Conditions keep to it too.
const maxMessageBytes = 1024

// Conditions edits a list of conditions at one instant, so that deciding needs no clock.
type Conditions struct {
	List []metav1.Condition
	Now  metav1.Time
	// Generation, if set, is recorded as the observed generation of each condition that is set.
	Generation int64
}

// Set adds or replaces a condition. Its transition time moves only if its truth does.
func (c *Conditions) Set(conditionType string, holds bool, reason, message string) {
	truth := metav1.ConditionFalse
	if holds {
		truth = metav1.ConditionTrue
	}
	c.put(conditionType, truth, reason, message)
}

// SetUnknown is Set for a condition whose truth is not known yet.
func (c *Conditions) SetUnknown(conditionType, reason, message string) {
	c.put(conditionType, metav1.ConditionUnknown, reason, message)
}

func (c *Conditions) put(conditionType string, truth metav1.ConditionStatus, reason, message string) {
	c.List = slices.Clone(c.List) // It may be the stored list, which the new one is to be compared with.
	meta.SetStatusCondition(&c.List, metav1.Condition{
		Type: conditionType, Status: truth, Reason: reason, Message: Clip(message), LastTransitionTime: c.Now,
		ObservedGeneration: c.Generation,
	})
}

// Remove drops a condition that no longer applies.
func (c *Conditions) Remove(conditionType string) {
	meta.RemoveStatusCondition(&c.List, conditionType)
}

// Clip makes any text fit a condition or an event, and come back from the API server as it was sent.
func Clip(text string) string {
	const ellipsis = "…"
	text = strings.ToValidUTF8(text, "?")
	if len(text) <= maxMessageBytes {
		return text
	}
	return strings.ToValidUTF8(text[:maxMessageBytes-len(ellipsis)], "") + ellipsis
}
