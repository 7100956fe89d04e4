package scaling

import (
	"fmt"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/roll"
)

const reasonNoAccess = "NoNodeAccess"

// decision is one plan in the making.
type decision struct {
	*findings
	subject provision.Subject
	config  *v1alpha1.Configuration
	plan    provision.Plan

	intent intent
	// lifecycleLabel is the one that new nodes get, which adopted user data may have wrong.
	lifecycleLabel string
	// accessProblem is why new nodes could not join, or "".
	accessProblem string
}

// Decide implements provision.Findings.
func (f *findings) Decide(subject provision.Subject) provision.Plan {
	d := &decision{findings: f, subject: subject, config: subject.Group.Spec.EKS.Configuration, plan: provision.NewPlan(subject)}
	d.decide()
	return d.plan
}

// decide goes from what everything needs to what needs everything, and stops where AWS is not yet as it should be.
func (d *decision) decide() {
	plan := &d.plan
	if d.group == nil || d.group.Deleting {
		plan.Nodes = &provision.Finding{Reason: roll.ReasonNodesNotReady, Message: "There is no Auto Scaling group"}
	}
	if d.group != nil && d.group.Deleting {
		plan.Say(v1alpha1.StateModifying, provision.ReasonWaiting, "%s is being deleted, and will be made again", d.group.Name)
		return
	}
	d.describe(&plan.Status)
	if d.group != nil {
		plan.Nodes = new(d.fleet.Readiness())
		for _, member := range d.fleet.Members {
			plan.Instances = append(plan.Instances, member.ID)
		}
		roll.Settle(plan, d.fleet, func(roll.Member) bool { return d.hold() == nil && d.rollsItself() })
	}

	if d.intent = d.intend(d.market()); d.intent.err != nil && d.group == nil {
		d.refuseUserData()
		return
	}
	plan.Claim(d.subject)
	d.accessProblem = d.admit()
	if steps := d.keepRole(); len(steps) > 0 {
		plan.Add(steps...)
		return
	}

	keep := d.keepConfiguration
	if d.templated {
		keep = d.keepTemplate
	}
	source, settled := keep()
	switch {
	case !settled:
		if len(d.fleet.Members) > 0 && d.intent.err == nil {
			plan.UpToDate = d.outdatedFinding(len(d.fleet.Members))
		}
	case d.group == nil && d.accessProblem != "":
		plan.Say(v1alpha1.StateError, reasonNoAccess, "%s", d.accessProblem)
	case d.group == nil:
		name := d.owner.Base()
		plan.Add(cloud.CreateScalingGroup{Name: name, Shape: d.shape(source), Tags: d.wantedTags(name), Hooks: d.wantedHooks()})
	default:
		d.keepGroup(source)
	}
}

// describe copies what AWS holds into a status.
func (f *findings) describe(status *v1alpha1.InstanceGroupStatus) {
	if group := f.group; group != nil {
		status.ActiveScalingGroupName, status.CurrentMin, status.CurrentMax = group.Name, int(group.Min), int(group.Max)
	}
	if latest := f.launches.template; latest != nil {
		status.ActiveLaunchTemplateName, status.LatestTemplateVersion = latest.TemplateName, fmt.Sprint(latest.Number)
		status.ActiveLaunchConfigurationName, status.Launch.Made = "", ""
	} else if !f.templated {
		status.ActiveLaunchTemplateName, status.LatestTemplateVersion = "", ""
		if f.launches.attached != nil && f.launches.recorded == nil && status.Launch.Made == "" {
			status.ActiveLaunchConfigurationName = f.group.Source.Configuration
		}
	}
}

// keepGroup is for a group whose launch settings exist.
func (d *decision) keepGroup(source cloud.Source) {
	u := d.assess(source)
	if d.removeWarmPool(u) {
		return
	}
	if shape := d.shape(source); !sameShape(shape, d.group.Shape) {
		d.plan.Add(cloud.UpdateScalingGroup{Name: d.group.Name, Shape: shape})
	}
	d.keepTags()
	d.keepMetrics()
	d.keepHooks()
	d.keepWarmPool()
	d.upgrade(u)
}
