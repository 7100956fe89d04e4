package awsclient

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
)

const (
	tagsPerCall    = 25
	standbyPerCall = 20
)

var notInService = coded("ValidationError").saying(`not in InService|not part of|not found`)

func (p *pass) changeScalingGroup(ctx context.Context, step cloud.Step) error {
	switch s := step.(type) {
	case cloud.CreateScalingGroup:
		// The group of that name may be another's, or on its way out. The next read tells.
		return coded("AlreadyExists").await(errorOf(p.scaling.CreateAutoScalingGroup(ctx, creationOf(s))))
	case cloud.UpdateScalingGroup:
		return errorOf(p.scaling.UpdateAutoScalingGroup(ctx, updateOf(s.Name, s.Shape)))
	case cloud.DeleteScalingGroup:
		input := &autoscaling.DeleteAutoScalingGroupInput{AutoScalingGroupName: &s.Name, ForceDelete: new(true)}
		return absentFromScaling.ignore(errorOf(p.scaling.DeleteAutoScalingGroup(ctx, input)))
	case cloud.SetTags:
		return inBatches(groupTags(s.Group, s.Tags), tagsPerCall, func(tags []types.Tag) error {
			return errorOf(p.scaling.CreateOrUpdateTags(ctx, &autoscaling.CreateOrUpdateTagsInput{Tags: tags}))
		})
	case cloud.DeleteTags:
		tags := each(s.Keys, func(key string) types.Tag { return groupTag(s.Group, key) })
		return inBatches(tags, tagsPerCall, func(tags []types.Tag) error {
			return errorOf(p.scaling.DeleteTags(ctx, &autoscaling.DeleteTagsInput{Tags: tags}))
		})
	case cloud.PutWarmPool:
		return errorOf(p.scaling.PutWarmPool(ctx, &autoscaling.PutWarmPoolInput{
			AutoScalingGroupName: &s.Group, MinSize: new(narrow(s.Min)), MaxGroupPreparedCapacity: new(narrow(s.MaxPrepared)),
		}))
	case cloud.DeleteWarmPool:
		input := &autoscaling.DeleteWarmPoolInput{AutoScalingGroupName: &s.Group, ForceDelete: new(true)}
		return absentFromScaling.ignore(errorOf(p.scaling.DeleteWarmPool(ctx, input)))
	case cloud.EnterStandby:
		return inBatches(s.Instances, standbyPerCall, func(ids []string) error {
			return notInService.await(errorOf(p.scaling.EnterStandby(ctx, &autoscaling.EnterStandbyInput{
				AutoScalingGroupName: &s.Group, InstanceIds: ids, ShouldDecrementDesiredCapacity: new(false),
			})))
		})
	case cloud.TerminateInstance:
		input := &autoscaling.TerminateInstanceInAutoScalingGroupInput{InstanceId: &s.ID, ShouldDecrementDesiredCapacity: new(false)}
		return absentFromScaling.ignore(errorOf(p.scaling.TerminateInstanceInAutoScalingGroup(ctx, input)))
	}
	return p.changeSwitches(ctx, step)
}

// changeSwitches turns processes and metrics on and off.
func (p *pass) changeSwitches(ctx context.Context, step cloud.Step) error {
	switch s := step.(type) {
	case cloud.SuspendProcesses:
		input := &autoscaling.SuspendProcessesInput{AutoScalingGroupName: &s.Group, ScalingProcesses: s.Processes}
		return unlessEmpty(s.Processes, func() error { return errorOf(p.scaling.SuspendProcesses(ctx, input)) })
	case cloud.ResumeProcesses:
		input := &autoscaling.ResumeProcessesInput{AutoScalingGroupName: &s.Group, ScalingProcesses: s.Processes}
		return unlessEmpty(s.Processes, func() error { return errorOf(p.scaling.ResumeProcesses(ctx, input)) })
	case cloud.EnableMetrics:
		input := &autoscaling.EnableMetricsCollectionInput{
			AutoScalingGroupName: &s.Group, Metrics: s.Metrics, Granularity: new("1Minute"),
		}
		return unlessEmpty(s.Metrics, func() error { return errorOf(p.scaling.EnableMetricsCollection(ctx, input)) })
	case cloud.DisableMetrics:
		input := &autoscaling.DisableMetricsCollectionInput{AutoScalingGroupName: &s.Group, Metrics: s.Metrics}
		return unlessEmpty(s.Metrics, func() error { return errorOf(p.scaling.DisableMetricsCollection(ctx, input)) })
	}
	return unknown(step)
}

// unlessEmpty keeps an empty list from AWS, to which it means all.
func unlessEmpty(names []string, send func() error) error {
	if len(names) == 0 {
		return nil
	}
	return send()
}

func creationOf(step cloud.CreateScalingGroup) *autoscaling.CreateAutoScalingGroupInput {
	shape := updateOf(step.Name, step.Shape)
	return &autoscaling.CreateAutoScalingGroupInput{
		AutoScalingGroupName:           &step.Name,
		MinSize:                        shape.MinSize,
		MaxSize:                        shape.MaxSize,
		DesiredCapacity:                shape.MinSize,
		VPCZoneIdentifier:              shape.VPCZoneIdentifier,
		LaunchConfigurationName:        shape.LaunchConfigurationName,
		LaunchTemplate:                 shape.LaunchTemplate,
		MixedInstancesPolicy:           shape.MixedInstancesPolicy,
		Tags:                           groupTags(step.Name, step.Tags),
		LifecycleHookSpecificationList: each(step.Hooks, hookSpecification),
	}
}

// updateOf names exactly one of the three kinds of source, which AWS puts in place of whichever the group had.
func updateOf(name string, shape cloud.Shape) *autoscaling.UpdateAutoScalingGroupInput {
	input := &autoscaling.UpdateAutoScalingGroupInput{
		AutoScalingGroupName: &name,
		MinSize:              new(narrow(shape.Min)),
		MaxSize:              new(narrow(shape.Max)),
		VPCZoneIdentifier:    ifSet(strings.Join(shape.Subnets, ",")),
	}
	template := ifSet(types.LaunchTemplateSpecification{
		LaunchTemplateName: ifSet(shape.Source.Template), Version: ifSet(shape.Source.Version),
	})
	switch {
	case shape.Source.Configuration != "":
		input.LaunchConfigurationName = &shape.Source.Configuration
	case shape.Mixed != nil:
		input.MixedInstancesPolicy = mixedPolicy(template, shape.Mixed)
	default:
		input.LaunchTemplate = template
	}
	return input
}

func mixedPolicy(template *types.LaunchTemplateSpecification, policy *cloud.MixedPolicy) *types.MixedInstancesPolicy {
	return &types.MixedInstancesPolicy{
		LaunchTemplate: &types.LaunchTemplate{
			LaunchTemplateSpecification: template,
			Overrides: each(policy.Types, func(kind cloud.WeightedType) types.LaunchTemplateOverrides {
				return types.LaunchTemplateOverrides{InstanceType: &kind.Name, WeightedCapacity: new(decimal(kind.Weight))}
			}),
		},
		InstancesDistribution: &types.InstancesDistribution{
			OnDemandAllocationStrategy:          ifSet(policy.OnDemandStrategy),
			SpotAllocationStrategy:              ifSet(policy.SpotStrategy),
			OnDemandBaseCapacity:                new(narrow(policy.OnDemandBase)),
			OnDemandPercentageAboveBaseCapacity: new(narrow(policy.OnDemandPercent)),
			SpotInstancePools:                   ifSet(narrow(policy.SpotPools)),
		},
	}
}

func groupTags(group string, tags map[string]string) []types.Tag {
	return eachPair(tags, func(key, value string) types.Tag {
		tag := groupTag(group, key)
		tag.Value, tag.PropagateAtLaunch = &value, new(true)
		return tag
	})
}

func groupTag(group, key string) types.Tag {
	return types.Tag{ResourceType: new("auto-scaling-group"), ResourceId: &group, Key: &key}
}
