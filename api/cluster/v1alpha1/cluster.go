package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// KubeCluster is a Slurm or PBS cluster whose nodes are pods.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=kc;kcluster
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=State,type=string,JSONPath=`.status.conditions[-1:].type`
type KubeCluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is what is asked for.
	// +optional
	Spec KubeClusterSpec `json:"spec,omitzero"`

	// Status is what the controller last saw.
	// +optional
	Status KubeClusterStatus `json:"status,omitzero"`
}

// KubeClusterList is a list of them.
//
// +kubebuilder:object:root=true
type KubeClusterList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []KubeCluster `json:"items"`
}

// KubeClusterSpec describes a cluster.
type KubeClusterSpec struct {
	// ClusterType is slurm or pbspro.
	ClusterType string `json:"clusterType"`

	// ClusterReplicaSpec holds the replica types, by name. The head is Controller for Slurm and Server for PBS, and
	// the rest are workers.
	ClusterReplicaSpec map[string]ReplicaSpec `json:"clusterReplicaSpec"`

	// MainContainer names the container that runs the batch system. The default is kubenode.
	MainContainer string `json:"mainContainer,omitempty"`

	// RunPolicy says when the cluster runs, fails and goes.
	// +optional
	RunPolicy RunPolicy `json:"runPolicy,omitzero"`

	// Toolkit is false to do without the image that brings the batch system to pods that have none.
	Toolkit *bool `json:"toolkit,omitempty"`

	// Settings are added to slurm.conf, or are attributes of the PBS server. They take effect at once.
	Settings map[string]string `json:"settings,omitempty"`

	// StateVolume keeps the queue when the head is lost or the cluster is suspended.
	StateVolume *StateVolume `json:"stateVolume,omitempty"`
}

// ReplicaSpec describes the pods of one replica type.
type ReplicaSpec struct {
	// Replicas is their number. The default is 1, and the head has 1.
	Replicas *int32 `json:"replicas,omitempty"`

	// Template describes each. An edit replaces the pods, once each is drained.
	Template PodTemplate `json:"template"`

	// RestartPolicy is Always, OnFailure, ExitCode or Never. Without it, pods restart as with Always, and their
	// restarts do not count towards backoffLimit.
	RestartPolicy RestartPolicy `json:"restartPolicy,omitempty"`

	// Partition gives these workers a Slurm partition, or a PBS queue, that is named after their type in lower case.
	Partition *Partition `json:"partition,omitempty"`
}

// RestartPolicy says what follows when a replica ends.
type RestartPolicy string

// The values of RestartPolicy.
const (
	RestartAlways    RestartPolicy = "Always"
	RestartOnFailure RestartPolicy = "OnFailure"
	RestartExitCode  RestartPolicy = "ExitCode"
	RestartNever     RestartPolicy = "Never"
)

// PodTemplate describes a pod.
type PodTemplate struct {
	// Metadata goes on the pod.
	// +optional
	Metadata PodMetadata `json:"metadata,omitzero"`

	// Spec is the pod's. The main container's command is replaced.
	// +optional
	Spec corev1.PodSpec `json:"spec,omitzero"`
}

// PodMetadata holds a pod's labels and annotations.
type PodMetadata struct {
	// Labels yield to the controller's own.
	Labels map[string]string `json:"labels,omitempty"`

	// Annotations yield to the controller's own.
	Annotations map[string]string `json:"annotations,omitempty"`
}

// Partition describes a Slurm partition or a PBS queue.
type Partition struct {
	// Settings are its options or attributes, such as MaxTime.
	Settings map[string]string `json:"settings,omitempty"`
}

// StateVolume says where the head keeps its state. Set either claimName or size.
type StateVolume struct {
	// ClaimName names a PersistentVolumeClaim of yours.
	ClaimName string `json:"claimName,omitempty"`

	// Size has the claim NAME-state made, which is deleted with the cluster. It is a quantity, such as 1Gi.
	Size string `json:"size,omitempty"`

	// StorageClassName is the class of that claim.
	StorageClassName *string `json:"storageClassName,omitempty"`
}
