package fakeaws

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
)

// described holds the answers of the calls that its fields are named for, as the AWS CLI prints them.
type described struct {
	DescribeCluster    struct{ Cluster clusterWire }
	GetInstanceProfile struct {
		InstanceProfile struct {
			InstanceProfileName, Path, Arn string
			Roles                          []struct {
				RoleName, Path, Arn      string
				AssumeRolePolicyDocument json.RawMessage
			}
		}
	}
	ListAttachedRolePolicies       struct{ AttachedPolicies []struct{ PolicyArn string } }
	DescribeLaunchTemplateVersions struct{ LaunchTemplateVersions []map[string]any }
	DescribeLaunchConfigurations   struct{ LaunchConfigurations []map[string]any }
	DescribeAutoScalingGroups      struct{ AutoScalingGroups []map[string]any }
	DescribeLifecycleHooks         struct{ LifecycleHooks []map[string]any }
}

// Load adds what a JSON file of answers shows, and the images, subnets and security groups that they mention. Its keys
// are DescribeCluster, GetInstanceProfile and so on. Each group launches its desired capacity, raised to atLeast.
func (a *AWS) Load(path string, atLeast int64) error {
	var file described
	content, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(content, &file)
	}
	if err != nil {
		return fmt.Errorf("load %s: %w", path, err)
	}
	vpc := a.loadCluster(file.DescribeCluster.Cluster)
	a.loadIdentity(file)
	var refused *refusal
	a.Edit(func(s *State) { refused = cmp.Or(s.loadLaunches(file, vpc), a.loadGroups(file, vpc, atLeast)) })
	if refused != nil {
		return fmt.Errorf("load %s: %s", path, refused.message)
	}
	return nil
}

func (a *AWS) loadCluster(c clusterWire) (vpc string) {
	if c.Name == "" {
		return VPC
	}
	partition, _, _ := strings.Cut(strings.TrimPrefix(c.ARN, "arn:"), ":")
	return a.AddCluster(Cluster{
		Name: c.Name, Partition: partition, Version: c.Version, Endpoint: c.Endpoint, VPC: c.VPC.ID,
		CertificateAuthority: c.Authority.Data, AuthenticationMode: c.Access.Mode,
		IPv6: c.Network.IPv6 != "", ServiceCIDR: cmp.Or(c.Network.IPv6, c.Network.IPv4),
	}).VPC
}

func (a *AWS) loadIdentity(file described) {
	given := file.GetInstanceProfile.InstanceProfile
	profile := Profile{Name: given.InstanceProfileName, Path: given.Path, ARN: given.Arn}
	for _, held := range given.Roles {
		role := Role{Name: held.RoleName, Path: held.Path, ARN: held.Arn, Trust: string(held.AssumeRolePolicyDocument)}
		for _, policy := range file.ListAttachedRolePolicies.AttachedPolicies {
			role.Policies = append(role.Policies, policy.PolicyArn)
		}
		a.AddRole(role)
		profile.Role = role.Name
	}
	if profile.Name != "" {
		a.AddProfile(profile)
	}
}

func (s *State) loadLaunches(file described, vpc string) (refused *refusal) {
	mention := func(launch Launch, problem *refusal) Launch {
		refused = cmp.Or(refused, problem)
		s.Images[launch.Image] = cmp.Or(s.Images[launch.Image], &Image{ID: launch.Image})
		for _, id := range launch.SecurityGroups {
			s.SecurityGroups[id] = cmp.Or(s.SecurityGroups[id], &SecurityGroup{ID: id, VPC: vpc})
		}
		return launch
	}
	for _, object := range file.DescribeLaunchConfigurations.LaunchConfigurations {
		f := flatten(object, scalingList)
		s.Configurations[f.text("LaunchConfigurationName")] = new(mention(readConfiguration(f)))
	}
	for _, object := range file.DescribeLaunchTemplateVersions.LaunchTemplateVersions {
		f := flatten(object, ec2List)
		name, number := f.text("LaunchTemplateName"), f.number("VersionNumber")
		t := cmp.Or(s.Templates[name], &Template{ID: f.text("LaunchTemplateId"), Name: name, Default: number})
		launch := mention(readTemplateData(f.at("LaunchTemplateData")))
		t.Versions = append(t.Versions, Version{launch, number, f.text("VersionDescription")})
		slices.SortFunc(t.Versions, func(x, y Version) int { return cmp.Compare(x.Number, y.Number) })
		if f.isTrue("DefaultVersion") {
			t.Default = number
		}
		s.Templates[name] = t
	}
	return refused
}

func (a *AWS) loadGroups(file described, vpc string, atLeast int64) (refused *refusal) {
	s := &a.state
	for _, object := range file.DescribeAutoScalingGroups.AutoScalingGroups {
		f := flatten(object, scalingList)
		// An answer names a template twice, which a request may not.
		f.values.Del("LaunchTemplate.LaunchTemplateId")
		f.values.Del("MixedInstancesPolicy.LaunchTemplate.LaunchTemplateSpecification.LaunchTemplateId")
		g := &Group{
			Name: f.text("AutoScalingGroupName"), Suspended: f.pluck("SuspendedProcesses.member", "ProcessName"),
			Metrics: f.pluck("EnabledMetrics.member", "Metric"),
		}
		g.reshape(f)
		g.Desired = min(max(g.Desired, atLeast), g.Max)
		for _, id := range g.Subnets {
			s.Subnets[id] = cmp.Or(s.Subnets[id], &Subnet{ID: id, VPC: vpc, Zone: f.textOr("AvailabilityZones.member.1", Region+"a")})
		}
		refused = cmp.Or(refused, s.takeSource(g, f), a.setTags(g, f))
		if f.has("WarmPoolConfiguration") {
			refused = cmp.Or(refused, a.putWarmPool(g, f.at("WarmPoolConfiguration")))
		}
		for _, hook := range file.DescribeLifecycleHooks.LifecycleHooks {
			if hook["AutoScalingGroupName"] == g.Name {
				refused = cmp.Or(refused, a.putHook(g, flatten(hook, scalingList)))
			}
		}
		s.Groups[g.Name] = g
	}
	return refused
}

// ec2List and scalingList give the name that a list has in a request.
func ec2List(name string) string     { return strings.TrimSuffix(name, "s") }
func scalingList(name string) string { return name + ".member" }

// flatten turns an answer into the request that would have made it, so that one reader serves both.
func flatten(object map[string]any, list func(string) string) form {
	values := url.Values{}
	var add func(path string, value any)
	add = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, child := range value {
				add(path+"."+key, child)
			}
		case []any:
			for i, child := range value {
				add(list(path)+"."+strconv.Itoa(i+1), child)
			}
		default:
			if value != nil && value != "" {
				values.Set(path[1:], fmt.Sprint(value))
			}
		}
	}
	add("", object)
	return form{values: values}
}
