package awsclient

import (
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/service/eks"
	"github.com/aws/aws-sdk-go-v2/service/eks/types"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
)

func (p *pass) NodeGroup(ctx context.Context, cluster, name string) (*cloud.NodeGroup, error) {
	return read(p, cloud.NodeGroups, question{"eks:DescribeNodegroup", cluster + " " + name}, func() (*cloud.NodeGroup, error) {
		out, err := p.eks.DescribeNodegroup(ctx, &eks.DescribeNodegroupInput{ClusterName: &cluster, NodegroupName: &name})
		if err != nil {
			return nil, absentFromEKS.ignore(err)
		}
		return nodeGroupFrom(valueOf(out.Nodegroup)), nil
	})
}

func nodeGroupFrom(found types.Nodegroup) *cloud.NodeGroup {
	sizes, ssh := valueOf(found.ScalingConfig), valueOf(found.RemoteAccess)
	return &cloud.NodeGroup{
		Name:              valueOf(found.NodegroupName),
		NodeRoleARN:       valueOf(found.NodeRole),
		Subnets:           listIfAny(found.Subnets),
		InstanceTypes:     listIfAny(found.InstanceTypes),
		AMIType:           string(found.AmiType),
		DiskSize:          wide(found.DiskSize),
		Version:           valueOf(found.Version),
		ReleaseVersion:    valueOf(found.ReleaseVersion),
		Labels:            mapIfAny(found.Labels),
		Tags:              mapIfAny(found.Tags),
		KeyName:           valueOf(ssh.Ec2SshKey),
		SSHSecurityGroups: listIfAny(ssh.SourceSecurityGroups),
		Min:               wide(sizes.MinSize),
		Max:               wide(sizes.MaxSize),
		Desired:           wide(sizes.DesiredSize),
		Status:            string(found.Status),
		Issues: each(valueOf(found.Health).Issues, func(issue types.Issue) string {
			return inWords(issue.Code, issue.Message)
		}),
		ScalingGroups: each(valueOf(found.Resources).AutoScalingGroups, func(group types.AutoScalingGroup) string {
			return valueOf(group.Name)
		}),
	}
}

func inWords[Code ~string](code Code, message *string) string {
	return fmt.Sprintf("%s: %s", code, steady(valueOf(message)))
}

func (p *pass) LatestVersionUpdate(ctx context.Context, cluster, name string) (*cloud.NodeGroupUpdate, error) {
	return read(p, cloud.NodeGroups, question{"eks:ListUpdates", cluster + " " + name}, func() (*cloud.NodeGroupUpdate, error) {
		pages := eks.NewListUpdatesPaginator(p.eks, &eks.ListUpdatesInput{Name: &cluster, NodegroupName: &name})
		ids, err := gather(ctx, pages, func(page *eks.ListUpdatesOutput) []string { return page.UpdateIds })
		if err != nil {
			return nil, absentFromEKS.ignore(err)
		}
		// The list has no stated order.
		var latest *cloud.NodeGroupUpdate
		for _, id := range ids {
			out, err := p.eks.DescribeUpdate(ctx, &eks.DescribeUpdateInput{Name: &cluster, NodegroupName: &name, UpdateId: &id})
			if err != nil {
				return nil, err
			}
			update := valueOf(out.Update)
			if update.Type == types.UpdateTypeVersionUpdate && !valueOf(update.CreatedAt).Before(valueOf(latest).Created) {
				latest = nodeGroupUpdateFrom(update)
			}
		}
		return latest, nil
	})
}

func nodeGroupUpdateFrom(update types.Update) *cloud.NodeGroupUpdate {
	return &cloud.NodeGroupUpdate{
		Status:  string(update.Status),
		Created: valueOf(update.CreatedAt),
		Errors:  each(update.Errors, func(detail types.ErrorDetail) string { return inWords(detail.ErrorCode, detail.ErrorMessage) }),
	}
}

func (p *pass) changeNodeGroup(ctx context.Context, step cloud.Step) error {
	switch s := step.(type) {
	case cloud.CreateNodeGroup:
		return errorOf(p.eks.CreateNodegroup(ctx, nodeGroupInput(s.Cluster, s.Group)))
	case cloud.UpdateNodeGroupConfig:
		return errorOf(p.eks.UpdateNodegroupConfig(ctx, nodeGroupConfigInput(s)))
	case cloud.UpdateNodeGroupVersion:
		return errorOf(p.eks.UpdateNodegroupVersion(ctx, &eks.UpdateNodegroupVersionInput{
			ClusterName: &s.Cluster, NodegroupName: &s.Name, Version: ifSet(s.Version), ReleaseVersion: ifSet(s.ReleaseVersion),
			ClientRequestToken: ifSet(s.Token),
		}))
	case cloud.DeleteNodeGroup:
		_, err := p.eks.DeleteNodegroup(ctx, &eks.DeleteNodegroupInput{ClusterName: &s.Cluster, NodegroupName: &s.Name})
		return absentFromEKS.ignore(err)
	}
	return unknown(step)
}

func nodeGroupInput(cluster string, group cloud.NodeGroup) *eks.CreateNodegroupInput {
	input := &eks.CreateNodegroupInput{
		ClusterName:    &cluster,
		NodegroupName:  &group.Name,
		NodeRole:       &group.NodeRoleARN,
		Subnets:        group.Subnets,
		InstanceTypes:  listIfAny(group.InstanceTypes),
		AmiType:        types.AMITypes(group.AMIType),
		DiskSize:       ifSet(narrow(group.DiskSize)),
		Version:        ifSet(group.Version),
		ReleaseVersion: ifSet(group.ReleaseVersion),
		Labels:         mapIfAny(group.Labels),
		Tags:           mapIfAny(group.Tags),
		ScalingConfig: &types.NodegroupScalingConfig{
			MinSize: new(narrow(group.Min)), MaxSize: new(narrow(group.Max)), DesiredSize: new(narrow(group.Desired)),
		},
	}
	if group.KeyName != "" {
		input.RemoteAccess = &types.RemoteAccessConfig{
			Ec2SshKey: &group.KeyName, SourceSecurityGroups: listIfAny(group.SSHSecurityGroups),
		}
	}
	return input
}

func nodeGroupConfigInput(step cloud.UpdateNodeGroupConfig) *eks.UpdateNodegroupConfigInput {
	input := &eks.UpdateNodegroupConfigInput{
		ClusterName:   &step.Cluster,
		NodegroupName: &step.Name,
		ScalingConfig: &types.NodegroupScalingConfig{MinSize: new(narrow(step.Min)), MaxSize: new(narrow(step.Max))},
	}
	if step.Desired != nil {
		input.ScalingConfig.DesiredSize = new(narrow(*step.Desired))
	}
	if len(step.SetLabels)+len(step.RemoveLabels) > 0 {
		input.Labels = &types.UpdateLabelsPayload{
			AddOrUpdateLabels: mapIfAny(step.SetLabels), RemoveLabels: listIfAny(step.RemoveLabels),
		}
	}
	return input
}
