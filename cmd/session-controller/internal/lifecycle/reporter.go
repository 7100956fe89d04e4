package lifecycle

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
	"github.com/quintet-io/quintet/internal/status"
)

// reporter builds a new status from the stored one.
type reporter struct {
	Situation
	stored     *v1alpha1.AmaltheaSessionStatus
	status     v1alpha1.AmaltheaSessionStatus
	conditions status.Conditions
	events     []status.Event
	// wake is the first time at which the status would change by itself, or zero.
	wake time.Time
}

func (s Situation) newReporter() *reporter {
	r := &reporter{Situation: s, stored: &s.Session.Status, status: *s.Session.Status.DeepCopy()}
	r.conditions.Now = *s.stamp()
	for _, c := range r.status.Conditions {
		r.conditions.List = append(r.conditions.List, metav1.Condition{
			Type: c.Type, Status: c.Status, Reason: c.Reason, Message: c.Message, LastTransitionTime: c.LastTransitionTime,
		})
	}
	return r
}

func (r *reporter) report() Report {
	r.status.Conditions = nil
	for _, c := range r.conditions.List {
		r.status.Conditions = append(r.status.Conditions, v1alpha1.Condition{
			Type: c.Type, Status: c.Status, Reason: c.Reason, Message: c.Message, LastTransitionTime: c.LastTransitionTime,
		})
	}
	return Report{Status: r.status, Events: r.events}
}

// reached reports whether a time has come. If not, the session is looked at again when it does.
func (r *reporter) reached(at time.Time) bool {
	if !at.After(r.Now) {
		return true
	}
	if r.wake.IsZero() || at.Before(r.wake) {
		r.wake = at
	}
	return false
}

// storedReason returns a stored condition's reason, or "" if there is no such condition.
func (r *reporter) storedReason(conditionType string) string {
	if condition := r.stored.Condition(conditionType); condition != nil {
		return condition.Reason
	}
	return ""
}

func (r *reporter) warn(reason, message string) {
	r.events = append(r.events, status.Event{Warning: true, Reason: reason, Message: message})
}
