package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// InstanceGroup is a group of an EKS cluster's nodes.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=ig
// +kubebuilder:printcolumn:name=State,type=string,JSONPath=`.status.currentState`
// +kubebuilder:printcolumn:name=Min,type=integer,JSONPath=`.status.currentMin`
// +kubebuilder:printcolumn:name=Max,type=integer,JSONPath=`.status.currentMax`
// +kubebuilder:printcolumn:name="Group Name",type=string,JSONPath=`.status.activeScalingGroupName`
// +kubebuilder:printcolumn:name=Provisioner,type=string,JSONPath=`.status.provisioner`
// +kubebuilder:printcolumn:name=Strategy,type=string,JSONPath=`.status.strategy`
// +kubebuilder:printcolumn:name=Lifecycle,type=string,JSONPath=`.status.lifecycle`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
type InstanceGroup struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is what is asked for.
	Spec InstanceGroupSpec `json:"spec"`

	// Status is what the controller last saw.
	// +optional
	Status InstanceGroupStatus `json:"status,omitzero"`
}

// InstanceGroupList is a list of them.
//
// +kubebuilder:object:root=true
type InstanceGroupList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []InstanceGroup `json:"items"`
}

// InstanceGroupSpec describes a group. The platform's defaults may supply any field, so the controller checks it, and
// the schema does not.
type InstanceGroupSpec struct {
	// Provisioner is eks, eks-managed or eks-fargate, in any case. The block of that name holds its settings.
	Provisioner string `json:"provisioner,omitempty"`

	// EKS describes an Auto Scaling group of the controller's own.
	EKS *EKSSpec `json:"eks,omitempty"`

	// Managed describes an EKS managed node group.
	Managed *ManagedSpec `json:"eks-managed,omitempty"`

	// Fargate describes a Fargate profile.
	Fargate *FargateSpec `json:"eks-fargate,omitempty"`

	// Strategy says how and when outdated nodes are replaced.
	// +optional
	Strategy Strategy `json:"strategy,omitzero"`
}
