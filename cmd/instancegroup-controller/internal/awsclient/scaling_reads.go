package awsclient

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
)

func (p *pass) ScalingGroup(ctx context.Context, name string) (*cloud.ScalingGroup, error) {
	groups, err := p.scalingGroups(ctx, "named "+name, &autoscaling.DescribeAutoScalingGroupsInput{
		AutoScalingGroupNames: []string{name},
	})
	if index := slices.IndexFunc(groups, func(group cloud.ScalingGroup) bool { return group.Name == name }); index >= 0 {
		return &groups[index], nil
	}
	return nil, err
}

func (p *pass) ScalingGroupsTagged(ctx context.Context, tags map[string]string) ([]cloud.ScalingGroup, error) {
	return p.scalingGroups(ctx, fmt.Sprintf("tagged %q", tags), &autoscaling.DescribeAutoScalingGroupsInput{
		Filters: eachPair(tags, func(key, value string) types.Filter {
			return types.Filter{Name: new("tag:" + key), Values: []string{value}}
		}),
	})
}

func (p *pass) scalingGroups(
	ctx context.Context, subject string, input *autoscaling.DescribeAutoScalingGroupsInput,
) ([]cloud.ScalingGroup, error) {
	asked := question{"autoscaling:DescribeAutoScalingGroups", subject}
	return read(p, cloud.ScalingGroups, asked, func() ([]cloud.ScalingGroup, error) {
		pages := autoscaling.NewDescribeAutoScalingGroupsPaginator(p.scaling, input)
		return gather(ctx, pages, func(page *autoscaling.DescribeAutoScalingGroupsOutput) []cloud.ScalingGroup {
			return each(page.AutoScalingGroups, scalingGroupFrom)
		})
	})
}

func scalingGroupFrom(found types.AutoScalingGroup) cloud.ScalingGroup {
	group := cloud.ScalingGroup{
		Name: valueOf(found.AutoScalingGroupName),
		Shape: cloud.Shape{
			Min:     wide(found.MinSize),
			Max:     wide(found.MaxSize),
			Subnets: listIfAny(strings.Fields(strings.ReplaceAll(valueOf(found.VPCZoneIdentifier), ",", " "))),
			Source:  sourceFrom(found.LaunchConfigurationName, found.LaunchTemplate),
		},
		Desired:            wide(found.DesiredCapacity),
		Deleting:           strings.EqualFold(valueOf(found.Status), "Delete in progress"),
		HasWarmPool:        found.WarmPoolConfiguration != nil,
		Tags:               toMap(found.Tags, func(tag types.TagDescription) (*string, string) { return tag.Key, valueOf(tag.Value) }),
		SuspendedProcesses: each(found.SuspendedProcesses, func(p types.SuspendedProcess) string { return valueOf(p.ProcessName) }),
		Metrics:            each(found.EnabledMetrics, func(metric types.EnabledMetric) string { return valueOf(metric.Metric) }),
		Instances:          each(found.Instances, instanceFrom),
	}
	for _, tag := range found.Tags {
		if !valueOf(tag.PropagateAtLaunch) {
			group.Unpropagated = append(group.Unpropagated, valueOf(tag.Key))
		}
	}
	if policy := found.MixedInstancesPolicy; policy != nil && policy.LaunchTemplate != nil {
		group.Source, group.Mixed = sourceFrom(nil, policy.LaunchTemplate.LaunchTemplateSpecification), mixedFrom(policy)
	}
	return group
}

func sourceFrom(configuration *string, template *types.LaunchTemplateSpecification) cloud.Source {
	if template == nil {
		return cloud.Source{Configuration: valueOf(configuration)}
	}
	return cloud.Source{
		Template:   valueOf(template.LaunchTemplateName),
		TemplateID: valueOf(template.LaunchTemplateId),
		Version:    valueOf(template.Version),
	}
}

func mixedFrom(policy *types.MixedInstancesPolicy) *cloud.MixedPolicy {
	distribution := valueOf(policy.InstancesDistribution)
	return &cloud.MixedPolicy{
		Types: each(policy.LaunchTemplate.Overrides, func(override types.LaunchTemplateOverrides) cloud.WeightedType {
			return cloud.WeightedType{Name: valueOf(override.InstanceType), Weight: weightFrom(override.WeightedCapacity)}
		}),
		OnDemandStrategy: valueOf(distribution.OnDemandAllocationStrategy),
		SpotStrategy:     valueOf(distribution.SpotAllocationStrategy),
		OnDemandBase:     wide(distribution.OnDemandBaseCapacity),
		OnDemandPercent:  wide(cmp.Or(distribution.OnDemandPercentageAboveBaseCapacity, new(int32(100)))),
		SpotPools:        wide(distribution.SpotInstancePools),
	}
}

func weightFrom(capacity *string) int64 {
	weight, err := strconv.ParseInt(valueOf(capacity), 10, 64)
	if err != nil {
		return 1
	}
	return weight
}

func instanceFrom(found types.Instance) cloud.Instance {
	return cloud.Instance{
		ID:        valueOf(found.InstanceId),
		Type:      valueOf(found.InstanceType),
		State:     string(found.LifecycleState),
		Unhealthy: strings.EqualFold(valueOf(found.HealthStatus), "Unhealthy"),
		Weight:    weightFrom(found.WeightedCapacity),
		Source:    sourceFrom(found.LaunchConfigurationName, found.LaunchTemplate),
	}
}

func (p *pass) WarmPool(ctx context.Context, group string) (*cloud.WarmPool, error) {
	return read(p, cloud.ScalingGroups, question{"autoscaling:DescribeWarmPool", group}, func() (*cloud.WarmPool, error) {
		var pool *types.WarmPoolConfiguration
		pages := autoscaling.NewDescribeWarmPoolPaginator(p.scaling, &autoscaling.DescribeWarmPoolInput{AutoScalingGroupName: &group})
		instances, err := gather(ctx, pages, func(page *autoscaling.DescribeWarmPoolOutput) []cloud.Instance {
			pool = cmp.Or(pool, ifSet(valueOf(page.WarmPoolConfiguration)))
			return each(page.Instances, instanceFrom)
		})
		if err != nil || pool == nil {
			return nil, absentFromScaling.ignore(err)
		}
		return &cloud.WarmPool{
			Min:         wide(pool.MinSize),
			MaxPrepared: wide(cmp.Or(pool.MaxGroupPreparedCapacity, new(int32(-1)))),
			Deleting:    pool.Status == types.WarmPoolStatusPendingDelete,
			Instances:   instances,
		}, nil
	})
}

func (p *pass) ScalingFailure(ctx context.Context, group string) (string, error) {
	return read(p, cloud.ScalingGroups, question{"autoscaling:DescribeScalingActivities", group}, func() (string, error) {
		out, err := p.scaling.DescribeScalingActivities(ctx, &autoscaling.DescribeScalingActivitiesInput{
			AutoScalingGroupName: &group, MaxRecords: new(int32(1)),
		})
		if err != nil || len(out.Activities) == 0 {
			return "", absentFromScaling.ignore(err)
		}
		latest := out.Activities[0]
		code := latest.StatusCode
		if code != types.ScalingActivityStatusCodeFailed && code != types.ScalingActivityStatusCodeCancelled {
			return "", nil
		}
		return steady(cmp.Or(valueOf(latest.StatusMessage), valueOf(latest.Description))), nil
	})
}
