package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// KubeClusterStatus is what the controller last saw of a cluster.
type KubeClusterStatus struct {
	// ObservedGeneration is the generation that this status describes.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Conditions end with the one that is the cluster's state.
	Conditions []Condition `json:"conditions,omitempty"`

	// ReplicaStatuses counts the pods of each type.
	ReplicaStatuses map[string]ReplicaStatus `json:"replicaStatuses,omitempty"`

	// StartTime is when the cluster started or last resumed.
	StartTime *metav1.Time `json:"startTime,omitempty"`

	// CompletionTime is when it failed.
	CompletionTime *metav1.Time `json:"completionTime,omitempty"`

	// LastReconcileTime is when it began to wait for its PodGroup.
	LastReconcileTime *metav1.Time `json:"lastReconcileTime,omitempty"`

	// Ports are Slurm's. They stay while the cluster has pods.
	Ports *Ports `json:"ports,omitempty"`

	// Replacements counts the failed pods that have been replaced since startTime, of types with a restart policy.
	Replacements int32 `json:"replacements,omitempty"`

	// Backoff counts those of all types. The higher it is, the later a pod that fails at once is replaced.
	Backoff int32 `json:"backoff,omitempty"`

	// Replacing holds the UIDs of the failed pods that are being replaced.
	Replacing []string `json:"replacing,omitempty"`

	// Draining lists the pods that go once their jobs have ended.
	Draining []DrainingPod `json:"draining,omitempty"`

	// Adopted is set while the cluster runs as an earlier controller made it, which lasts until it is suspended.
	Adopted *Adoption `json:"adopted,omitempty"`
}

// Condition is one fact about a cluster.
type Condition struct {
	// Type names it.
	Type string `json:"type"`

	// Status is True, False or Unknown.
	Status corev1.ConditionStatus `json:"status"`

	// Reason is the cause, in one word.
	Reason string `json:"reason,omitempty"`

	// Message explains it.
	Message string `json:"message,omitempty"`

	// LastUpdateTime is when it last changed.
	// +optional
	LastUpdateTime metav1.Time `json:"lastUpdateTime,omitzero"`

	// LastTransitionTime is when its status last changed.
	// +optional
	LastTransitionTime metav1.Time `json:"lastTransitionTime,omitzero"`
}

// ReplicaStatus counts the pods of one type.
type ReplicaStatus struct {
	// Active counts those that are running, and not being deleted.
	Active int32 `json:"active,omitempty"`

	// Failed counts those that have failed, or are running and being deleted.
	Failed int32 `json:"failed,omitempty"`

	// Activating is never set.
	Activating int32 `json:"activating,omitempty"`

	// Selector is never set.
	Selector string `json:"selector,omitempty"`
}

// Ports are those of Slurm's daemons.
type Ports struct {
	// Controller is slurmctld's.
	Controller int32 `json:"controller"`

	// Node is slurmd's.
	Node int32 `json:"node"`
}

// DrainingPod is a pod that takes no new job.
type DrainingPod struct {
	// Name is the pod's.
	Name string `json:"name"`

	// UID is the pod's.
	UID string `json:"uid"`

	// Since is when the drain timeout began.
	Since metav1.Time `json:"since"`
}

// Adoption records how an earlier controller made a cluster.
type Adoption struct {
	// InitImage is the image that brings its batch system.
	InitImage string `json:"initImage,omitempty"`

	// Replicas is the number of nodes of each type in its fixed list, by the type in lower case.
	Replicas map[string]int32 `json:"replicas,omitempty"`

	// Inputs holds a digest of each type's template at the takeover, which its pods are presumed to match.
	Inputs map[string]string `json:"inputs,omitempty"`
}
