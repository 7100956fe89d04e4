package verdict

import (
	"cmp"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/schedule"
	"github.com/quintet-io/quintet/internal/status"
)

// The reasons of the events of a group that waits for a Destination.
const (
	EventNoDestination      = "NoMatchingDestination"
	EventWaitingDestination = "WaitingDestination"
)

const reasonScheduled = "AllWorkplacementsScheduled"

// findings are what keeps a Work from being ready, gravest first.
type findings struct {
	failing, refused, unscheduled, misplaced, pending []string
}

// Work reports on a Work whose plan has been carried out. Changed says that this altered a placement.
func Work(work *v1alpha1.Work, plan schedule.Plan, changed bool, now metav1.Time) status.Report[v1alpha1.WorkStatus] {
	var found findings
	var report status.Report[v1alpha1.WorkStatus]
	for _, group := range plan.Groups {
		report.Status.WorkPlacements++
		if found.addGroup(group) {
			report.Status.WorkPlacementsCreated++
		}
	}
	for _, placement := range plan.Obsolete {
		found.addPlacement(placement, true)
	}

	before := work.Status.Conditions
	conditions := editor(work, before, now)
	fail := func(scheduleReason, readyReason, word string, causes []string, event string, warning bool) {
		conditions.Set(v1alpha1.ConditionScheduleSucceeded, false, scheduleReason, strings.Join(causes, "; "))
		conditions.Set(v1alpha1.ConditionReady, false, readyReason, word)
		report.Events = announce(before, conditions.List, v1alpha1.ConditionScheduleSucceeded, event, warning)
	}
	switch {
	case len(found.failing) > 0:
		const reason = v1alpha1.ReasonPlacementsFailing
		fail(reason, reason, wordFailing, found.failing, reason, true)
	case len(found.refused) > 0:
		const reason = "FailedToScheduleWorkloads"
		fail(reason, reason, wordPending, found.refused, reason, true)
	case len(found.unscheduled) > 0:
		const reason = "UnscheduledWorkloads"
		event := EventNoDestination
		if work.Spec.ResourceName == "" {
			event = EventWaitingDestination
		}
		fail(reason, reason, wordPending, found.unscheduled, event, false)
	case len(found.misplaced) > 0:
		fail(reasonMismatch, v1alpha1.ReasonMisplaced, wordMisplaced, found.misplaced, reasonMismatch, true)
	case len(found.pending) > 0:
		// A Work that is being taken over stays as it is while its files are verified.
		taken := inherited(before, v1alpha1.ConditionReady)
		if taken != nil && !changed {
			return status.Report[v1alpha1.WorkStatus]{Status: work.Status}
		}
		conditions.Set(v1alpha1.ConditionScheduleSucceeded, true, reasonScheduled, strings.Join(found.pending, "; "))
		conditions.Set(v1alpha1.ConditionReady, false, "WorkplacementsPending", wordPending)
		// A Ready that readers would believe must be withdrawn at once.
		ready := cmp.Or(current(work, before, v1alpha1.ConditionReady), taken)
		if ready == nil || ready.Status != metav1.ConditionTrue {
			report.Patience = patience
		}
	default:
		conditions.Set(v1alpha1.ConditionScheduleSucceeded, true, reasonScheduled, "Every group is placed and written")
		conditions.Set(v1alpha1.ConditionReady, true, reasonScheduled, wordReady)
		if len(announce(before, conditions.List, v1alpha1.ConditionReady, reasonScheduled, false)) > 0 {
			report.Events = announce(nil, conditions.List, v1alpha1.ConditionScheduleSucceeded, reasonScheduled, false)
		}
	}
	report.Status.Conditions = conditions.List
	return report
}

// DeletedWork reports on a Work that waits for its placements to go.
func DeletedWork(work *v1alpha1.Work, placements []v1alpha1.WorkPlacement, now metav1.Time) status.Report[v1alpha1.WorkStatus] {
	var found findings
	for i := range placements {
		found.addPlacement(&placements[i], true)
	}
	report := status.Report[v1alpha1.WorkStatus]{Status: work.Status}
	conditions := editor(work, work.Status.Conditions, now)
	if len(found.failing) > 0 {
		conditions.Set(v1alpha1.ConditionScheduleSucceeded, false, v1alpha1.ReasonPlacementsFailing, strings.Join(found.failing, "; "))
		conditions.Set(v1alpha1.ConditionReady, false, v1alpha1.ReasonPlacementsFailing, wordFailing)
		report.Events = announce(work.Status.Conditions, conditions.List, v1alpha1.ConditionScheduleSucceeded, "FailedDelete", true)
	} else {
		conditions.Set(v1alpha1.ConditionScheduleSucceeded, true, reasonScheduled, strings.Join(found.pending, "; "))
		conditions.Set(v1alpha1.ConditionReady, false, "WorkplacementsPending", wordPending)
		report.Patience = patience
	}
	report.Status.Conditions = conditions.List
	return report
}

// addGroup reports whether the group is placed.
func (f *findings) addGroup(group schedule.Group) (placed bool) {
	name := fmt.Sprintf("group %.64q", cmp.Or(group.Directory, group.ID))
	switch {
	case group.Err != nil:
		f.refused = append(f.refused, fmt.Sprintf("%s cannot be placed: %v", name, group.Err))
	case len(group.Targets) == 0 && group.Selector == "":
		f.unscheduled = append(f.unscheduled, "no Destination takes "+name+", which has no selector; add one without strictMatchLabels")
	case len(group.Targets) == 0:
		f.unscheduled = append(f.unscheduled,
			fmt.Sprintf("no Destination matches %q for %s; add or label one", group.Selector, name))
	}
	for _, target := range group.Targets {
		if target.Placement == nil {
			continue
		}
		placed = true
		leaving := target.Placement.DeletionTimestamp != nil
		f.addPlacement(target.Placement, leaving)
		if target.Misplaced && !leaving {
			f.misplaced = append(f.misplaced, fmt.Sprintf(
				"Destination %q is gone or no longer matches %s; delete WorkPlacement %q to move it",
				target.Destination, name, target.Placement.Name))
		}
	}
	return placed
}

func (f *findings) addPlacement(placement *v1alpha1.WorkPlacement, leaving bool) {
	written := current(placement, placement.Status.Conditions, v1alpha1.ConditionWriteSucceeded)
	switch {
	case written != nil && written.Status == metav1.ConditionFalse && leaving == (placement.DeletionTimestamp != nil):
		f.failing = append(f.failing, fmt.Sprintf("WorkPlacement %q is failing: %s", placement.Name, written.Message))
	case leaving:
		f.pending = append(f.pending, fmt.Sprintf("waiting for the files of WorkPlacement %q to leave the store", placement.Name))
	case written == nil:
		f.pending = append(f.pending, fmt.Sprintf("waiting for WorkPlacement %q to be written", placement.Name))
	}
}
