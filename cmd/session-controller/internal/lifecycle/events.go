package lifecycle

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/internal/children"
)

// The reasons of the events that explain why a pod is not up.
const (
	eventScheduled          = "Scheduled"
	eventFailedScheduling   = "FailedScheduling"
	eventScaleUp            = "TriggeredScaleUp"
	eventFailedCreate       = "FailedCreate"
	eventProvisioningFailed = "ProvisioningFailed"
)

var setupFailures = []string{"FailedMount", "FailedAttachVolume", "FailedMapVolume", "FailedCreatePodSandBox"}

// ReadsEvent reports whether events with that reason bear on a session's status.
func ReadsEvent(reason string) bool {
	switch reason {
	case eventScheduled, eventFailedScheduling, eventScaleUp, eventFailedCreate, eventProvisioningFailed:
		return true
	default:
		return slices.Contains(setupFailures, reason)
	}
}

// EventTime returns when an event last happened.
func EventTime(event *corev1.Event) time.Time {
	switch {
	case event.Series != nil && event.Series.LastObservedTime.After(event.LastTimestamp.Time):
		return event.Series.LastObservedTime.Time
	case !event.LastTimestamp.IsZero():
		return event.LastTimestamp.Time
	case !event.EventTime.IsZero():
		return event.EventTime.Time
	default:
		return event.FirstTimestamp.Time
	}
}

// newest returns the object's last event with one of those reasons, or nil.
func (s Situation) newest(about client.Object, reasons ...string) *corev1.Event {
	key := children.KeyOf(about)
	events := slices.DeleteFunc(slices.Clone(s.Events), func(event *corev1.Event) bool {
		return event.InvolvedObject.Kind != key.Kind || event.InvolvedObject.Name != key.Name || !slices.Contains(reasons, event.Reason)
	})
	if len(events) == 0 {
		return nil
	}
	return slices.MaxFunc(events, func(a, b *corev1.Event) int {
		return cmp.Or(EventTime(a).Compare(EventTime(b)), cmp.Compare(a.Name, b.Name))
	})
}
