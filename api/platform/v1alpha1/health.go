package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// HealthRecord is an outside report on a request, which shows it in status.healthStatus.
//
// +kubebuilder:object:root=true
// +kubebuilder:printcolumn:name=Status,type=string,JSONPath=`.data.state`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
type HealthRecord struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Data is the report.
	// +optional
	Data HealthData `json:"data,omitzero"`
}

// HealthRecordList is a list of them.
//
// +kubebuilder:object:root=true
type HealthRecordList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []HealthRecord `json:"items"`
}

// HealthData is one report.
type HealthData struct {
	// PromiseRef names the request's Promise.
	PromiseRef PromiseRef `json:"promiseRef"`

	// ResourceRef names the request.
	// +optional
	ResourceRef ResourceRef `json:"resourceRef,omitzero"`

	// State is the verdict.
	// +kubebuilder:default=unknown
	State HealthState `json:"state"`

	// LastRun is when it was reached, in Unix seconds.
	LastRun int64 `json:"lastRun,omitempty"`

	// Details is free-form.
	// +kubebuilder:pruning:PreserveUnknownFields
	Details *runtime.RawExtension `json:"details,omitempty"`
}

// HealthState is a verdict on a request.
//
// +kubebuilder:validation:Enum=unknown;ready;unhealthy;healthy;degraded
type HealthState string

// The values of HealthState.
const (
	HealthUnknown   HealthState = "unknown"
	HealthReady     HealthState = "ready"
	HealthUnhealthy HealthState = "unhealthy"
	HealthHealthy   HealthState = "healthy"
	HealthDegraded  HealthState = "degraded"
)
