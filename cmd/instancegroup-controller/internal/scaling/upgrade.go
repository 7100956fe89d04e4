package scaling

import (
	"fmt"
	"slices"
	"strings"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/roll"
)

// upgrade is what needs replacing.
type upgrade struct {
	fleet roll.Fleet
	// serving and warm count the outdated instances.
	serving, warm int
}

func (d *decision) assess(source cloud.Source) upgrade {
	outdated := d.outdates(source)
	u := upgrade{fleet: d.fleet.Judge(outdated)}
	u.serving = u.fleet.Outdated()
	if d.warmPool != nil {
		for _, instance := range d.warmPool.Instances {
			if !roll.Leaving(instance) && outdated(instance) {
				u.warm++
			}
		}
	}
	status := &d.plan.Status
	if status.OutdatedNodes = u.serving + u.warm; status.OutdatedNodes == 0 {
		status.Drift = nil
		d.plan.UpToDate = &provision.Finding{Holds: true, Reason: "UpToDate", Message: "Every instance has the current launch settings"}
	} else {
		d.plan.UpToDate = d.outdatedFinding(status.OutdatedNodes)
	}
	return u
}

func (d *decision) outdatedFinding(count int) *provision.Finding {
	message := fmt.Sprintf("%d instances are outdated", count)
	if count == 1 {
		message = "1 instance is outdated"
	}
	if drift := d.plan.Status.Drift; len(drift) > 0 {
		message += " by a change of " + strings.Join(drift, ", ")
	}
	return &provision.Finding{Reason: "Outdated", Message: message}
}

func (d *decision) rollsItself() bool {
	return d.subject.Group.Spec.Strategy.Type == v1alpha1.StrategyRollingUpdate
}

// hold returns why no node may be replaced now, or nil.
func (d *decision) hold() *provision.Hold {
	if d.subject.Hold != nil || !d.rollsItself() {
		return d.subject.Hold
	}
	for _, process := range []string{"Launch", "Terminate"} {
		if slices.Contains(d.config.SuspendProcesses, process) {
			return &provision.Hold{
				Reason: "ProcessSuspended", Message: "none can be replaced while suspendProcesses includes " + process,
			}
		}
	}
	return nil
}

// upgrade replaces outdated nodes once all else is as it should be, and gives the verdict.
func (d *decision) upgrade(u upgrade) {
	plan, status, hold := &d.plan, &d.plan.Status, d.hold()
	if hold == nil && d.rollsItself() {
		roll.Settle(plan, u.fleet, func(m roll.Member) bool { return m.Outdated })
	}
	d.retireFormerRoles()
	// A roll lasts until the last replacement is ready, or until a hold has undone its drains.
	switch {
	case status.Roll == nil && hold == nil && u.serving > 0:
		status.Roll = &v1alpha1.Roll{}
	case status.Roll == nil || len(status.Roll.Draining) > 0:
	case hold != nil || u.serving == 0 && plan.Nodes.Holds && len(plan.Steps) == 0:
		status.Roll = nil
	}
	d.keepProcesses(status.Roll != nil)
	if len(plan.Steps) > 0 {
		if status.Roll != nil && hold == nil {
			plan.Say(
				v1alpha1.StateUpgrading,
				provision.ReasonWaiting,
				"Nodes are replaced once AWS is as the spec says; next, %s",
				plan.Steps[0],
			)
		}
		return
	}

	switch {
	case d.accessProblem != "":
		plan.Say(v1alpha1.StateError, reasonNoAccess, "%s", d.accessProblem)
	case !d.rollsItself() && d.handoff.Decide(plan, d.subject, u.serving):
	case hold != nil && status.OutdatedNodes > 0:
		plan.Say(v1alpha1.StateLocked, hold.Reason, "%s, and %s", plan.UpToDate.Message, hold.Message)
		plan.Deadline = hold.Until
	case status.Roll != nil && d.rollsItself():
		roll.Advance(plan, d.subject, u.fleet)
	case !plan.Nodes.Holds:
		plan.Say(v1alpha1.StateModifying, plan.Nodes.Reason, "%s", plan.Nodes.Message)
	default:
		plan.Say(v1alpha1.StateReady, provision.ReasonReady, "%s is as the spec says, and its nodes are ready", d.group.Name)
	}
	d.prune()
}
