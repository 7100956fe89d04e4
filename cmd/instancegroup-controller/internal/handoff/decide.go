package handoff

import (
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
)

// The reasons of the Ready condition.
const (
	reasonNoCRD         = "CRDNotFound"
	reasonUpgrading     = "WaitingForUpgrade"
	reasonStillOutdated = "StillOutdated"
)

const defaultMaxRetries = 3

// Decide adds to a plan what the strategy does about so many outdated instances. If it returns true, it has set the
// verdict.
func (f Found) Decide(plan *provision.Plan, subject provision.Subject, outdated int) (active bool) {
	due := outdated > 0 && subject.Hold == nil
	if f.fault != nil {
		return f.reportFault(plan, due, subject.Hold != nil)
	}

	if !f.isCurrent(plan.Status.StrategyResourceName) {
		forgetRetries(plan)
	}
	followed := f.followed(plan.Status)
	if followed != nil {
		record(plan, *followed)
		if followed.result == succeeded {
			forgetRetries(plan)
		}
	}
	strategy := subject.Group.Spec.Strategy.CRD
	switch {
	case due && (followed == nil || !f.isCurrent(followed.key.Name)):
		f.start(plan, strategy)
	case followed == nil:
		return false
	case followed.result == running:
		plan.Say(v1alpha1.StateUpgrading, reasonUpgrading, "Waiting for %s to report %s at %s",
			followed, strategy.StatusSuccessString, strategy.StatusJSONPath)
	case !due:
		return false
	case followed.terminating:
		plan.Say(v1alpha1.StateUpgrading, reasonUpgrading, "Waiting for %s to go, to submit it again", followed)
	case followed.result == succeeded:
		plan.Say(v1alpha1.StateError, reasonStillOutdated,
			"Instances are still outdated, though %s succeeded. Replace them, or delete it to have it submitted again", followed)
	default:
		retry(plan, *followed, ptr.Deref(strategy.MaxRetries, defaultMaxRetries))
	}
	return true
}

// reportFault makes an error of the fault only if it stands in the way of an upgrade.
func (f Found) reportFault(plan *provision.Plan, due, held bool) (active bool) {
	switch {
	case due:
		plan.Say(v1alpha1.StateError, f.fault.Reason, "%s", f.fault.Message)
	case !held && plan.Status.CurrentState == v1alpha1.StateUpgrading && f.fault.Reason != reasonNoCRD:
		// The resource was active when it was last seen.
		plan.Say(v1alpha1.StateUpgrading, f.fault.Reason, "%s", f.fault.Message)
	default:
		plan.Notef("%s", f.fault.Message)
		return false
	}
	return true
}

// isCurrent reports whether a resource of that name is for the present launch.
func (f Found) isCurrent(name string) bool { return strings.HasSuffix(name, f.launchID) }

// followed returns the resource that the group's state depends on, if any.
func (f Found) followed(status v1alpha1.InstanceGroupStatus) *resource {
	recorded := func(r resource) bool {
		return r.key.Name == status.StrategyResourceName && r.key.Namespace == status.StrategyResourceNamespace
	}
	for _, matches := range []func(resource) bool{
		func(r resource) bool { return f.isCurrent(r.key.Name) && r.result == running },
		func(r resource) bool { return f.isCurrent(r.key.Name) && recorded(r) },
		func(r resource) bool { return f.isCurrent(r.key.Name) },
		// One for an earlier launch counts while it runs. With no record, as after a restore, any may be the last.
		func(r resource) bool {
			return r.result == running && (recorded(r) || status.StrategyResourceName == "")
		},
	} {
		if i := slices.IndexFunc(f.resources, matches); i >= 0 {
			return &f.resources[i]
		}
	}
	return nil
}

// start submits the present launch's resource, once the concurrency policy lets it.
func (f Found) start(plan *provision.Plan, strategy *v1alpha1.CRDStrategy) {
	earlier := slices.DeleteFunc(slices.Clone(f.resources), func(r resource) bool { return r.result != running })
	if len(earlier) == 0 || strategy.ConcurrencyPolicy == v1alpha1.ConcurrencyAllow {
		step := submit{definition: f.definition, object: f.wanted}
		record(plan, step.resource())
		plan.Add(step)
		plan.Say(v1alpha1.StateUpgrading, reasonUpgrading, "Submitting %s", step.resource())
		return
	}
	if strategy.ConcurrencyPolicy != v1alpha1.ConcurrencyReplace {
		plan.Say(v1alpha1.StateUpgrading, reasonUpgrading, "Waiting for %s, of an earlier change, to end", earlier[0])
		return
	}
	for _, replaced := range earlier {
		if !replaced.terminating {
			plan.Add(withdraw{replaced})
		}
	}
	plan.Say(v1alpha1.StateUpgrading, reasonUpgrading, "Waiting for %s, of an earlier change, to go", earlier[0])
}

// retry deletes a failed resource, which has it submitted again. The failure is counted first, and by its UID only once.
func retry(plan *provision.Plan, failure resource, limit int) {
	if status := &plan.Status; status.StrategyRetriedUID != string(failure.uid) {
		if limit >= 0 && status.StrategyRetryCount >= limit {
			plan.Say(v1alpha1.StateError, provision.ReasonUpgradeFailed,
				"No retry is left for %s, which failed (maxRetries is %d). Remove the cause, and delete it to try again", failure, limit)
			return
		}
		status.StrategyRetryCount++
		status.StrategyRetriedUID, plan.RecordFirst = string(failure.uid), true
	}
	plan.Add(withdraw{failure})
	plan.Say(v1alpha1.StateUpgrading, reasonUpgrading, "Submitting %s again, since it failed", failure)
}

func record(plan *provision.Plan, r resource) {
	plan.Status.StrategyResourceName, plan.Status.StrategyResourceNamespace = r.key.Name, r.key.Namespace
}

func forgetRetries(plan *provision.Plan) {
	plan.Status.StrategyRetryCount, plan.Status.StrategyRetriedUID = 0, ""
}
