package fakeaws

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

var scalingActions = map[string]action{
	"CreateLaunchConfiguration":           (*AWS).createConfiguration,
	"DescribeLaunchConfigurations":        (*AWS).describeConfigurations,
	"DeleteLaunchConfiguration":           (*AWS).deleteConfiguration,
	"CreateAutoScalingGroup":              (*AWS).createGroup,
	"DescribeAutoScalingGroups":           (*AWS).describeGroups,
	"UpdateAutoScalingGroup":              changing((*AWS).updateGroup),
	"DeleteAutoScalingGroup":              onGroup((*AWS).deleteGroup),
	"SetDesiredCapacity":                  changing((*AWS).setDesiredCapacity),
	"DescribeScalingActivities":           onGroup((*AWS).describeActivities),
	"CreateOrUpdateTags":                  changing((*AWS).setTags),
	"DeleteTags":                          changing((*AWS).deleteTags),
	"SuspendProcesses":                    changing(processes.add),
	"ResumeProcesses":                     changing(processes.remove),
	"EnableMetricsCollection":             changing(metrics.add),
	"DisableMetricsCollection":            changing(metrics.remove),
	"PutLifecycleHook":                    changing((*AWS).putHook),
	"DescribeLifecycleHooks":              onGroup((*AWS).describeHooks),
	"DeleteLifecycleHook":                 changing((*AWS).deleteHook),
	"CompleteLifecycleAction":             changing((*AWS).completeAction),
	"PutWarmPool":                         changing((*AWS).putWarmPool),
	"DescribeWarmPool":                    onGroup((*AWS).describeWarmPool),
	"DeleteWarmPool":                      changing((*AWS).deleteWarmPool),
	"EnterStandby":                        changing((*AWS).enterStandby),
	"ExitStandby":                         changing((*AWS).exitStandby),
	"TerminateInstanceInAutoScalingGroup": (*AWS).terminateInstance,
}

func onGroup(act func(*AWS, *Group, form) (markup, *refusal)) action {
	return func(a *AWS, f form) (markup, *refusal) {
		name := cmp.Or(f.text("AutoScalingGroupName"), f.text("Tags.member.1.ResourceId"))
		if a.state.Groups[name] == nil {
			return "", invalid("AutoScalingGroup name not found - AutoScalingGroup '%s' not found", name)
		}
		return act(a, a.state.Groups[name], f)
	}
}

// changing makes an action of a change, which a group on its way out refuses.
func changing(change func(*AWS, *Group, form) *refusal) action {
	return onGroup(func(a *AWS, g *Group, f form) (markup, *refusal) {
		if g.Deleting {
			return "", invalid("AutoScalingGroup %s is pending delete.", g.Name)
		}
		return "", change(a, g, f)
	})
}

func (a *AWS) createGroup(f form) (markup, *refusal) {
	g := &Group{Name: f.text("AutoScalingGroupName"), Tags: map[string]string{}}
	if a.state.Groups[g.Name] != nil {
		return "", bad("AlreadyExists",
			"AutoScalingGroup by this name already exists - A group with the name %s already exists", g.Name)
	}
	if strings.Contains(g.Name, ":") {
		return "", invalid("The name of a group cannot contain a colon.")
	}
	g.reshape(f)
	refused := cmp.Or(checkLength("autoScalingGroupName", g.Name, 255), a.state.takeSource(g, f), a.state.checkShape(g),
		a.state.checkSource(g), a.setTags(g, f))
	for _, hook := range f.list("LifecycleHookSpecificationList.member") {
		refused = cmp.Or(refused, a.putHook(g, hook))
	}
	if refused == nil {
		a.state.Groups[g.Name] = g
	}
	return "", refused
}

func (a *AWS) updateGroup(g *Group, f form) *refusal {
	if g.WarmPool != nil && g.WarmPool.Deleting {
		return bad("ScalingActivityInProgress", "The group cannot be updated while its warm pool is being deleted.")
	}
	updated := *g
	updated.reshape(f)
	refused := cmp.Or(a.state.takeSource(&updated, f), a.state.checkShape(&updated))
	if f.has("LaunchTemplate") || f.has("LaunchConfigurationName") || f.has("MixedInstancesPolicy") {
		refused = cmp.Or(refused, a.state.checkSource(&updated))
	}
	if refused == nil {
		*g = updated
		for _, instance := range g.Instances {
			instance.Weight = g.weightOf(instance.Type)
		}
	}
	return refused
}

func (a *AWS) setDesiredCapacity(g *Group, f form) *refusal {
	desired := f.number("DesiredCapacity")
	if desired < g.Min || desired > g.Max {
		return invalid("New SetDesiredCapacity value %d is outside of the group's sizes, %d to %d.", desired, g.Min, g.Max)
	}
	g.Desired = desired
	a.changed(g)
	return nil
}

func (a *AWS) deleteGroup(g *Group, f form) (markup, *refusal) {
	if !f.isTrue("ForceDelete") && (len(g.Instances) > 0 || g.WarmPool != nil) {
		return "", bad("ResourceInUse", "You cannot delete an AutoScalingGroup while there are instances still in the group.")
	}
	if !g.Deleting {
		g.Deleting, g.gone = true, after(a.options.Delays.Delete)
		g.Min, g.Max, g.Desired = 0, 0, 0
	}
	return "", nil
}

func (*AWS) setTags(g *Group, f form) *refusal {
	tags := maps.Clone(orEmpty(g.Tags))
	maps.Copy(tags, f.tags("Tags.member"))
	if refused := checkTags("ValidationError", f.tags("Tags.member")); refused != nil {
		return refused
	}
	if len(tags) > 50 {
		return bad("LimitExceeded", "A group can have at most 50 tags.")
	}
	g.Tags = tags
	for _, tag := range f.list("Tags.member") {
		if g.Unpropagated = without(g.Unpropagated, tag.text("Key")); !tag.isTrue("PropagateAtLaunch") {
			g.Unpropagated = append(g.Unpropagated, tag.text("Key"))
		}
	}
	return nil
}

func (*AWS) deleteTags(g *Group, f form) *refusal {
	doomed := f.tags("Tags.member")
	if refused := checkTags("ValidationError", doomed); refused != nil {
		return refused
	}
	for key := range doomed {
		delete(g.Tags, key)
	}
	g.Unpropagated = without(g.Unpropagated, keys(doomed)...)
	return nil
}

// switches are a group's processes or its metrics. A request that names none means all.
type switches struct {
	list  string
	known []string
	of    func(*Group) *[]string
}

var (
	processes = switches{"ScalingProcesses.member", strings.Fields(`Launch Terminate AddToLoadBalancer AlarmNotification
		AZRebalance HealthCheck InstanceRefresh ReplaceUnhealthy ScheduledActions`), func(g *Group) *[]string { return &g.Suspended }}
	metrics = switches{"Metrics.member", strings.Fields(`GroupMinSize GroupMaxSize GroupDesiredCapacity
		GroupInServiceInstances GroupPendingInstances GroupStandbyInstances GroupTerminatingInstances GroupTotalInstances
		GroupInServiceCapacity GroupPendingCapacity GroupStandbyCapacity GroupTerminatingCapacity GroupTotalCapacity
		WarmPoolDesiredCapacity WarmPoolWarmedCapacity WarmPoolPendingCapacity WarmPoolTerminatingCapacity WarmPoolTotalCapacity
		WarmPoolMinSize GroupAndWarmPoolDesiredCapacity GroupAndWarmPoolTotalCapacity`), func(g *Group) *[]string { return &g.Metrics }}
)

func (s switches) add(_ *AWS, g *Group, f form) *refusal    { return s.apply(with, g, f) }
func (s switches) remove(_ *AWS, g *Group, f form) *refusal { return s.apply(without, g, f) }

func (s switches) apply(change func([]string, ...string) []string, g *Group, f form) *refusal {
	named := slices.Compact(slices.Sorted(slices.Values(f.texts(s.list))))
	if unknown := without(named, s.known...); len(unknown) > 0 {
		return invalid("%s is not one of %v.", unknown[0], s.known)
	}
	if len(named) == 0 {
		named = s.known
	}
	*s.of(g) = change(*s.of(g), named...)
	return nil
}
