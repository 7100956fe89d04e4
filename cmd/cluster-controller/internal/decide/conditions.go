package decide

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/quintet-io/quintet/api/cluster/v1alpha1"
	"github.com/quintet-io/quintet/internal/status"
)

// Holds reports whether a status has a condition that is true.
func Holds(status *v1alpha1.KubeClusterStatus, conditionType string) bool {
	condition := find(status.Conditions, conditionType)
	return condition != nil && condition.Status == corev1.ConditionTrue
}

func find(conditions []v1alpha1.Condition, conditionType string) *v1alpha1.Condition {
	if i := slices.IndexFunc(conditions, func(c v1alpha1.Condition) bool { return c.Type == conditionType }); i >= 0 {
		return &conditions[i]
	}
	return nil
}

// set adds or changes a condition. One whose status or reason changes moves to the end.
func (p *Plan) set(conditionType string, holds bool, reason, message string) {
	next := v1alpha1.Condition{
		Type: conditionType, Status: corev1.ConditionFalse, Reason: reason, Message: status.Clip(message),
		LastUpdateTime: p.Now, LastTransitionTime: p.Now,
	}
	if holds {
		next.Status = corev1.ConditionTrue
	}
	was := find(p.next.Conditions, conditionType)
	if was != nil && was.Status == next.Status {
		next.LastTransitionTime = was.LastTransitionTime
	}
	switch {
	case was == nil || was.Status != next.Status || was.Reason != next.Reason:
		p.remove(conditionType)
		p.next.Conditions = append(p.next.Conditions, next)
	case was.Message != next.Message:
		*was = next
	}
}

// unset makes a condition false, if the cluster has it.
func (p *Plan) unset(conditionType, reason, message string) {
	if find(p.next.Conditions, conditionType) != nil {
		p.set(conditionType, false, reason, message)
	}
}

func (p *Plan) remove(conditionTypes ...string) {
	p.next.Conditions = slices.DeleteFunc(p.next.Conditions, func(c v1alpha1.Condition) bool {
		return slices.Contains(conditionTypes, c.Type)
	})
}

// putStateLast serves the column of `kubectl get`, which shows the type of the last condition.
func (p *Plan) putStateLast() {
	for _, state := range []string{
		v1alpha1.ConditionFailed, v1alpha1.ConditionSuspended, v1alpha1.ConditionInvalid, v1alpha1.ConditionRestarting,
		v1alpha1.ConditionRunning, v1alpha1.ConditionUnavailable, v1alpha1.ConditionCreated,
	} {
		if Holds(&p.next, state) {
			condition := *find(p.next.Conditions, state)
			p.remove(state)
			p.next.Conditions = append(p.next.Conditions, condition)
			return
		}
	}
}
