package awsclient

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
)

// clearedMetadata stands for none, since AWS refuses an empty string. Making the hook anew would clear it too, but
// would release every instance that is waiting on it.
const clearedMetadata = " "

func (p *pass) LifecycleHooks(ctx context.Context, group string) ([]cloud.Hook, error) {
	return read(p, cloud.LifecycleHooks, question{"autoscaling:DescribeLifecycleHooks", group}, func() ([]cloud.Hook, error) {
		out, err := p.scaling.DescribeLifecycleHooks(ctx, &autoscaling.DescribeLifecycleHooksInput{AutoScalingGroupName: &group})
		if err != nil {
			return nil, absentFromScaling.ignore(err)
		}
		return each(out.LifecycleHooks, hookFrom), nil
	})
}

func hookFrom(found types.LifecycleHook) cloud.Hook {
	hook := cloud.Hook{
		Name:             valueOf(found.LifecycleHookName),
		Transition:       valueOf(found.LifecycleTransition),
		DefaultResult:    valueOf(found.DefaultResult),
		HeartbeatSeconds: wide(found.HeartbeatTimeout),
		NotificationARN:  valueOf(found.NotificationTargetARN),
	}
	// A role cannot be cleared, and means nothing without a target.
	if hook.NotificationARN != "" {
		hook.RoleARN = valueOf(found.RoleARN)
	}
	if metadata := valueOf(found.NotificationMetadata); metadata != clearedMetadata {
		hook.Metadata = metadata
	}
	return hook
}

func hookSpecification(hook cloud.Hook) types.LifecycleHookSpecification {
	return types.LifecycleHookSpecification{
		LifecycleHookName:     &hook.Name,
		LifecycleTransition:   &hook.Transition,
		DefaultResult:         ifSet(hook.DefaultResult),
		HeartbeatTimeout:      ifSet(narrow(hook.HeartbeatSeconds)),
		NotificationTargetARN: ifSet(hook.NotificationARN),
		RoleARN:               ifSet(hook.RoleARN),
		NotificationMetadata:  ifSet(hook.Metadata),
	}
}

func (p *pass) changeHook(ctx context.Context, step cloud.Step) error {
	switch s := step.(type) {
	case cloud.PutHook:
		return p.putHook(ctx, s)
	case cloud.DeleteHook:
		input := &autoscaling.DeleteLifecycleHookInput{AutoScalingGroupName: &s.Group, LifecycleHookName: &s.Name}
		return absentFromScaling.ignore(errorOf(p.scaling.DeleteLifecycleHook(ctx, input)))
	}
	return unknown(step)
}

func (p *pass) putHook(ctx context.Context, step cloud.PutHook) error {
	hooks, err := p.LifecycleHooks(ctx, step.Group)
	if err != nil {
		return err
	}
	wanted := hookSpecification(step.Hook)
	// AWS keeps what an edit leaves out.
	if index := slices.IndexFunc(hooks, func(hook cloud.Hook) bool { return hook.Name == step.Hook.Name }); index >= 0 {
		if hooks[index].NotificationARN != "" && step.Hook.NotificationARN == "" {
			wanted.NotificationTargetARN = new("")
		}
		if hooks[index].Metadata != "" && step.Hook.Metadata == "" {
			wanted.NotificationMetadata = new(clearedMetadata)
		}
	}
	return errorOf(p.scaling.PutLifecycleHook(ctx, &autoscaling.PutLifecycleHookInput{
		AutoScalingGroupName:  &step.Group,
		LifecycleHookName:     wanted.LifecycleHookName,
		LifecycleTransition:   wanted.LifecycleTransition,
		DefaultResult:         wanted.DefaultResult,
		HeartbeatTimeout:      wanted.HeartbeatTimeout,
		NotificationTargetARN: wanted.NotificationTargetARN,
		RoleARN:               wanted.RoleARN,
		NotificationMetadata:  wanted.NotificationMetadata,
	}))
}
