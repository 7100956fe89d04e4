package fakeaws

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// reshape takes the sizes and subnets that a request has. New limits move the desired capacity.
func (g *Group) reshape(f form) {
	g.Min, g.Max = f.numberOr("MinSize", g.Min), f.numberOr("MaxSize", g.Max)
	g.Desired = f.numberOr("DesiredCapacity", min(max(g.Desired, g.Min), g.Max))
	if f.has("VPCZoneIdentifier") {
		g.Subnets = strings.FieldsFunc(f.text("VPCZoneIdentifier"), func(r rune) bool { return r == ',' || r == ' ' })
	}
}

func (s *State) checkShape(g *Group) *refusal {
	switch {
	case g.Min < 0 || g.Min > g.Max:
		return invalid("Max bound, %d, must be greater than or equal to min bound, %d", g.Max, g.Min)
	case g.Desired < g.Min || g.Desired > g.Max:
		return invalid("Desired capacity:%d must be between the specified min size:%d and max size:%d", g.Desired, g.Min, g.Max)
	case len(g.Subnets) == 0:
		return invalid("At least one Availability Zone or VPC Subnet is required.")
	}
	if _, unknown := chosen(s.Subnets, g.Subnets); unknown != "" {
		return invalid("The subnet ID '%s' does not exist", unknown)
	}
	return nil
}

// takeSource takes the launch source that a request has, if any, in place of the group's.
func (s *State) takeSource(g *Group, f form) *refusal {
	given := slices.DeleteFunc([]string{"LaunchConfigurationName", "LaunchTemplate", "MixedInstancesPolicy"},
		func(name string) bool { return !f.has(name) })
	switch {
	case len(given) > 1:
		return invalid("Valid requests must contain either LaunchTemplate, LaunchConfigurationName or MixedInstancesPolicy.")
	case len(given) == 0:
		return nil
	case f.has("LaunchConfigurationName"):
		g.Source, g.Mixed = Source{Configuration: f.text("LaunchConfigurationName")}, nil
		return nil
	case f.has("LaunchTemplate"):
		g.Mixed = nil
		return s.takeTemplate(g, f.at("LaunchTemplate"))
	}
	policy := f.at("MixedInstancesPolicy")
	return cmp.Or(g.takeMixed(policy), s.takeTemplate(g, policy.at("LaunchTemplate.LaunchTemplateSpecification")))
}

func (s *State) takeTemplate(g *Group, f form) *refusal {
	template, refused := s.template(f)
	if refused != nil {
		return invalid("You must use a valid fully-formed launch template. %s", refused.message)
	}
	g.Source = Source{TemplateID: template.ID, Template: template.Name, Version: f.textOr("Version", "$Default")}
	return nil
}

// takeMixed keeps each setting that the request leaves out.
func (g *Group) takeMixed(policy form) *refusal {
	mixed := *cmp.Or(g.Mixed, &Mixed{OnDemandStrategy: "prioritized", SpotStrategy: "lowest-price", OnDemandPercent: 100})
	f := policy.at("InstancesDistribution")
	mixed.OnDemandStrategy = f.textOr("OnDemandAllocationStrategy", mixed.OnDemandStrategy)
	mixed.SpotStrategy = f.textOr("SpotAllocationStrategy", mixed.SpotStrategy)
	mixed.OnDemandBase = f.numberOr("OnDemandBaseCapacity", mixed.OnDemandBase)
	mixed.OnDemandPercent = f.numberOr("OnDemandPercentageAboveBaseCapacity", mixed.OnDemandPercent)
	mixed.SpotPools = f.numberOr("SpotInstancePools", cmp.Or(mixed.SpotPools, 2))
	if mixed.SpotStrategy != "lowest-price" {
		if mixed.SpotPools = 0; f.has("SpotInstancePools") {
			return invalid("SpotInstancePools option is only available with the lowest-price allocation strategy.")
		}
	}
	const code = "ValidationError"
	refused := cmp.Or(f.checkRange(code, "OnDemandPercentageAboveBaseCapacity", 0, 100),
		f.checkRange(code, "SpotInstancePools", 1, 20),
		f.checkOneOf(code, "OnDemandAllocationStrategy", "prioritized", "lowest-price"),
		f.checkOneOf(code, "SpotAllocationStrategy",
			"lowest-price", "capacity-optimized", "capacity-optimized-prioritized", "price-capacity-optimized"))
	if policy.has("LaunchTemplate.Overrides") {
		mixed.Overrides = nil
	}
	for _, override := range policy.list("LaunchTemplate.Overrides.member") {
		mixed.Overrides = append(mixed.Overrides, Override{override.text("InstanceType"), override.number("WeightedCapacity")})
		refused = cmp.Or(refused, override.checkRange(code, "WeightedCapacity", 1, 999))
	}
	g.Mixed = &mixed
	return refused
}

// resolve returns what the group would launch now, and the source that the instance would report.
func (s *State) resolve(g *Group) (launch Launch, source Source, failure string) {
	if source = g.Source; source.Configuration != "" {
		if s.Configurations[source.Configuration] == nil {
			return launch, source, "Launch configuration name not found - Launch configuration " + source.Configuration + " not found"
		}
		launch = *s.Configurations[source.Configuration]
		return launch, source, s.unlaunchable(launch)
	}
	template := s.Templates[source.Template]
	if template == nil || template.ID != source.TemplateID {
		return launch, source, "The specified launch template, with template ID " + source.TemplateID + ", does not exist"
	}
	version, refused := template.version(source.Version)
	if refused != nil {
		return launch, source, refused.message
	}
	launch, source.Version = version.Launch, strconv.FormatInt(version.Number, 10)
	if g.Mixed != nil && len(g.Mixed.Overrides) > 0 {
		launch.InstanceType = g.Mixed.Overrides[0].Type
	}
	return launch, source, s.unlaunchable(launch)
}

func (s *State) checkSource(g *Group) *refusal {
	launch, _, failure := s.resolve(g)
	switch {
	case failure != "" && g.Source.Configuration != "":
		return invalid("%s", failure)
	case failure != "":
		return invalid("You must use a valid fully-formed launch template. %s", failure)
	case g.Mixed == nil:
		return nil
	case launch.isSpot():
		return bad("InvalidQueryParameter", "Incompatible launch template: You cannot use a launch template that is set to "+
			"request Spot Instances (InstanceMarketOptions) when you configure an Auto Scaling group with a mixed instances policy.")
	}
	return s.checkOverrides(g)
}

func (s *State) checkOverrides(g *Group) *refusal {
	if len(g.Mixed.Overrides) > 40 {
		return invalid("A mixed instances policy can have at most 40 instance types.")
	}
	weighted, seen := g.isWeighted(), map[string]bool{}
	for _, override := range g.Mixed.Overrides {
		switch {
		case s.InstanceTypes[override.Type] == nil:
			return invalid("The specified instance type %s is not valid.", override.Type)
		case seen[override.Type]:
			return invalid("Cannot add same instance type override more than once. Remove these duplicates: [%s]", override.Type)
		case weighted && override.Weight == 0:
			return invalid("If you specify a weight for one instance type, you must specify one for all of them.")
		}
		seen[override.Type] = true
	}
	for _, instance := range g.Instances {
		if weighted && !seen[instance.Type] && !instance.isLeaving() {
			return invalid("You must specify a weight for all instance types that are running. %s has none.", instance.Type)
		}
	}
	return nil
}

func (g *Group) isWeighted() bool {
	return g.Mixed != nil && slices.ContainsFunc(g.Mixed.Overrides, func(o Override) bool { return o.Weight > 0 })
}

func (g *Group) weightOf(instanceType string) int64 {
	for _, override := range cmp.Or(g.Mixed, &Mixed{}).Overrides {
		if override.Type == instanceType {
			return override.Weight
		}
	}
	return 0
}
