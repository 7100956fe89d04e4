package rig

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

// Readiness says whether an object is ready, and in a few words what state it is in.
type Readiness func(*unstructured.Unstructured) (ready bool, state string)

// Conditions is ready when all of those types are true, and the status is that of the object's present generation.
// Its state is that of the first condition that is not true, or else the last.
func Conditions(types ...string) Readiness {
	return func(object *unstructured.Unstructured) (ready bool, state string) {
		var reported struct {
			// Each kind gives its generation in one or more of three places.
			Status struct {
				Generation         int64              `json:"generation"`
				ObservedGeneration int64              `json:"observedGeneration"`
				Conditions         []metav1.Condition `json:"conditions"`
			} `json:"status"`
		}
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &reported); err != nil {
			return false, err.Error()
		}
		status := reported.Status
		for _, conditionType := range types {
			condition := meta.FindStatusCondition(status.Conditions, conditionType)
			if condition == nil {
				return false, "Created"
			}
			if condition.Status != metav1.ConditionTrue {
				return false, strings.TrimSuffix(condition.Reason+": "+condition.Message, ": ")
			}
			seen := max(status.Generation, status.ObservedGeneration, condition.ObservedGeneration)
			if seen != 0 && seen != object.GetGeneration() {
				return false, fmt.Sprintf("%s at generation %d of %d", condition.Reason, seen, object.GetGeneration())
			}
			state = condition.Reason
		}
		return true, state
	}
}
