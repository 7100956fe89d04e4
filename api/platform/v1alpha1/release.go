package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// PromiseRelease installs a Promise from a URL.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster,categories=kratix
// +kubebuilder:printcolumn:name=Status,type=string,JSONPath=`.status.status`
// +kubebuilder:printcolumn:name=Version,type=string,JSONPath=`.spec.version`
type PromiseRelease struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is what is asked for.
	// +optional
	Spec PromiseReleaseSpec `json:"spec,omitzero"`

	// Status is what the controller last saw.
	// +optional
	Status PromiseReleaseStatus `json:"status,omitzero"`
}

// PromiseReleaseList is a list of them.
//
// +kubebuilder:object:root=true
type PromiseReleaseList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []PromiseRelease `json:"items"`
}

// PromiseReleaseSpec says which Promise to install.
//
// +kubebuilder:validation:XValidation:rule="has(self.sourceRef.url) && size(self.sourceRef.url) > 0",message="sourceRef.url is required"
type PromiseReleaseSpec struct {
	// Version must equal the Promise's version label. If it is empty, it is filled in from that.
	Version string `json:"version,omitempty"`

	// SourceRef says where the Promise is.
	// +kubebuilder:default={type: http}
	SourceRef SourceRef `json:"sourceRef"`
}

// SourceRef says where a Promise is published.
type SourceRef struct {
	// Type is http.
	// +kubebuilder:validation:Enum=http
	Type string `json:"type"`

	// URL yields exactly one YAML or JSON document.
	URL string `json:"url,omitempty"`

	// SecretRef names a Secret whose key authorizationHeader is sent as the Authorization header.
	SecretRef *corev1.SecretReference `json:"secretRef,omitempty"`
}

// PromiseReleaseStatus is what the controller last saw of a release.
type PromiseReleaseStatus struct {
	// Status is Installed or Error installing.
	Status string `json:"status,omitempty"`

	// Conditions hold Installed and Ready.
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// ObservedGeneration is the generation that this status describes.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
}
