package fakeaws

import "time"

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
