// Package metrics holds the controller's series, under the names that instance-manager gave them.
package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"k8s.io/apimachinery/pkg/types"
	runtimemetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

const (
	namespace  = "instance_manager"
	groupLabel = "instancegroup"
)

// Reason is the stage at which a pass failed.
type Reason string

// The stages of a pass.
const (
	GetRequest         Reason = "GetRequest"
	UnmarshalDefaults  Reason = "UnmarshalDefaults"
	ApplyDefaults      Reason = "ApplyDefaults"
	ResourceValidation Reason = "ResourceValidation"
	HandleReconcile    Reason = "HandleReconcile"
)

var (
	successes = counter("reconcile_success_total", "Passes over a group that succeeded.", groupLabel)
	failures  = counter("reconcile_fail_total", "Passes over a group that failed.", groupLabel, "reason")
	states    = promauto.With(runtimemetrics.Registry).NewGaugeVec(prometheus.GaugeOpts{
		Namespace: namespace, Name: "instance_group_status", Help: "1 for the state that a group is in, and 0 for the others.",
	}, []string{groupLabel, "status"})

	reportedStates = []v1alpha1.State{
		v1alpha1.StateModifying, v1alpha1.StateUpgrading, v1alpha1.StateLocked,
		v1alpha1.StateDeleting, v1alpha1.StateReady, v1alpha1.StateError,
	}
)

func counter(name, help string, labels ...string) *prometheus.CounterVec {
	options := prometheus.CounterOpts{Namespace: namespace, Name: name, Help: help}
	return promauto.With(runtimemetrics.Registry).NewCounterVec(options, labels)
}

// Succeeded counts a pass that ended well.
func Succeeded(name types.NamespacedName) { successes.WithLabelValues(name.String()).Inc() }

// Failed counts a pass that did not.
func Failed(name types.NamespacedName, reason Reason) {
	failures.WithLabelValues(name.String(), string(reason)).Inc()
}

// SetState shows a group's state.
func SetState(name types.NamespacedName, current v1alpha1.State) {
	for _, state := range reportedStates {
		value := 0.0
		if state == current {
			value = 1
		}
		states.WithLabelValues(name.String(), string(state)).Set(value)
	}
}

// Forget drops the series of a group that is gone.
func Forget(name types.NamespacedName) {
	group := prometheus.Labels{groupLabel: name.String()}
	successes.DeletePartialMatch(group)
	failures.DeletePartialMatch(group)
	states.DeletePartialMatch(group)
}
