package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// PromiseRevision holds a Promise's spec at one version.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster,categories=kratix
// +kubebuilder:printcolumn:name=Promise,type=string,JSONPath=`.spec.promiseRef.name`
// +kubebuilder:printcolumn:name=Version,type=string,JSONPath=`.spec.version`
// +kubebuilder:printcolumn:name=Latest,type=boolean,JSONPath=`.status.latest`
type PromiseRevision struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is the copy.
	Spec PromiseRevisionSpec `json:"spec"`

	// Status is what the controller last saw.
	// +optional
	Status PromiseRevisionStatus `json:"status,omitzero"`
}

// PromiseRevisionList is a list of them.
//
// +kubebuilder:object:root=true
type PromiseRevisionList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []PromiseRevision `json:"items"`
}

// PromiseRevisionSpec is a Promise at one version.
type PromiseRevisionSpec struct {
	// PromiseRef names the Promise.
	PromiseRef PromiseRef `json:"promiseRef"`

	// PromiseSpec is its spec at that version.
	PromiseSpec PromiseSpec `json:"promiseSpec"`

	// Version is the version.
	Version string `json:"version"`
}

// PromiseRevisionStatus is what the controller last saw of a revision.
type PromiseRevisionStatus struct {
	// Conditions say why a deletion is waiting.
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// Latest marks the revision of the Promise's present version.
	Latest bool `json:"latest,omitempty"`
}

// PromiseRef names a Promise.
type PromiseRef struct {
	// Name is the Promise's.
	Name string `json:"name"`
}

// ResourceRef names a request.
type ResourceRef struct {
	// Name is the request's.
	Name string `json:"name"`

	// Namespace is the request's.
	Namespace string `json:"namespace"`

	// Generation is for information only.
	Generation int64 `json:"generation,omitempty"`
}

// ResourceBinding says which version of its Promise a request follows.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:categories=kratix
// +kubebuilder:printcolumn:name=Resource,type=string,JSONPath=`.spec.resourceRef.name`
// +kubebuilder:printcolumn:name=Promise,type=string,JSONPath=`.spec.promiseRef.name`
// +kubebuilder:printcolumn:name=Desired,type=string,JSONPath=`.spec.version`
// +kubebuilder:printcolumn:name=Applied,type=string,JSONPath=`.status.lastAppliedVersion`
type ResourceBinding struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is what is asked for.
	Spec ResourceBindingSpec `json:"spec"`

	// Status is what the controller last saw.
	// +optional
	Status ResourceBindingStatus `json:"status,omitzero"`
}

// ResourceBindingList is a list of them.
//
// +kubebuilder:object:root=true
type ResourceBindingList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []ResourceBinding `json:"items"`
}

// ResourceBindingSpec ties a request to a version.
type ResourceBindingSpec struct {
	// PromiseRef names the Promise.
	PromiseRef PromiseRef `json:"promiseRef"`

	// ResourceRef names the request.
	ResourceRef ResourceRef `json:"resourceRef"`

	// Version is latest, or the version of a revision.
	Version string `json:"version"`
}

// ResourceBindingStatus is what the controller last saw of a binding.
type ResourceBindingStatus struct {
	// Conditions hold UpgradeSucceeded, once the version has changed or a run has failed.
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// LastAppliedVersion is the version of the last successful run.
	LastAppliedVersion string `json:"lastAppliedVersion,omitempty"`

	// FailedVersion is the version of the last run, if that failed.
	FailedVersion string `json:"failedVersion,omitempty"`
}
