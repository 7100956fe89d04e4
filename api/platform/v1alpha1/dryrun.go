package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// DryRun asks for a preview of a request's output. It is not supported in this release, and its status says so.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:categories=kratix
type DryRun struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is what is asked for.
	// +optional
	Spec DryRunSpec `json:"spec,omitzero"`

	// Status is what the controller last saw.
	// +optional
	Status DryRunStatus `json:"status,omitzero"`
}

// DryRunList is a list of them.
//
// +kubebuilder:object:root=true
type DryRunList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []DryRun `json:"items"`
}

// DryRunSpec describes a proposed request.
type DryRunSpec struct {
	// PromiseRef names the Promise.
	PromiseRef PromiseRef `json:"promiseRef"`

	// ResourceRequestRef names the request to compare with.
	ResourceRequestRef RequestRef `json:"resourceRequestRef"`

	// Resource is the proposed spec.
	// +kubebuilder:pruning:PreserveUnknownFields
	Resource runtime.RawExtension `json:"resource"`
}

// RequestRef names a request, which need not exist.
type RequestRef struct {
	// Name is the request's.
	Name string `json:"name"`

	// Namespace defaults to that of the DryRun.
	Namespace string `json:"namespace,omitempty"`
}

// DryRunStatus is what the controller last saw of a preview.
type DryRunStatus struct {
	// Conditions hold Completed.
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// Components lists the previews of the requests that the output holds.
	Components []DryRunComponent `json:"components,omitempty"`
}

// DryRunComponent is the preview of a request to another Promise.
type DryRunComponent struct {
	// DryRun names its DryRun.
	DryRun string `json:"dryRun"`

	// Promise names the Promise.
	Promise string `json:"promise"`

	// Request names the request.
	Request string `json:"request"`

	// Namespace is the request's.
	Namespace string `json:"namespace,omitempty"`

	// Phase is how far it has come.
	Phase string `json:"phase"`

	// Message says why it failed.
	Message string `json:"message,omitempty"`
}
