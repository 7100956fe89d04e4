package fakeaws

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
)

func newState() State {
	state := State{
		Clusters: map[string]*Cluster{}, Subnets: map[string]*Subnet{}, SecurityGroups: map[string]*SecurityGroup{},
		Images: map[string]*Image{}, Parameters: map[string]string{}, InstanceTypes: map[string]*InstanceType{},
		Roles: map[string]*Role{}, Profiles: map[string]*Profile{}, Templates: map[string]*Template{},
		Configurations: map[string]*Launch{}, Groups: map[string]*Group{},
	}
	intel, arm := []string{"x86_64"}, []string{"arm64"}
	for _, family := range []struct {
		name          string
		architectures []string
		mibPerCPU     int64
	}{
		{"m5", intel, 4096},
		{"m5a", intel, 4096},
		{"m5d", intel, 4096},
		{"m6i", intel, 4096},
		{"m7i", intel, 4096},
		{"c5", intel, 2048},
		{"c6i", intel, 2048},
		{"r5", intel, 8192},
		{"m6g", arm, 4096},
		{"m7g", arm, 4096},
		{"c7g", arm, 2048},
	} {
		for _, size := range []InstanceType{
			{Name: "large", VCPUs: 2, Interfaces: 3, Addresses: 10},
			{Name: "xlarge", VCPUs: 4, Interfaces: 4, Addresses: 15},
			{Name: "2xlarge", VCPUs: 8, Interfaces: 4, Addresses: 15},
			{Name: "4xlarge", VCPUs: 16, Interfaces: 8, Addresses: 30},
		} {
			size.Name, size.Architectures = family.name+"."+size.Name, family.architectures
			size.MemoryMiB = size.VCPUs * family.mibPerCPU
			state.InstanceTypes[size.Name] = &size
		}
	}
	state.InstanceTypes["t3.small"] = &InstanceType{"t3.small", intel, 2, 2048, 3, 4}
	state.InstanceTypes["t3.medium"] = &InstanceType{"t3.medium", intel, 2, 4096, 3, 6}
	state.InstanceTypes["t3.large"] = &InstanceType{"t3.large", intel, 2, 8192, 3, 12}
	return state
}

// AddCluster adds or replaces a cluster, which needs only a name, and returns it with the rest filled in.
func (a *AWS) AddCluster(cluster Cluster) *Cluster {
	cluster.Partition = cmp.Or(cluster.Partition, a.options.Partition)
	cluster.Version = cmp.Or(cluster.Version, "1.34")
	cluster.VPC = cmp.Or(cluster.VPC, VPC)
	cluster.Endpoint = cmp.Or(cluster.Endpoint, fmt.Sprintf("https://%08X.eks.invalid", checksum(cluster.Name)))
	cluster.CertificateAuthority = cmp.Or(cluster.CertificateAuthority,
		base64.StdEncoding.EncodeToString([]byte("the authority of "+cluster.Name)))
	if cluster.IPv6 {
		cluster.ServiceCIDR = cmp.Or(cluster.ServiceCIDR, "fd12:3456:789a::/108")
	}
	cluster.ServiceCIDR = cmp.Or(cluster.ServiceCIDR, "172.20.0.0/16")
	cluster.Entries, cluster.NodeGroups = orEmpty(cluster.Entries), orEmpty(cluster.NodeGroups)
	cluster.FargateProfiles = orEmpty(cluster.FargateProfiles)
	a.Edit(func(s *State) { s.Clusters[cluster.Name] = clone(&cluster) })
	return &cluster
}

// AddSubnet fills in what is empty but for the name, and returns the ID.
func (a *AWS) AddSubnet(subnet Subnet) (id string) {
	a.Edit(func(s *State) {
		id = cmp.Or(subnet.ID, a.newID("subnet"))
		subnet.ID, subnet.VPC = id, cmp.Or(subnet.VPC, VPC)
		subnet.Zone = cmp.Or(subnet.Zone, Region+[]string{"a", "b", "c"}[len(s.Subnets)%3])
		s.Subnets[id] = &subnet
	})
	return id
}

// AddSecurityGroup fills in what is empty but for the name, and returns the ID.
func (a *AWS) AddSecurityGroup(group SecurityGroup) (id string) {
	a.Edit(func(s *State) {
		id = cmp.Or(group.ID, a.newID("sg"))
		group.ID, group.VPC = id, cmp.Or(group.VPC, VPC)
		s.SecurityGroups[id] = &group
	})
	return id
}

// AddImage adds or replaces an image, and returns its ID, which may be left empty.
func (a *AWS) AddImage(image Image) (id string) {
	a.Edit(func(s *State) {
		id = cmp.Or(image.ID, a.newID("ami"))
		image.ID = id
		s.Images[id] = &image
	})
	return id
}

// SetParameter sets an SSM parameter.
func (a *AWS) SetParameter(name, value string) { a.Edit(func(s *State) { s.Parameters[name] = value }) }

// PublishImage adds an image, makes it the latest of every family and architecture for a Kubernetes version, and returns
// its ID.
func (a *AWS) PublishImage(version string, image Image) (id string) {
	id = a.AddImage(image)
	for _, name := range []string{
		"eks/optimized-ami/%s/amazon-linux-2/recommended",
		"eks/optimized-ami/%s/amazon-linux-2-arm64/recommended",
		"eks/optimized-ami/%s/amazon-linux-2023/x86_64/standard/recommended",
		"eks/optimized-ami/%s/amazon-linux-2023/arm64/standard/recommended",
		"bottlerocket/aws-k8s-%s/x86_64/latest",
		"bottlerocket/aws-k8s-%s/arm64/latest",
		"ami-windows-latest/Windows_Server-2019-English-Core-EKS_Optimized-%s",
	} {
		a.SetParameter("/aws/service/"+fmt.Sprintf(name, version)+"/image_id", id)
	}
	return id
}

// AddRole adds a role that has spread already, and returns its ARN. It needs only a name.
func (a *AWS) AddRole(role Role) (arn string) {
	role.Path = cmp.Or(role.Path, "/")
	role.ARN = cmp.Or(role.ARN, a.iamARN("role", role.Path, role.Name))
	role.Trust = cmp.Or(role.Trust, `{"Version":"2012-10-17","Statement":[{"Effect":"Allow",`+
		`"Principal":{"Service":"ec2.amazonaws.com"},"Action":"sts:AssumeRole"}]}`)
	a.Edit(func(s *State) { s.Roles[role.Name] = clone(&role) })
	return role.ARN
}

// AddProfile adds an instance profile that has spread already, and returns its ARN. It needs only a name.
func (a *AWS) AddProfile(profile Profile) (arn string) {
	profile.Path = cmp.Or(profile.Path, "/")
	profile.ARN = cmp.Or(profile.ARN, a.iamARN("instance-profile", profile.Path, profile.Name))
	a.Edit(func(s *State) { s.Profiles[profile.Name] = clone(&profile) })
	return profile.ARN
}

// AddVersion adds a default version to a launch template, which it makes if need be, and returns the number.
func (a *AWS) AddVersion(template string, launch Launch) (number int64) {
	a.Edit(func(s *State) {
		if s.Templates[template] == nil {
			s.Templates[template] = &Template{ID: a.newID("lt"), Name: template}
		}
		number = s.Templates[template].add(clone(launch), "").Number
		s.Templates[template].Default = number
	})
	return number
}

// AddConfiguration adds a launch configuration.
func (a *AWS) AddConfiguration(name string, launch Launch) {
	a.Edit(func(s *State) { s.Configurations[name] = clone(&launch) })
}

// AddGroup adds a group, which launches its desired capacity, or its minimum if that is more. A template needs only its
// name, and its version defaults to $Latest.
func (a *AWS) AddGroup(group Group) {
	a.Edit(func(s *State) {
		group.Desired = max(group.Desired, group.Min)
		group.Max = max(group.Max, group.Desired)
		group.Tags = orEmpty(group.Tags)
		if template := s.Templates[group.Source.Template]; template != nil {
			group.Source.TemplateID, group.Source.Version = template.ID, cmp.Or(group.Source.Version, "$Latest")
		}
		s.Groups[group.Name] = clone(&group)
	})
}

// SetDesired does what an autoscaler would to a group that exists.
func (a *AWS) SetDesired(group string, desired int64) {
	a.Edit(func(s *State) { s.Groups[group].Desired = desired })
}

// Interrupt has AWS end an instance by itself, as when a spot instance is taken back.
func (a *AWS) Interrupt(instance string) {
	a.Edit(func(s *State) {
		if group, found := s.instance(instance); found != nil {
			a.terminate(group, found)
		}
	})
}

func (t *Template) add(launch Launch, description string) Version {
	if len(t.Versions) > 0 {
		t.issued = max(t.issued, t.Latest().Number)
	}
	t.issued++
	t.Versions = append(t.Versions, Version{Launch: launch, Number: t.issued, Description: description})
	return t.Latest()
}

func (s *State) instance(id string) (*Group, *Instance) {
	for _, group := range s.Groups {
		if at := slices.IndexFunc(group.Instances, func(i *Instance) bool { return i.ID == id }); at >= 0 {
			return group, group.Instances[at]
		}
	}
	return nil, nil
}

// nameIn returns the name at the end of an IAM ARN. A name is returned as it is.
func nameIn(arn string) string { return arn[strings.LastIndex(arn, "/")+1:] }

func orEmpty[T any](items map[string]T) map[string]T {
	if items == nil {
		return map[string]T{}
	}
	return items
}
