package managed

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/hosted"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/spec"
)

func wantedGroup(group *v1alpha1.InstanceGroup) cloud.NodeGroup {
	block := group.Spec.Managed
	config := block.Configuration
	wanted := cloud.NodeGroup{
		Name: group.Name, NodeRoleARN: config.NodeRole, Subnets: hosted.Set(config.Subnets),
		AMIType: config.AMIType, DiskSize: config.VolSize, Version: config.Version, ReleaseVersion: config.ReleaseVersion,
		Labels: config.NodeLabels, Tags: spec.Pairs(config.Tags), KeyName: config.KeyPairName,
		Min: block.MinSize, Max: block.MaxSize, Desired: block.MinSize,
	}
	if config.InstanceType != "" {
		wanted.InstanceTypes = []string{config.InstanceType}
	}
	if config.KeyPairName != "" {
		wanted.SSHSecurityGroups = hosted.Set(config.SecurityGroups)
	}
	return wanted
}

// configChange returns the update of sizes and labels, or nil if they agree.
func configChange(cluster string, wanted cloud.NodeGroup, actual *cloud.NodeGroup) *cloud.UpdateNodeGroupConfig {
	if wanted.Min == actual.Min && wanted.Max == actual.Max && maps.Equal(wanted.Labels, actual.Labels) {
		return nil
	}
	change := &cloud.UpdateNodeGroupConfig{
		Cluster: cluster, Name: wanted.Name, Min: wanted.Min, Max: wanted.Max,
		SetLabels: hosted.Lacking(wanted.Labels, actual.Labels),
	}
	for _, key := range slices.Sorted(maps.Keys(actual.Labels)) {
		if _, kept := wanted.Labels[key]; !kept {
			change.RemoveLabels = append(change.RemoveLabels, key)
		}
	}
	// EKS refuses bounds that leave the desired size outside them.
	if desired := min(max(actual.Desired, wanted.Min), wanted.Max); desired != actual.Desired {
		change.Desired = &desired
	}
	return change
}

func noteFixedFields(plan *provision.Plan, wanted cloud.NodeGroup, actual *cloud.NodeGroup) {
	var differences hosted.Differences
	differences.Compare("nodeRole", wanted.NodeRoleARN, actual.NodeRoleARN)
	differences.CompareSets("subnets", wanted.Subnets, actual.Subnets)
	differences.CompareSets("instanceType", wanted.InstanceTypes, actual.InstanceTypes)
	differences.Compare("amiType", wanted.AMIType, actual.AMIType)
	if wanted.DiskSize != 0 {
		differences.Compare("volSize", strconv.FormatInt(wanted.DiskSize, 10), strconv.FormatInt(actual.DiskSize, 10))
	}
	// EKS never fills these in, and whoever removes them expects SSH access to change.
	const none = "none"
	differences.Compare("keyPairName", cmp.Or(wanted.KeyName, none), cmp.Or(actual.KeyName, none))
	if wanted.KeyName != "" {
		list := func(groups []string) string { return cmp.Or(strings.Join(hosted.Set(groups), ", "), none) }
		differences.Compare("securityGroups", list(wanted.SSHSecurityGroups), list(actual.SSHSecurityGroups))
	}
	differences.CompareTags(wanted.Tags, actual.Tags)
	if len(differences) > 0 {
		plan.Notef("These are set only when a node group is made, and differ: %s. To apply them, make a new group", &differences)
	}
}
