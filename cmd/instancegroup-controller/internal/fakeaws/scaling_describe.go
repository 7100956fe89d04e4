package fakeaws

import (
	"slices"
	"strings"
)

// scalingPage writes one page of an Auto Scaling list.
func scalingPage[T any](a *AWS, f form, name string, all []T, most int64, write func(T) markup) (markup, *refusal) {
	cut, next := page(a, all, f.text("NextToken"), f.numberOr("MaxRecords", 50))
	return members(name, cut, write) + optional("NextToken", next), f.checkRange("ValidationError", "MaxRecords", 1, most)
}

func (a *AWS) describeGroups(f form) (markup, *refusal) {
	groups, _ := chosen(a.state.Groups, f.texts("AutoScalingGroupNames.member"))
	for _, filter := range f.list("Filters.member") {
		name, values := filter.text("Name"), filter.texts("Values.member")
		key, isTag := strings.CutPrefix(name, "tag:")
		if !isTag && name != "tag-key" {
			return "", invalid("Filter type %s is not correct.", name)
		}
		groups = slices.DeleteFunc(groups, func(g *Group) bool {
			if value, has := g.Tags[key]; isTag {
				return !has || !slices.Contains(values, value)
			}
			return len(without(values, keys(g.Tags)...)) == len(values)
		})
	}
	return scalingPage(a, f, "AutoScalingGroups", groups, 100, a.groupMarkup)
}

func (a *AWS) groupMarkup(g *Group) markup {
	var status markup
	if g.Deleting {
		status = field("Status", "Delete in progress")
	}
	source := g.Source.markup()
	if g.Mixed != nil {
		source = g.Mixed.markup(g.Source)
	}
	return join(field("AutoScalingGroupName", g.Name), status, source, g.WarmPool.markup(), timestamp("CreatedTime", longAgo),
		field("MinSize", g.Min), field("MaxSize", g.Max), field("DesiredCapacity", g.Desired),
		field("VPCZoneIdentifier", strings.Join(g.Subnets, ",")), members("Instances", g.Instances, a.instanceMarkup),
		members("SuspendedProcesses", g.Suspended, func(name string) markup { return field("ProcessName", name) }),
		members("EnabledMetrics", g.Metrics, func(name string) markup {
			return field("Metric", name) + field("Granularity", "1Minute")
		}),
		members("Tags", keys(g.Tags), func(key string) markup {
			return join(field("ResourceId", g.Name), field("ResourceType", "auto-scaling-group"), field("Key", key),
				field("Value", g.Tags[key]), field("PropagateAtLaunch", !slices.Contains(g.Unpropagated, key)))
		}))
}

func (s Source) markup() markup {
	return optional("LaunchConfigurationName", s.Configuration) + section("LaunchTemplate", s.specification())
}

func (s Source) specification() markup {
	return optional("LaunchTemplateId", s.TemplateID) + optional("LaunchTemplateName", s.Template) + optional("Version", s.Version)
}

func (m *Mixed) markup(source Source) markup {
	return element("MixedInstancesPolicy",
		element("LaunchTemplate", element("LaunchTemplateSpecification", source.specification()),
			members("Overrides", m.Overrides, func(o Override) markup {
				return field("InstanceType", o.Type) + optional("WeightedCapacity", o.Weight)
			})),
		element("InstancesDistribution", field("OnDemandAllocationStrategy", m.OnDemandStrategy),
			field("SpotAllocationStrategy", m.SpotStrategy), field("OnDemandBaseCapacity", m.OnDemandBase),
			field("OnDemandPercentageAboveBaseCapacity", m.OnDemandPercent), optional("SpotInstancePools", m.SpotPools)))
}

func (a *AWS) instanceMarkup(i *Instance) markup {
	health, source := "Healthy", i.Source
	if i.Unhealthy {
		health = "Unhealthy"
	}
	// An instance stops naming a launch configuration that has been deleted.
	if a.state.Configurations[source.Configuration] == nil {
		source.Configuration = ""
	}
	return join(field("InstanceId", i.ID), field("InstanceType", i.Type), field("AvailabilityZone", i.Zone),
		field("LifecycleState", i.State), field("HealthStatus", health), optional("WeightedCapacity", i.Weight), source.markup())
}

func (a *AWS) describeActivities(g *Group, f form) (markup, *refusal) {
	activities := slices.Clone(g.Activities)
	slices.Reverse(activities)
	return scalingPage(a, f, "Activities", activities, 100, func(activity Activity) markup {
		status := "Successful"
		if activity.Failure != "" {
			status = "Failed"
		}
		return join(field("ActivityId", activity.ID), field("AutoScalingGroupName", g.Name), field("StatusCode", status),
			field("Description", activity.Description), optional("StatusMessage", activity.Failure),
			timestamp("StartTime", activity.Started))
	})
}
