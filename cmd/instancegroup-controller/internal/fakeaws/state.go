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

// Source is a launch configuration, or else a template. An instance's Version is a number.
type Source struct {
	Configuration                 string
	TemplateID, Template, Version string
}

// Group is an Auto Scaling group.
type Group struct {
	Name              string
	Min, Max, Desired int64
	Subnets           []string
	// Source is reported inside Mixed, if there is one.
	Source Source
	Mixed  *Mixed
	Tags   map[string]string
	// Unpropagated lists the keys of the tags that instances do not get.
	Unpropagated       []string
	Suspended, Metrics []string
	Hooks              []Hook
	WarmPool           *WarmPool
	Instances          []*Instance
	Deleting           bool
	// Activities are oldest first.
	Activities []Activity

	gone time.Time
}

// Mixed is a mixed instances policy.
type Mixed struct {
	Overrides                                []Override
	OnDemandStrategy, SpotStrategy           string
	OnDemandBase, OnDemandPercent, SpotPools int64
}

// Override is an instance type of a mixed policy. Weight is 0 if it has none.
type Override struct {
	Type   string
	Weight int64
}

// Hook is a lifecycle hook.
type Hook struct {
	Name, Transition, DefaultResult    string
	HeartbeatSeconds                   int64
	NotificationARN, RoleARN, Metadata string
}

// WarmPool is a group's pool of stopped instances. MaxPrepared is -1 if it follows the group's maximum.
type WarmPool struct {
	Min, MaxPrepared int64
	Deleting         bool
	Instances        []*Instance

	gone time.Time
}

// Activity is a launch or a termination.
type Activity struct {
	ID, Description string
	// Failure is empty if it succeeded.
	Failure string
	Started time.Time
}

// The lifecycle states of an instance.
const (
	Pending         = "Pending"
	PendingWait     = "Pending:Wait"
	InService       = "InService"
	EnteringStandby = "EnteringStandby"
	Standby         = "Standby"
	Terminating     = "Terminating"
	TerminatingWait = "Terminating:Wait"
	// TerminatingProceed follows a terminate hook.
	TerminatingProceed = "Terminating:Proceed"
	WarmedStopped      = "Warmed:Stopped"
)

// Instance is a machine in a group or in its warm pool.
type Instance struct {
	ID, Type, Zone, State string
	// Weight is 0 if it has none.
	Weight    int64
	Unhealthy bool
	Source    Source
	Launch    Launch
	// Node names its Node, once it has registered.
	Node string

	// due is when it leaves its state, if that is a passing one, and booted is when its kubelet starts.
	due, booted time.Time
}

// Cluster is an EKS cluster.
type Cluster struct {
	Name, Partition, Version, Endpoint, VPC string
	// CertificateAuthority is in base64.
	CertificateAuthority string
	// AuthenticationMode is CONFIG_MAP, API or API_AND_CONFIG_MAP. If it is empty, none is reported.
	AuthenticationMode string
	IPv6               bool
	ServiceCIDR        string
	// Entries are by principal.
	Entries         map[string]*Entry
	NodeGroups      map[string]*NodeGroup
	FargateProfiles map[string]*FargateProfile
}

// Entry is an access entry.
type Entry struct {
	Type string
	Tags map[string]string

	spreads time.Time
}

// NodeGroup is a managed node group. It has no instances or Nodes.
type NodeGroup struct {
	Name, Status, RoleARN            string
	AMIType, Version, ReleaseVersion string
	Subnets, InstanceTypes           []string
	DiskSize, Min, Max, Desired      int64
	Labels, Tags                     map[string]string
	KeyName                          string
	SSHSecurityGroups, ScalingGroups []string
	Issues                           []Issue
	Updates                          []*Update
	// Held keeps it in a passing status, such as UPDATING.
	Held bool
	// UpdateFailure, if set, is how each update of its version ends.
	UpdateFailure *Issue

	due time.Time
}

// Issue is something wrong with a node group or an update.
type Issue struct {
	Code, Message string
}

// Update is a change to a node group. Type is ConfigUpdate or VersionUpdate.
type Update struct {
	ID, Type, Status string
	Errors           []Issue
	Created          time.Time
	// Version and ReleaseVersion are where a VersionUpdate leads.
	Version, ReleaseVersion string

	apply func(*NodeGroup)
}

// FargateProfile says which pods run on Fargate.
type FargateProfile struct {
	Name      string            `json:"fargateProfileName"`
	Status    string            `json:"status"`
	RoleARN   string            `json:"podExecutionRoleArn"`
	Subnets   []string          `json:"subnets"`
	Selectors []Selector        `json:"selectors"`
	Tags      map[string]string `json:"tags"`
	// Held keeps it in a passing status, such as DELETING.
	Held bool `json:"held,omitempty"`

	due time.Time
}

// Selector chooses pods.
type Selector struct {
	Namespace string            `json:"namespace"`
	Labels    map[string]string `json:"labels,omitempty"`
}
