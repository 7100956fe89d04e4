// Package hosted is what managed node groups and Fargate profiles have in common. EKS runs both, finds both by name
// alone, and takes both through the same statuses.
package hosted

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
)

// EKS's statuses.
const (
	Active       = "ACTIVE"
	Degraded     = "DEGRADED"
	Updating     = "UPDATING"
	CreateFailed = "CREATE_FAILED"
	DeleteFailed = "DELETE_FAILED"
)

// The reasons of the Ready condition.
const (
	reasonCreateFailed = "CreateFailed"
	reasonDeleteFailed = "DeleteFailed"
	reasonDeleted      = "Deleted"
)

// Thing is a node group or a profile.
type Thing struct {
	// Title completes "the ...", as in "node group web".
	Title string
	// Status is empty if it does not exist.
	Status string
	Issues []string
}

// Rivalled is the findings about a thing whose name is another group's, so that it is neither read nor changed.
type Rivalled Thing

// Decide implements provision.Findings.
func (r Rivalled) Decide(subject provision.Subject) provision.Plan {
	plan := provision.NewPlan(subject)
	if subject.Group.DeletionTimestamp != nil {
		plan.Say(v1alpha1.StateDeleted, reasonDeleted, "The %s belongs to the InstanceGroup %s, and stays", r.Title, subject.Rival)
	} else {
		plan.Say(v1alpha1.StateError, provision.ReasonConflict,
			"The %s belongs to the InstanceGroup %s. Make this group again under another name", r.Title, subject.Rival)
	}
	return plan
}

// Settled reports whether the thing can be used and changed. If not, it sets the verdict.
func (t Thing) Settled(plan *provision.Plan) bool {
	switch t.Status {
	case Active, Degraded:
		return true
	case CreateFailed:
		plan.Say(v1alpha1.StateError, reasonCreateFailed,
			"EKS could not create the %s%s. Remove the cause, and delete it in EKS to have it made again", t.Title, Because(t.Issues))
	case DeleteFailed:
		t.sayDeleteFailed(plan)
	default:
		t.sayBusy(plan, v1alpha1.StateModifying)
	}
	return false
}

// Remove plans the thing's deletion, and reports whether it is gone.
func (t Thing) Remove(plan *provision.Plan, deletion cloud.Step) (gone bool) {
	switch t.Status {
	case "":
		plan.Say(v1alpha1.StateDeleted, reasonDeleted, "Nothing of this group is left in EKS")
	case DeleteFailed:
		t.sayDeleteFailed(plan)
	case Active, Degraded, CreateFailed:
		plan.Add(deletion)
		fallthrough
	default:
		t.sayBusy(plan, v1alpha1.StateDeleting)
	}
	return t.Status == ""
}

func (t Thing) sayBusy(plan *provision.Plan, state v1alpha1.State) {
	plan.Say(state, provision.ReasonWaiting, "Waiting for EKS, where the %s is %s", t.Title, t.Status)
}

func (t Thing) sayDeleteFailed(plan *provision.Plan) {
	plan.Say(v1alpha1.StateError, reasonDeleteFailed, "EKS could not delete the %s%s. Remove the cause, and delete it in EKS",
		t.Title, Because(t.Issues))
}

// Because lists EKS's own words in brackets, in a fixed order, to end a sentence.
func Because(issues []string) string {
	if len(issues) == 0 {
		return ""
	}
	return " (" + strings.Join(slices.Sorted(slices.Values(issues)), "; ") + ")"
}

// Differences lists the fields that cannot be changed, and that EKS has otherwise than the spec.
type Differences []string

// Compare adds a field unless it agrees, or the spec leaves it to EKS.
func (d *Differences) Compare(field, wanted, actual string) {
	if wanted != "" && wanted != actual {
		*d = append(*d, fmt.Sprintf("%s (EKS has %q)", field, actual))
	}
}

// CompareSets does so for lists in which order and repeats mean nothing.
func (d *Differences) CompareSets(field string, wanted, actual []string) {
	d.Compare(field, strings.Join(Set(wanted), ", "), strings.Join(Set(actual), ", "))
}

// CompareTags adds the wanted tags that are missing or have another value. Further tags are someone else's.
func (d *Differences) CompareTags(wanted, actual map[string]string) {
	if keys := slices.Sorted(maps.Keys(Lacking(wanted, actual))); len(keys) > 0 {
		*d = append(*d, fmt.Sprintf("tags (%s)", strings.Join(keys, ", ")))
	}
}

func (d *Differences) String() string { return strings.Join(*d, ", ") }

// Set returns the distinct values, sorted.
func Set(values []string) []string { return slices.Compact(slices.Sorted(slices.Values(values))) }

// Lacking returns the wanted pairs that actual does not have.
func Lacking(wanted, actual map[string]string) map[string]string {
	lacking := maps.Clone(wanted)
	maps.DeleteFunc(lacking, func(key, value string) bool {
		have, found := actual[key]
		return found && have == value
	})
	return lacking
}
