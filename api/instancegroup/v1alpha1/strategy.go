package v1alpha1

import (
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Strategy says how and when outdated nodes are replaced.
type Strategy struct {
	// Type is rollingUpdate, the default, crd or managed, in any case.
	Type string `json:"type,omitempty"`

	// RollingUpdate tunes the controller's own replacement.
	RollingUpdate *RollingUpdate `json:"rollingUpdate,omitempty"`

	// CRD hands replacement to another controller.
	CRD *CRDStrategy `json:"crd,omitempty"`

	// MaintenanceWindows are the times when nodes may be replaced. With none, they always may.
	MaintenanceWindows []MaintenanceWindow `json:"maintenanceWindows,omitempty"`
}

// RollingUpdate drains and terminates outdated nodes, a few at a time.
type RollingUpdate struct {
	// MaxUnavailable is how many nodes may be down, as a number or a percentage that is rounded up. It is at least 1.
	MaxUnavailable *intstr.IntOrString `json:"maxUnavailable,omitempty"`

	// MaxSurge is how many replacements are launched before their nodes are drained. Above 0, it applies in place of
	// maxUnavailable.
	MaxSurge *intstr.IntOrString `json:"maxSurge,omitempty"`

	// DrainTimeoutSeconds is how long a node's pods may take to leave. The default is 900.
	DrainTimeoutSeconds *int64 `json:"drainTimeoutSeconds,omitempty"`

	// OnDrainTimeout is Hold, the default, to keep the node and report an error, or Terminate.
	OnDrainTimeout string `json:"onDrainTimeout,omitempty"`
}

// CRDStrategy submits a resource for each change, and follows its status.
type CRDStrategy struct {
	// Spec is a Go template of the resource, which can read .InstanceGroup.
	Spec string `json:"spec,omitempty"`

	// CRDName is the resource's plural, alone or with its group.
	CRDName string `json:"crdName,omitempty"`

	// StatusJSONPath is the dotted path of its result.
	StatusJSONPath string `json:"statusJSONPath,omitempty"`

	// StatusSuccessString is the result that means success, in any case.
	StatusSuccessString string `json:"statusSuccessString,omitempty"`

	// StatusFailureString is the result that means failure, in any case.
	StatusFailureString string `json:"statusFailureString,omitempty"`

	// ConcurrencyPolicy says what to do while an earlier one is active: Forbid, the default, Replace or Allow.
	ConcurrencyPolicy string `json:"concurrencyPolicy,omitempty"`

	// MaxRetries is how often a failed one is submitted again. The default is 3, and -1 means no limit.
	MaxRetries *int `json:"maxRetries,omitempty"`
}

// MaintenanceWindow is a time of the week.
type MaintenanceWindow struct {
	// Days are those on which it opens, such as Sat or Saturday. The default is every day.
	Days []string `json:"days,omitempty"`

	// Start is when it opens, as HH:MM.
	Start string `json:"start"`

	// Duration is how long it stays open, such as 4h30m.
	Duration string `json:"duration"`

	// TimeZone is an IANA name. The default is UTC.
	TimeZone string `json:"timeZone,omitempty"`
}
