package verdict

import (
	"cmp"
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/layout"
	"github.com/quintet-io/quintet/internal/status"
)

const (
	reasonDestinationReady    = "DestinationReady"
	reasonDestinationNotReady = "DestinationNotReady"
)

// Canaries is how far a Destination's canary files have got.
type Canaries struct {
	Delivery
	Enabled bool
	// SiteErr says why the Destination has no place in a store, and StoreErr why its store is not ready.
	SiteErr, StoreErr error
}

// Destination reports on a Destination.
func Destination(
	destination *v1alpha1.Destination, canaries Canaries, now metav1.Time,
) status.Report[v1alpha1.DestinationStatus] {
	var report status.Report[v1alpha1.DestinationStatus]
	before := destination.Status.Conditions
	conditions := editor(destination, before, now)
	fail := func(reason string, cause error) {
		conditions.Set(v1alpha1.ConditionReady, false, reason, cause.Error())
		report.Events = announce(before, conditions.List, v1alpha1.ConditionReady, reasonDestinationNotReady, true)
	}
	switch {
	case errors.Is(canaries.SiteErr, layout.ErrNoStore):
		fail("StateStoreNotFound", canaries.SiteErr)
	case canaries.SiteErr != nil:
		fail(reasonDestinationNotReady, canaries.SiteErr)
	case canaries.StoreErr != nil:
		fail("StateStoreNotReady", canaries.StoreErr)
	case canaries.Err != nil:
		fail("StateStoreWriteFailed", canaries.Err)
		report.Patience = patience // A store that has just recovered is about to be tried again.
	case canaries.Written:
		reason, message := reasonDestinationReady, "The store is ready"
		if canaries.Enabled {
			reason, message = "TestDocumentsWritten", "The canary files are in the store"
		}
		if canaries.MoveErr != nil {
			message += ", but " + canaries.MoveErr.Error()
		} else if canaries.Moving {
			report.Patience = patience
		}
		conditions.Set(v1alpha1.ConditionReady, true, reason, message)
		report.Events = announce(before, conditions.List, v1alpha1.ConditionReady, reasonDestinationReady, false)
	case cmp.Or(current(destination, before, v1alpha1.ConditionReady), inherited(before, v1alpha1.ConditionReady)) != nil:
		// What was found before a restart stands until the store has answered.
		return status.Report[v1alpha1.DestinationStatus]{Status: destination.Status}
	default:
		conditions.Set(v1alpha1.ConditionReady, false, reasonDestinationNotReady, "Waiting for the store to answer")
		report.Patience = patience
	}
	report.Status = v1alpha1.DestinationStatus{Conditions: conditions.List, Locations: canaries.Record.Locations}
	return report
}

// DeletedDestination reports on a Destination that is being emptied, and what that waits for.
func DeletedDestination(
	destination *v1alpha1.Destination, cause error, now metav1.Time,
) status.Report[v1alpha1.DestinationStatus] {
	conditions := editor(destination, destination.Status.Conditions, now)
	conditions.Set(v1alpha1.ConditionReady, false, reasonDestinationNotReady,
		"Deletion is waiting, unless spec.cleanup is set to none: "+cause.Error())
	return status.Report[v1alpha1.DestinationStatus]{
		Status:   v1alpha1.DestinationStatus{Conditions: conditions.List, Locations: destination.Status.Locations},
		Events:   announce(destination.Status.Conditions, conditions.List, v1alpha1.ConditionReady, reasonDestinationNotReady, true),
		Patience: patience,
	}
}
