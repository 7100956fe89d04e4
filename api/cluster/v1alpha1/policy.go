package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
)

// RunPolicy says when a cluster runs, fails and goes.
type RunPolicy struct {
	// Suspend deletes the pods at once, with their jobs, until it is false again.
	// +kubebuilder:default=false
	Suspend bool `json:"suspend,omitempty"`

	// ActiveDeadlineSeconds fails the cluster so long after it started or resumed.
	ActiveDeadlineSeconds *int64 `json:"activeDeadlineSeconds,omitempty"`

	// BackoffLimit fails the cluster after so many restarts and replacements.
	BackoffLimit *int32 `json:"backoffLimit,omitempty"`

	// CleanKubeNodePolicy says which pods of a failed cluster are deleted: All, the default, Running or None.
	CleanKubeNodePolicy string `json:"CleanKubeNodePolicy,omitempty"`

	// TTLSecondsAfterFinished deletes the cluster so long after it failed.
	TTLSecondsAfterFinished *int32 `json:"ttlSecondsAfterFinished,omitempty"`

	// SchedulingPolicy applies if the controller has a gang scheduler.
	SchedulingPolicy *SchedulingPolicy `json:"schedulingPolicy,omitempty"`

	// DrainTimeoutSeconds is how long a worker that is to go may take to finish its jobs. The default is a day.
	DrainTimeoutSeconds *int64 `json:"drainTimeoutSeconds,omitempty"`

	// MaxUnavailable is how many workers of a type are replaced at once. The default is a quarter, rounded up.
	MaxUnavailable *int32 `json:"maxUnavailable,omitempty"`
}

// SchedulingPolicy describes the cluster's PodGroup.
type SchedulingPolicy struct {
	// MinAvailable is the number of pods that must fit at once. The default is all.
	MinAvailable *int32 `json:"minAvailable,omitempty"`

	// MinResources replaces the sum of those pods' requests.
	MinResources corev1.ResourceList `json:"minResources,omitempty"`

	// Queue is Volcano's.
	Queue string `json:"queue,omitempty"`

	// PriorityClass is for Volcano.
	PriorityClass string `json:"priorityClass,omitempty"`

	// ScheduleTimeoutSeconds is for the coscheduling plugin.
	ScheduleTimeoutSeconds *int32 `json:"scheduleTimeoutSeconds,omitempty"`
}
