package v1alpha1

import (
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Culling holds the rules that hibernate and delete a session. A duration that is zero or absent turns its rule
// off. The earliest deadline wins.
type Culling struct {
	// MaxAge hibernates the session this long after it was created or last resumed, whatever it is doing.
	MaxAge Duration `json:"maxAge,omitempty"`

	// MaxStartingDuration hibernates a session that is still `NotReady` this long after `status.startingSince`.
	MaxStartingDuration Duration `json:"maxStartingDuration,omitempty"`

	// MaxFailedDuration hibernates a session that has been `Failed` for this long.
	MaxFailedDuration Duration `json:"maxFailedDuration,omitempty"`

	// MaxIdleDuration hibernates a session that has been idle for this long.
	MaxIdleDuration Duration `json:"maxIdleDuration,omitempty"`

	// MaxHibernatedDuration deletes a session that has been hibernated for this long, and its workspace with it.
	MaxHibernatedDuration Duration `json:"maxHibernatedDuration,omitempty"`

	// MaxHibernatedDurationIfNeverRan is a shorter `maxHibernatedDuration` for a session that has never been
	// `Running`.
	MaxHibernatedDurationIfNeverRan Duration `json:"maxHibernatedDurationIfNeverRan,omitempty"`

	// CPUIdleThreshold is the CPU use of the session's container below which it is idle. Zero means never idle.
	// +kubebuilder:default="300m"
	CPUIdleThreshold *resource.Quantity `json:"cpuIdleThreshold,omitempty"`

	// LastInteraction postpones the idle deadline: it counts from here if this is later than `status.idleSince`.
	LastInteraction *metav1.Time `json:"lastInteraction,omitempty"`

	// IgnoredRequestPaths are request paths that are no sign of a user, such as those that an open tab polls.
	// `*` matches within one segment, and a trailing `/` matches everything below. They are set on the pod's proxy,
	// so a change is an edit to the pod.
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MaxLength=256
	IgnoredRequestPaths []string `json:"ignoredRequestPaths,omitempty"`
}

// Duration is a length of time, such as `90s`, `1h30m`, `2h5min`, `1d` or `2w`.
// It is text, because the API server accepts forms that a Go duration cannot hold.
//
// +kubebuilder:validation:Format=duration
type Duration string
