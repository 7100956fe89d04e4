package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Pipeline is one entry of a workflow, and runs as one Job. It exists only inside a Promise.
type Pipeline struct {
	metav1.TypeMeta `json:",inline"`

	// Metadata gives its name, and labels and annotations for its pod. A namespace is ignored.
	// +optional
	Metadata metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec describes the pod.
	// +optional
	Spec PipelineSpec `json:"spec,omitzero"`
}

// PipelineSpec describes a pipeline's pod and its rights.
type PipelineSpec struct {
	// Containers run one after another.
	Containers []PipelineContainer `json:"containers,omitempty"`

	// Volumes are added to the shared ones.
	Volumes []corev1.Volume `json:"volumes,omitempty"`

	// ImagePullSecrets are the pod's.
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty"`

	// NodeSelector is the pod's.
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`

	// Tolerations are the pod's.
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`

	// Affinity is the pod's.
	Affinity *corev1.Affinity `json:"affinity,omitempty"`

	// PriorityClassName is the pod's.
	PriorityClassName string `json:"priorityClassName,omitempty"`

	// SecurityContext is the pod's.
	SecurityContext *corev1.PodSecurityContext `json:"securityContext,omitempty"`

	// RestartPolicy is OnFailure, the default, or Never.
	RestartPolicy corev1.RestartPolicy `json:"restartPolicy,omitempty"`

	// JobOptions bounds the Job.
	// +optional
	JobOptions JobOptions `json:"jobOptions,omitzero"`

	// RBAC gives the pod its identity and rights.
	// +optional
	RBAC PipelineRBAC `json:"rbac,omitzero"`
}

// PipelineContainer is one step of a pipeline. Its fields mean what they do in a pod.
type PipelineContainer struct {
	// Name is the container's.
	Name string `json:"name,omitempty"`

	// Image is the container's.
	Image string `json:"image,omitempty"`

	// Command replaces the image's entrypoint.
	Command []string `json:"command,omitempty"`

	// Args follow the command.
	Args []string `json:"args,omitempty"`

	// Env follows the KRATIX_ variables, and can refer to them.
	Env []corev1.EnvVar `json:"env,omitempty"`

	// EnvFrom adds variables.
	EnvFrom []corev1.EnvFromSource `json:"envFrom,omitempty"`

	// VolumeMounts are added to those under /kratix.
	VolumeMounts []corev1.VolumeMount `json:"volumeMounts,omitempty"`

	// ImagePullPolicy replaces the configured default.
	ImagePullPolicy corev1.PullPolicy `json:"imagePullPolicy,omitempty"`

	// SecurityContext replaces the configured default.
	SecurityContext *corev1.SecurityContext `json:"securityContext,omitempty"`

	// Resources replaces the configured default.
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`
}

// JobOptions bounds a pipeline's Job.
type JobOptions struct {
	// BackoffLimit is the number of retries.
	BackoffLimit *int32 `json:"backoffLimit,omitempty"`

	// ActiveDeadlineSeconds ends the Job as failed once it has run for so long.
	ActiveDeadlineSeconds *int64 `json:"activeDeadlineSeconds,omitempty"`
}

// PipelineRBAC gives a pipeline its identity and rights.
type PipelineRBAC struct {
	// ServiceAccount replaces the default, PROMISE-TYPE-ACTION-PIPELINE. It is created if it is missing.
	ServiceAccount string `json:"serviceAccount,omitempty"`

	// Permissions are granted on top of the default rights.
	Permissions []Permission `json:"permissions,omitempty"`
}

// Permission is an RBAC rule, and where it applies.
type Permission struct {
	rbacv1.PolicyRule `json:",inline"`

	// ResourceNamespace is a namespace, or * for all. The default is the pipeline's.
	ResourceNamespace string `json:"resourceNamespace,omitempty"`
}
