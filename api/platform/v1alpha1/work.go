package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Work holds the files of one pipeline run, or of one list of dependencies.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:categories=kratix
// +kubebuilder:printcolumn:name=STATUS,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type Work struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is what is asked for.
	// +optional
	Spec WorkSpec `json:"spec,omitzero"`

	// Status is what the controller last saw.
	// +optional
	Status WorkStatus `json:"status,omitzero"`
}

// WorkList is a list of them.
//
// +kubebuilder:object:root=true
type WorkList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []Work `json:"items"`
}

// WorkSpec holds files, in groups.
type WorkSpec struct {
	// PromiseName is the Promise that they come from.
	PromiseName string `json:"promiseName,omitempty"`

	// ResourceName is the request that they come from. With it each group goes to one Destination, and without it to
	// every eligible one.
	ResourceName string `json:"resourceName,omitempty"`

	// LastExecutionTimestamp is when the pipeline last ran.
	// +kubebuilder:validation:Format=date-time
	LastExecutionTimestamp string `json:"lastExecutionTimestamp,omitempty"`

	// WorkloadGroups are scheduled independently of one another.
	WorkloadGroups []WorkloadGroup `json:"workloadGroups,omitempty"`
}

// WorkloadGroup holds files that go to a Destination together.
type WorkloadGroup struct {
	// ID is the MD5 of the directory, in hex. It has at least five characters.
	ID string `json:"id,omitempty"`

	// Directory is a top-level directory of the pipeline's output, or . for the rest.
	Directory string `json:"directory,omitempty"`

	// Workloads are the files.
	Workloads []Workload `json:"workloads,omitempty"`

	// DestinationSelectors must all match a Destination.
	DestinationSelectors []SourcedSelector `json:"destinationSelectors,omitempty"`
}

// Workload is one file.
type Workload struct {
	// Filepath is relative to the pipeline's output.
	Filepath string `json:"filepath,omitempty"`

	// Content is the file, compressed with gzip and then encoded as base64.
	Content string `json:"content,omitempty"`
}

// SourcedSelector is a selector, and where it comes from.
type SourcedSelector struct {
	Selector `json:",inline"`

	// Source settles a conflict on a key: promise beats promise-workflow, which beats resource-workflow.
	Source SelectorSource `json:"source,omitempty"`
}

// SelectorSource says where a selector comes from.
type SelectorSource string

// The values of SelectorSource.
const (
	SourcePromise          SelectorSource = "promise"
	SourcePromiseWorkflow  SelectorSource = "promise-workflow"
	SourceResourceWorkflow SelectorSource = "resource-workflow"
)

// WorkStatus is what the controller last saw of a Work.
type WorkStatus struct {
	// Conditions are ScheduleSucceeded, and Ready once every file is in its store.
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// WorkPlacements is the number of groups.
	WorkPlacements int32 `json:"workPlacements,omitempty"`

	// WorkPlacementsCreated is the number of groups that are placed.
	WorkPlacementsCreated int32 `json:"workPlacementsCreated,omitempty"`
}

// WorkPlacement assigns one group of a Work to one Destination. Delete it to have the group scheduled afresh.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:categories=kratix,shortName=wp;wps
// +kubebuilder:printcolumn:name=DESTINATION,type=string,JSONPath=`.spec.targetDestinationName`
// +kubebuilder:printcolumn:name=STATUS,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type WorkPlacement struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is what is asked for.
	// +optional
	Spec WorkPlacementSpec `json:"spec,omitzero"`

	// Status is what the controller last saw.
	// +optional
	Status WorkPlacementStatus `json:"status,omitzero"`
}

// WorkPlacementList is a list of them.
//
// +kubebuilder:object:root=true
type WorkPlacementList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []WorkPlacement `json:"items"`
}

// WorkPlacementSpec is a copy of a group, and its Destination.
type WorkPlacementSpec struct {
	// TargetDestinationName names the Destination.
	TargetDestinationName string `json:"targetDestinationName,omitempty"`

	// ID is the group's.
	ID string `json:"id,omitempty"`

	// PromiseName is the Work's.
	PromiseName string `json:"promiseName,omitempty"`

	// ResourceName is the Work's.
	ResourceName string `json:"resourceName,omitempty"`

	// Generation is the Work's.
	Generation int64 `json:"generation,omitempty"`

	// Workloads are the group's files.
	Workloads []Workload `json:"workloads,omitempty"`
}

// WorkPlacementStatus is what the controller last saw of a placement.
type WorkPlacementStatus struct {
	// Conditions are ScheduleSucceeded, WriteSucceeded and Ready.
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// VersionID is the last commit that changed its files. For a bucket it is opaque, and may be empty.
	VersionID string `json:"versionID,omitempty"`

	// Locations are where its files were written. There is more than one while they are being moved.
	Locations []Location `json:"locations,omitempty"`

	// Part identifies what it last put in an aggregated file, which stays there if later content is bad.
	Part *FilePart `json:"part,omitempty"`
}

// FilePart identifies a run of bytes in a file.
type FilePart struct {
	// Size is its length.
	Size int64 `json:"size"`

	// SHA256 is its digest, in hex.
	SHA256 string `json:"sha256"`
}

// AnnotationRequestNamespace stands for a placement's own namespace in a nested path. It is set when
// the placement is created, so that a path that is in use never moves.
const AnnotationRequestNamespace = "quintet.io/request-namespace"
