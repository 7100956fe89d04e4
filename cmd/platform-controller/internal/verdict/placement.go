package verdict

import (
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/layout"
	"github.com/quintet-io/quintet/internal/status"
)

// EventFailedRemoval is the reason of the event for files that are still in a store.
const EventFailedRemoval = "FailedDeleteFilesFromRepository"

const (
	reasonPlaced      = "ScheduledToDestination"
	reasonWritten     = "WorkloadsWrittenToStateStore"
	reasonFailedWrite = "WorkloadsFailedWrite"
)

// Delivery is how far an object's files have got. With neither Written nor Err, they are waiting for the store.
type Delivery struct {
	// Home is where they belong.
	Home    v1alpha1.Location
	Written bool
	Err     error
	// Version is the last commit that changed them, if one has since the start.
	Version string
	// Moving says that old copies are yet to be removed, and MoveErr why that failed.
	Moving  bool
	MoveErr error
	Record  layout.Record
}

// IsInherited reports whether Kratix has handled a placement, and we have not yet.
func IsInherited(placement *v1alpha1.WorkPlacement) bool {
	return inherited(placement.Status.Conditions, v1alpha1.ConditionReady) != nil
}

// Placement reports on a placement whose Destination exists.
func Placement(
	placement *v1alpha1.WorkPlacement, delivery Delivery, now metav1.Time,
) status.Report[v1alpha1.WorkPlacementStatus] {
	report := status.Report[v1alpha1.WorkPlacementStatus]{Status: placement.Status}
	before := placement.Status.Conditions
	conditions := editor(placement, before, now)
	misplaced := placement.Labels[v1alpha1.LabelMisplaced] == "true"
	if misplaced {
		conditions.Set(v1alpha1.ConditionScheduleSucceeded, false, reasonMismatch, fmt.Sprintf(
			"Destination %q no longer matches; delete this WorkPlacement to move its files", placement.Spec.TargetDestinationName))
		report.Events = announce(before, conditions.List, v1alpha1.ConditionScheduleSucceeded, reasonMismatch, true)
	} else {
		conditions.Set(v1alpha1.ConditionScheduleSucceeded, true, reasonPlaced, "The Destination matches")
	}

	note := func(event string, warning bool) {
		report.Events = append(report.Events, announce(before, conditions.List, v1alpha1.ConditionWriteSucceeded, event, warning)...)
	}
	switch {
	case delivery.Err != nil:
		conditions.Set(v1alpha1.ConditionWriteSucceeded, false, reasonFailedWrite, delivery.Err.Error())
		note("FailedWriteToDestination", true)
		// A Work that replaces another conflicts with it for a moment.
		if _, isConflict := errors.AsType[*layout.ConflictError](delivery.Err); isConflict {
			report.Patience = patience
		}
	case delivery.MoveErr != nil:
		conditions.Set(v1alpha1.ConditionWriteSucceeded, true, reasonWritten, "The files are written, but "+delivery.MoveErr.Error())
		note(EventFailedRemoval, true)
	case delivery.Written && !delivery.Moving:
		conditions.Set(v1alpha1.ConditionWriteSucceeded, true, reasonWritten, "The files are in the store")
		note(reasonWritten, false)
	case IsInherited(placement):
		return status.Report[v1alpha1.WorkPlacementStatus]{Status: placement.Status}
	default:
		// What was found before a restart stands until the store has answered.
		last := current(placement, before, v1alpha1.ConditionWriteSucceeded)
		if last == nil || (last.Status == metav1.ConditionTrue && !slices.Contains(placement.Status.Locations, delivery.Home)) {
			conditions.Remove(v1alpha1.ConditionWriteSucceeded)
		}
		report.Patience = patience
	}

	switch written := meta.FindStatusCondition(conditions.List, v1alpha1.ConditionWriteSucceeded); {
	case written != nil && written.Status == metav1.ConditionFalse:
		conditions.Set(v1alpha1.ConditionReady, false, reasonFailedWrite, wordFailing)
	case misplaced:
		conditions.Set(v1alpha1.ConditionReady, false, v1alpha1.ReasonMisplaced, wordMisplaced)
	case written == nil:
		conditions.Set(v1alpha1.ConditionReady, false, reasonPlaced, wordPending)
	default:
		conditions.Set(v1alpha1.ConditionReady, true, "WorkloadsWrittenToTargetDestination", wordReady)
	}
	report.Status.Conditions = conditions.List
	report.Status.Locations, report.Status.Part = delivery.Record.Locations, delivery.Record.Part
	if delivery.Version != "" {
		report.Status.VersionID = delivery.Version
	}
	return report
}

// StrandedPlacement reports on a placement whose Destination has gone. Its files are no longer looked after.
func StrandedPlacement(placement *v1alpha1.WorkPlacement, now metav1.Time) status.Report[v1alpha1.WorkPlacementStatus] {
	conditions := editor(placement, placement.Status.Conditions, now)
	conditions.Set(v1alpha1.ConditionScheduleSucceeded, false, reasonMismatch, fmt.Sprintf(
		"Destination %q does not exist; create it, or delete this WorkPlacement", placement.Spec.TargetDestinationName))
	conditions.Set(v1alpha1.ConditionReady, false, v1alpha1.ReasonMisplaced, wordMisplaced)
	conditions.Remove(v1alpha1.ConditionWriteSucceeded)
	return status.Report[v1alpha1.WorkPlacementStatus]{
		Status: v1alpha1.WorkPlacementStatus{Conditions: conditions.List, VersionID: placement.Status.VersionID},
		Events: announce(placement.Status.Conditions, conditions.List, v1alpha1.ConditionScheduleSucceeded, reasonMismatch, true),
	}
}

// UnremovedPlacement reports on a deleted placement whose files could not be removed.
func UnremovedPlacement(
	placement *v1alpha1.WorkPlacement, record layout.Record, cause error, now metav1.Time,
) status.Report[v1alpha1.WorkPlacementStatus] {
	report := status.Report[v1alpha1.WorkPlacementStatus]{Status: placement.Status}
	conditions := editor(placement, placement.Status.Conditions, now)
	conditions.Set(v1alpha1.ConditionWriteSucceeded, false, reasonFailedWrite, cause.Error())
	conditions.Set(v1alpha1.ConditionReady, false, reasonFailedWrite, wordFailing)
	report.Status.Conditions, report.Status.Locations = conditions.List, record.Locations
	report.Events = announce(placement.Status.Conditions, conditions.List,
		v1alpha1.ConditionWriteSucceeded, EventFailedRemoval, true)
	return report
}
