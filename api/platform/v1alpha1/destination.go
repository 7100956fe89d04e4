package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Destination is a place in a state store that files can be scheduled to, by its labels.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster,categories=kratix,shortName=dest;dests
// +kubebuilder:printcolumn:name=StateStoreKind,type=string,JSONPath=`.spec.stateStoreRef.kind`
// +kubebuilder:printcolumn:name=StateStoreName,type=string,JSONPath=`.spec.stateStoreRef.name`
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
type Destination struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is what is asked for.
	// +optional
	Spec DestinationSpec `json:"spec,omitzero"`

	// Status is what the controller last saw.
	// +optional
	Status DestinationStatus `json:"status,omitzero"`
}

// DestinationList is a list of them.
//
// +kubebuilder:object:root=true
type DestinationList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []Destination `json:"items"`
}

// DestinationSpec describes a Destination.
//
// +kubebuilder:validation:XValidation:rule="has(self.stateStoreRef)",message="stateStoreRef is required"
type DestinationSpec struct {
	// Path is below the store's own path, which . stands for. Changing it moves the files.
	// +kubebuilder:validation:XValidation:rule="size(self) > 0",message="path must not be empty; use . for the store's own path"
	Path string `json:"path"`

	// StateStoreRef names the store. Changing it moves the files.
	StateStoreRef *StateStoreRef `json:"stateStoreRef,omitempty"`

	// StrictMatchLabels keeps out groups that have no selector, unless the Destination has no labels.
	StrictMatchLabels bool `json:"strictMatchLabels,omitempty"`

	// Filepath sets the layout of the files.
	// +optional
	// +kubebuilder:default={mode: nestedByMetadata}
	Filepath Filepath `json:"filepath,omitzero"`

	// Cleanup is all to remove the files when the Destination is deleted.
	// +kubebuilder:default=none
	Cleanup CleanupPolicy `json:"cleanup,omitempty"`

	// InitWorkloads controls the two canary files.
	// +optional
	// +kubebuilder:default={}
	InitWorkloads InitWorkloads `json:"initWorkloads,omitzero"`
}

// StateStoreRef names a state store.
type StateStoreRef struct {
	// Kind is the store's.
	// +kubebuilder:validation:Enum=BucketStateStore;GitStateStore
	Kind string `json:"kind"`

	// Name is the store's.
	Name string `json:"name"`
}

// Filepath sets a Destination's layout.
type Filepath struct {
	// Mode cannot be changed.
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="filepath.mode cannot be changed"
	Mode FilepathMode `json:"mode,omitempty"`

	// Filename is the one file of mode aggregatedYAML. The default is aggregated.yaml.
	Filename string `json:"filename,omitempty"`
}

// FilepathMode is a layout of files.
//
// +kubebuilder:validation:Enum=nestedByMetadata;aggregatedYAML;none
type FilepathMode string

// The values of FilepathMode.
const (
	FilepathNested     FilepathMode = "nestedByMetadata"
	FilepathAggregated FilepathMode = "aggregatedYAML"
	FilepathNone       FilepathMode = "none"
)

// CleanupPolicy says what becomes of a deleted Destination's files.
//
// +kubebuilder:validation:Enum=none;all
type CleanupPolicy string

// The values of CleanupPolicy.
const (
	CleanupNone CleanupPolicy = "none"
	CleanupAll  CleanupPolicy = "all"
)

// InitWorkloads controls the canary files, which make the synced directories exist from the start.
type InitWorkloads struct {
	// Enabled is false to remove them.
	// +kubebuilder:default=true
	Enabled *bool `json:"enabled,omitempty"`
}

// DestinationStatus is what the controller last saw of a Destination.
type DestinationStatus struct {
	// Conditions hold Ready.
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// Locations are where its canary files were written. There is more than one while they are being moved.
	Locations []Location `json:"locations,omitempty"`
}

// Location is a place that files were written to.
type Location struct {
	// Store names the state store.
	Store StateStoreRef `json:"store"`

	// StorePath is the path that the store had.
	StorePath string `json:"storePath"`

	// Path is the path that the Destination had.
	Path string `json:"path"`

	// Mode is the Destination's layout.
	Mode FilepathMode `json:"mode"`

	// Entry is a placement's directory, its index or the aggregated file, below the two paths.
	Entry string `json:"entry,omitempty"`
}
