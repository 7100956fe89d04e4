package cloud

import (
	"fmt"
)

// Launch is what an instance is launched with: a version of a launch template, or a launch configuration.
type Launch struct {
	Image, InstanceType, KeyName string
	// ProfileARN is the instance profile's.
	ProfileARN     string
	SecurityGroups []string
	// UserData is the text itself, not base64.
	UserData  string
	Volumes   []Volume
	Metadata  Metadata
	Placement Placement
	// SpotPrice asks for spot instances.
	SpotPrice string

	// Only a launch template has Licenses, which are ARNs, and Tags, which are by type of resource.
	Licenses []string
	Tags     map[string]map[string]string
}

// Volume is an EBS volume.
type Volume struct {
	Device, Type, SnapshotID       string
	Size, IOPS, Throughput         int64
	Encrypted, DeleteOnTermination *bool
}

// Metadata configures the instance metadata service.
type Metadata struct {
	Endpoint, Tokens string
	HopLimit         int64
	// InstanceTags is "enabled" or "disabled". Only a launch template has it.
	InstanceTags string
}

// Placement says on what hardware an instance runs. A launch configuration has only the tenancy.
type Placement struct {
	Tenancy, Zone, HostGroupARN string
}

// TemplateVersion is one version of a launch template.
type TemplateVersion struct {
	TemplateID, TemplateName string
	Number                   int64
	IsDefault                bool
	Description              string
	Launch                   Launch
}

// CreateTemplate makes a launch template with its first version.
type CreateTemplate struct {
	changesLaunches

	Name, Description string
	Launch            Launch
}

func (s CreateTemplate) String() string { return "create the launch template " + s.Name }

// AddTemplateVersion adds a version to a launch template.
type AddTemplateVersion struct {
	changesLaunches

	Template, Description string
	// Token is the same for each try of one change.
	Token  string
	Launch Launch
}

func (s AddTemplateVersion) String() string {
	return "add a version to the launch template " + s.Template
}

// SetDefaultVersion moves a launch template's default.
type SetDefaultVersion struct {
	changesLaunches

	Template string
	Number   int64
}

func (s SetDefaultVersion) String() string {
	return fmt.Sprintf("make version %d the default of the launch template %s", s.Number, s.Template)
}

// DeleteTemplateVersions deletes any number of versions.
type DeleteTemplateVersions struct {
	changesLaunches

	Template string
	Numbers  []int64
}

func (s DeleteTemplateVersions) String() string {
	return "delete old versions of the launch template " + s.Template
}

// DeleteTemplate deletes a launch template with its versions.
type DeleteTemplate struct {
	changesLaunches

	Name string
}

func (s DeleteTemplate) String() string { return "delete the launch template " + s.Name }

// CreateLaunchConfiguration makes a launch configuration.
type CreateLaunchConfiguration struct {
	changesLaunches

	Name   string
	Launch Launch
}

func (s CreateLaunchConfiguration) String() string {
	return "create the launch configuration " + s.Name
}

// DeleteLaunchConfiguration deletes one that no group uses.
type DeleteLaunchConfiguration struct {
	changesLaunches

	Name string
}

func (s DeleteLaunchConfiguration) String() string {
	return "delete the launch configuration " + s.Name
}
