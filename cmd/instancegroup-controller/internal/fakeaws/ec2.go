package fakeaws

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

var ec2Actions = map[string]action{
	"DescribeSubnets":                (*AWS).describeSubnets,
	"DescribeSecurityGroups":         (*AWS).describeSecurityGroups,
	"DescribeInstanceTypes":          (*AWS).describeInstanceTypes,
	"DescribeInstanceTypeOfferings":  (*AWS).describeOfferings,
	"CreateLaunchTemplate":           (*AWS).createTemplate,
	"DescribeLaunchTemplates":        (*AWS).describeTemplates,
	"ModifyLaunchTemplate":           onTemplate((*AWS).modifyTemplate),
	"DeleteLaunchTemplate":           onTemplate((*AWS).deleteTemplate),
	"CreateLaunchTemplateVersion":    onTemplate((*AWS).createVersion),
	"DescribeLaunchTemplateVersions": onTemplate((*AWS).describeVersions),
	"DeleteLaunchTemplateVersions":   onTemplate((*AWS).deleteVersions),
}

const invalidValue = "InvalidParameterValue"

// listing answers an EC2 call that filters and pages.
type listing[T any] struct {
	name        string
	least, most int64
	// attributes has an entry for each filter that is understood. An empty value matches nothing.
	attributes func(T) map[string]string
	write      func(T) markup
}

func (l listing[T]) answer(a *AWS, f form, all []T) (markup, *refusal) {
	for _, filter := range f.list("Filter") {
		name, pattern := filter.text("Name"), wildcards(filter.texts("Value"))
		var kept []T
		for _, item := range all {
			value, understood := l.attributes(item)[name]
			if !understood {
				return "", bad(invalidValue, "The filter '%s' is invalid", name)
			}
			if value != "" && pattern.MatchString(value) {
				kept = append(kept, item)
			}
		}
		all = kept
	}
	cut, next := page(a, all, f.text("NextToken"), f.numberOr("MaxResults", l.most))
	return items(l.name, cut, l.write) + optional("nextToken", next), f.checkRange(invalidValue, "MaxResults", l.least, l.most)
}

// wildcards matches any of a filter's values, in which a backslash escapes * and ?.
func wildcards(values []string) *regexp.Regexp {
	translate := strings.NewReplacer(`\\\\`, `\\`, `\\\*`, `\*`, `\\\?`, `\?`, `\*`, `.*`, `\?`, `.`)
	patterns := make([]string, len(values))
	for i, value := range values {
		patterns[i] = translate.Replace(regexp.QuoteMeta(strings.ToValidUTF8(value, "")))
	}
	return regexp.MustCompile("^(?:" + strings.Join(patterns, "|") + ")$")
}

func nameTag(name string) map[string]string {
	if name == "" {
		return nil
	}
	return map[string]string{"Name": name}
}

func networkAttributes(vpc, name string) map[string]string {
	return map[string]string{"vpc-id": vpc, "tag:Name": name, "tag-key": strings.Join(keys(nameTag(name)), "")}
}

func tagSet(tags map[string]string) markup {
	return items("tagSet", keys(tags), func(key string) markup { return field("key", key) + field("value", tags[key]) })
}

func (a *AWS) describeSubnets(f form) (markup, *refusal) {
	return listing[*Subnet]{
		name: "subnetSet", least: 5, most: 1000,
		attributes: func(s *Subnet) map[string]string { return networkAttributes(s.VPC, s.Name) },
		write: func(s *Subnet) markup {
			return join(field("subnetId", s.ID), field("vpcId", s.VPC), field("availabilityZone", s.Zone), tagSet(nameTag(s.Name)))
		},
	}.answer(a, f, sorted(a.state.Subnets))
}

func (a *AWS) describeSecurityGroups(f form) (markup, *refusal) {
	return listing[*SecurityGroup]{
		name: "securityGroupInfo", least: 5, most: 1000,
		attributes: func(g *SecurityGroup) map[string]string { return networkAttributes(g.VPC, g.Name) },
		write: func(g *SecurityGroup) markup {
			return join(field("groupId", g.ID), field("vpcId", g.VPC), tagSet(nameTag(g.Name)))
		},
	}.answer(a, f, sorted(a.state.SecurityGroups))
}

// chosen returns the things that a request names, or all if it names none. It also returns a name that is unknown.
func chosen[T any](all map[string]*T, names []string) (found []*T, unknown string) {
	if len(names) == 0 {
		return sorted(all), ""
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if all[name] == nil {
			unknown = cmp.Or(unknown, name)
		} else {
			found = append(found, all[name])
		}
	}
	return found, unknown
}

func (t *InstanceType) attributes() map[string]string {
	return map[string]string{"instance-type": t.Name, "location": Region}
}

func (a *AWS) describeInstanceTypes(f form) (markup, *refusal) {
	types, unknown := chosen(a.state.InstanceTypes, f.texts("InstanceType"))
	if unknown != "" {
		return "", bad("InvalidInstanceType", "The following supplied instance types do not exist: [%s]", unknown)
	}
	return listing[*InstanceType]{
		name: "instanceTypeSet", least: 5, most: 100, attributes: (*InstanceType).attributes,
		write: func(t *InstanceType) markup {
			return join(field("instanceType", t.Name),
				element("processorInfo", items("supportedArchitectures", t.Architectures, escaped)),
				element("vCpuInfo", field("defaultVCpus", t.VCPUs)), element("memoryInfo", field("sizeInMiB", t.MemoryMiB)),
				element("networkInfo", field("maximumNetworkInterfaces", t.Interfaces),
					field("ipv4AddressesPerInterface", t.Addresses)))
		},
	}.answer(a, f, types)
}

func (a *AWS) describeOfferings(f form) (markup, *refusal) {
	return listing[*InstanceType]{
		name: "instanceTypeOfferingSet", least: 5, most: 1000, attributes: (*InstanceType).attributes,
		write: func(t *InstanceType) markup {
			return join(field("instanceType", t.Name), field("locationType", "region"), field("location", Region))
		},
	}.answer(a, f, sorted(a.state.InstanceTypes))
}
