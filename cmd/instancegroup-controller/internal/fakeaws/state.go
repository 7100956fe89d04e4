package fakeaws

import "time"

// State is everything in the account. Its maps are by name, but for those that say otherwise.
type State struct {
	Clusters map[string]*Cluster
	// Subnets, SecurityGroups and Images are by ID.
	Subnets        map[string]*Subnet
	SecurityGroups map[string]*SecurityGroup
	Images         map[string]*Image
	Parameters     map[string]string
	InstanceTypes  map[string]*InstanceType
	Roles          map[string]*Role
	Profiles       map[string]*Profile
	Templates      map[string]*Template
	Configurations map[string]*Launch
	Groups         map[string]*Group
}

// Subnet is part of a VPC. Name is its Name tag, if it has one.
type Subnet struct {
	ID, Name, VPC, Zone string
	Public              bool
}

// SecurityGroup is a firewall. Name is its Name tag, if it has one.
type SecurityGroup struct {
	ID, Name, VPC string
}

// Image is an AMI. A group cannot be given an unknown one, and one that is removed later fails each launch.
type Image struct {
	ID string
	// NeverJoins has its instances run without a Node, and NeverReady with one that is not Ready.
	NeverJoins, NeverReady bool
	// NoCapacity lets a group accept it, and fails each launch.
	NoCapacity bool
}

// InstanceType is a kind of machine. Addresses are those of each network interface.
type InstanceType struct {
	Name                                    string
	Architectures                           []string
	VCPUs, MemoryMiB, Interfaces, Addresses int64
}

// Role is an IAM role.
type Role struct {
	Name, Path, ARN string
	// Trust is the policy that says who may assume it, in JSON.
	Trust string
	// Policies are ARNs.
	Policies []string
	Tags     map[string]string

	spreads time.Time
}

// Profile is an instance profile.
type Profile struct {
	Name, Path, ARN string
	// Role names the role that it holds, if any.
	Role string

	spreads time.Time
}

// Launch is a launch configuration, or the data of a template's version.
type Launch struct {
	Image, InstanceType, KeyName string
	// Profile is an ARN or a name.
	Profile        string
	SecurityGroups []string
	// UserData is not in base64.
	UserData                                           string
	Volumes                                            []Volume
	MetadataEndpoint, MetadataTokens, MetadataTags     string
	HopLimit                                           int64
	Tenancy, Zone, HostGroupARN, MarketType, SpotPrice string
	Licenses                                           []string
	// Tags are by type of resource.
	Tags map[string]map[string]string
}

// Volume is an EBS mapping.
type Volume struct {
	Device, Type, SnapshotID       string
	Size, IOPS, Throughput         int64
	Encrypted, DeleteOnTermination *bool
}

// Template is a launch template.
type Template struct {
	ID, Name string
	Default  int64
	// Versions are oldest first.
	Versions []Version
	Tags     map[string]string

	// issued is the highest number so far, since none is used twice.
	issued int64
}

// Latest returns the newest version.
func (t *Template) Latest() Version { return t.Versions[len(t.Versions)-1] }

// Version is one version of a template.
type Version struct {
	Launch

	Number      int64
	Description string
}
