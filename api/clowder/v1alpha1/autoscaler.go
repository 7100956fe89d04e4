package v1alpha1

import autoscalingv2 "k8s.io/api/autoscaling/v2"

// AutoScaler describes a KEDA ScaledObject.
type AutoScaler struct {
	// MinReplicaCount is 1 if absent.
	MinReplicaCount *int32 `json:"minReplicaCount,omitempty"`

	// MaxReplicaCount is 10 if absent.
	MaxReplicaCount *int32 `json:"maxReplicaCount,omitempty"`

	// PollingInterval is the seconds between looks at the triggers.
	PollingInterval *int32 `json:"pollingInterval,omitempty"`

	// CooldownPeriod is the seconds of quiet before scaling to zero.
	CooldownPeriod *int32 `json:"cooldownPeriod,omitempty"`

	// Triggers are what to scale on.
	Triggers []ScaleTrigger `json:"triggers,omitempty"`

	// Fallback applies while a trigger cannot be read.
	Fallback *ScaleFallback `json:"fallback,omitempty"`

	// Advanced tunes the scaling.
	Advanced *AdvancedScaling `json:"advanced,omitempty"`

	// ExternalHPA has no effect.
	ExternalHPA bool `json:"externalHPA,omitempty"`
}

// ScaleTrigger is a KEDA trigger.
type ScaleTrigger struct {
	// Type is the scaler, such as `kafka` or `prometheus`.
	Type string `json:"type"`

	// Metadata holds the scaler's settings.
	Metadata map[string]string `json:"metadata"`

	// Name names the trigger in a formula.
	Name string `json:"name,omitempty"`

	// MetricType is the kind of target.
	MetricType autoscalingv2.MetricTargetType `json:"metricType,omitempty"`

	// UseCachedMetrics reads the metric once in each polling interval.
	UseCachedMetrics bool `json:"useCachedMetrics,omitempty"`

	// AuthenticationRef names the scaler's credentials.
	AuthenticationRef *TriggerAuthentication `json:"authenticationRef,omitempty"`
}

// TriggerAuthentication names a KEDA authentication object.
type TriggerAuthentication struct {
	// Name is the object's name.
	Name string `json:"name"`

	// Kind is its kind.
	Kind string `json:"kind,omitempty"`
}

// ScaleFallback applies while a trigger cannot be read.
type ScaleFallback struct {
	// FailureThreshold is how many reads must fail.
	FailureThreshold int32 `json:"failureThreshold"`

	// Replicas is the number to fall back to.
	Replicas int32 `json:"replicas"`

	// Behavior weighs that against the present number.
	// +kubebuilder:default=static
	// +kubebuilder:validation:Enum=static;currentReplicas;currentReplicasIfHigher;currentReplicasIfLower
	Behavior string `json:"behavior,omitempty"`
}

// AdvancedScaling tunes a ScaledObject.
type AdvancedScaling struct {
	// HorizontalPodAutoscalerConfig tunes the autoscaler that KEDA makes.
	HorizontalPodAutoscalerConfig *HPAConfig `json:"horizontalPodAutoscalerConfig,omitempty"`

	// RestoreToOriginalReplicaCount scales back when the ScaledObject is deleted.
	RestoreToOriginalReplicaCount bool `json:"restoreToOriginalReplicaCount,omitempty"`

	// ScalingModifiers combines the triggers.
	// +optional
	ScalingModifiers ScalingModifiers `json:"scalingModifiers,omitzero"`
}

// HPAConfig tunes a HorizontalPodAutoscaler.
type HPAConfig struct {
	// Name is the autoscaler's name.
	Name string `json:"name,omitempty"`

	// Behavior limits how fast it scales.
	Behavior *autoscalingv2.HorizontalPodAutoscalerBehavior `json:"behavior,omitempty"`
}

// ScalingModifiers combines triggers into one metric.
type ScalingModifiers struct {
	// Formula works the metric out.
	Formula string `json:"formula,omitempty"`

	// Target is its wanted value.
	Target string `json:"target,omitempty"`

	// ActivationTarget is the value from which there are any pods.
	ActivationTarget string `json:"activationTarget,omitempty"`

	// MetricType is the kind of target.
	// +kubebuilder:validation:Enum=AverageValue;Value
	MetricType autoscalingv2.MetricTargetType `json:"metricType,omitempty"`
}

// SimpleAutoScaler describes a HorizontalPodAutoscaler.
type SimpleAutoScaler struct {
	// Replicas bounds the number of pods.
	Replicas ReplicaRange `json:"replicas"`

	// CPU is the wanted use of CPU.
	// +optional
	CPU ScaleTarget `json:"cpu,omitzero"`

	// RAM is the wanted use of memory.
	// +optional
	RAM ScaleTarget `json:"ram,omitzero"`
}

// ReplicaRange bounds a number of pods.
type ReplicaRange struct {
	// Min is the least.
	Min int32 `json:"min"`

	// Max is the most.
	Max int32 `json:"max"`
}

// ScaleTarget is the wanted use of a resource, averaged over the pods.
type ScaleTarget struct {
	// ScaleAtUtilization is a percentage of the request.
	ScaleAtUtilization int32 `json:"scaleAtUtilization,omitempty"`

	// ScaleAtValue is a quantity.
	ScaleAtValue string `json:"scaleAtValue,omitempty"`
}
