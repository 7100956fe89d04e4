package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Promise publishes an API, with the pipelines that serve it and the manifests that it depends on.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster,categories=kratix
// +kubebuilder:printcolumn:name=Status,type=string,JSONPath=`.status.status`
// +kubebuilder:printcolumn:name=Kind,type=string,JSONPath=`.status.kind`
// +kubebuilder:printcolumn:name="API Version",type=string,JSONPath=`.status.apiVersion`
// +kubebuilder:printcolumn:name=Version,type=string,JSONPath=`.status.version`
// +kubebuilder:printcolumn:name=Message,type=string,JSONPath=`.status.message`
type Promise struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is what is asked for.
	// +optional
	Spec PromiseSpec `json:"spec,omitzero"`

	// Status is what the controller last saw.
	// +optional
	Status PromiseStatus `json:"status,omitzero"`
}

// PromiseList is a list of them.
//
// +kubebuilder:object:root=true
type PromiseList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []Promise `json:"items"`
}

// PromiseSpec describes a Promise. Each part is optional.
type PromiseSpec struct {
	// API is a namespaced CustomResourceDefinition, whose objects are the Promise's requests.
	// +kubebuilder:pruning:PreserveUnknownFields
	API *runtime.RawExtension `json:"api,omitempty"`

	// Dependencies are manifests to deliver to every Destination that the selectors match.
	Dependencies []runtime.RawExtension `json:"dependencies,omitempty"`

	// DestinationSelectors must all match a Destination. On a key that several name, the earliest wins.
	DestinationSelectors []Selector `json:"destinationSelectors,omitempty"`

	// RequiredPromises must be available before any request is served. They are not installed for you.
	RequiredPromises []RequiredPromise `json:"requiredPromises,omitempty"`

	// Workflows are the pipelines of the Promise and of its requests.
	// +optional
	Workflows Workflows `json:"workflows"`
}

// Selector picks Destinations by their labels.
type Selector struct {
	// MatchLabels must all be on the Destination.
	MatchLabels map[string]string `json:"matchLabels,omitempty"`

	// MatchExpressions must all hold too.
	MatchExpressions []metav1.LabelSelectorRequirement `json:"matchExpressions,omitempty"`
}

// RequiredPromise names another Promise.
type RequiredPromise struct {
	// Name is the Promise's.
	Name string `json:"name,omitempty"`

	// Version must be that of one of its revisions, if it is set.
	Version string `json:"version,omitempty"`
}

// Workflows lists the pipelines.
type Workflows struct {
	// Config applies to all of them.
	// +optional
	Config WorkflowConfig `json:"config"`

	// Promise runs for the Promise itself.
	// +optional
	Promise WorkflowPair `json:"promise"`

	// Resource runs for each request.
	// +optional
	Resource WorkflowPair `json:"resource"`
}

// WorkflowConfig holds settings of a Promise's workflows.
type WorkflowConfig struct {
	// PipelineNamespace holds all Jobs and Works, and must exist. By default a request's are in its own namespace, and
	// the Promise's in the system namespace.
	PipelineNamespace string `json:"pipelineNamespace,omitempty"`

	// ReconciliationInterval is the time between repeated runs, such as 30m. It is at least 1m.
	ReconciliationInterval string `json:"reconciliationInterval,omitempty"`
}

// WorkflowPair holds lists of objects of kind Pipeline, which run in order.
type WorkflowPair struct {
	// Configure runs when the object is created or changed.
	// +kubebuilder:pruning:PreserveUnknownFields
	Configure []runtime.RawExtension `json:"configure,omitempty"`

	// Delete runs before the object's files are removed.
	// +kubebuilder:pruning:PreserveUnknownFields
	Delete []runtime.RawExtension `json:"delete,omitempty"`
}

// PromiseStatus is what the controller last saw of a Promise.
type PromiseStatus struct {
	PromiseSummary `json:",inline"`

	WorkflowSummary `json:",inline"`

	// Kratix repeats the summary, and holds the workflow's progress.
	// +optional
	Kratix PromiseDetails `json:"kratix,omitzero"`

	// RequiredPromises gives the state of each requirement.
	RequiredPromises []RequiredPromiseStatus `json:"requiredPromises,omitempty"`

	// RequiredBy lists the Promises that require this one.
	RequiredBy []Dependant `json:"requiredBy,omitempty"`
}

// PromiseSummary says what a Promise serves.
type PromiseSummary struct {
	// Status is Available or Unavailable.
	Status string `json:"status,omitempty"`

	// Kind is that of the requests.
	Kind string `json:"kind,omitempty"`

	// APIVersion is that of the requests.
	APIVersion string `json:"apiVersion,omitempty"`

	// Version is the label kratix.io/promise-version, or not-set.
	Version string `json:"version,omitempty"`

	// LastAvailableTime is when the Promise last became available.
	LastAvailableTime *metav1.Time `json:"lastAvailableTime,omitempty"`
}

// PromiseDetails is the part of a Promise's status that pipelines leave alone.
type PromiseDetails struct {
	PromiseSummary `json:",inline"`

	// Workflows is the progress of the Promise's own pipelines.
	// +optional
	Workflows WorkflowProgress `json:"workflows,omitzero"`

	// RequestEpoch goes up each time that all requests are to run again.
	RequestEpoch int64 `json:"requestEpoch,omitempty"`
}

// RequiredPromiseStatus is the state of a requirement.
type RequiredPromiseStatus struct {
	RequiredPromise `json:",inline"`

	// State says whether it is met.
	State string `json:"state,omitempty"`
}

// Dependant is a Promise that requires another.
type Dependant struct {
	// Promise is its name and version.
	// +optional
	Promise RequiredPromise `json:"promise,omitzero"`

	// RequiredVersion is the version that it asks for.
	RequiredVersion string `json:"requiredVersion,omitempty"`
}
