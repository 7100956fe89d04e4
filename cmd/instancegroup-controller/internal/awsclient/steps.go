package awsclient

import (
	"context"
	"fmt"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
)

// Do lets the SDK retry every write. That is safe because each one sets a value, names what it makes or removes, or
// carries a token that is the same on every attempt.
func (p *pass) Do(ctx context.Context, step cloud.Step) error {
	// A step that failed may have taken effect too.
	defer p.forget(outdatedBy(step)...)

	switch step.Changes() {
	case cloud.Roles, cloud.InstanceProfiles:
		return bare(p.changeIAM(ctx, step))
	case cloud.Launches:
		return bare(p.changeLaunch(ctx, step))
	case cloud.ScalingGroups:
		return bare(p.changeScalingGroup(ctx, step))
	case cloud.LifecycleHooks:
		return bare(p.changeHook(ctx, step))
	case cloud.AccessEntries:
		return bare(p.changeAccessEntry(ctx, step))
	case cloud.NodeGroups:
		return bare(p.changeNodeGroup(ctx, step))
	case cloud.FargateProfiles:
		return bare(p.changeFargateProfile(ctx, step))
	}
	return unknown(step)
}

func outdatedBy(step cloud.Step) []cloud.Resource {
	switch step.(type) {
	case cloud.CreateScalingGroup, cloud.DeleteScalingGroup:
		return []cloud.Resource{step.Changes(), cloud.LifecycleHooks}
	}
	return []cloud.Resource{step.Changes()}
}

func unknown(step cloud.Step) error { return fmt.Errorf("there is no call for the step %T", step) }

// taggedIfAllowed creates without tags if it is denied with them, since tagging takes a permission of its own.
func taggedIfAllowed(tags map[string]string, create func(tags map[string]string) error) error {
	err := create(mapIfAny(tags))
	if len(tags) > 0 && cloud.Is(err, cloud.Denied) {
		return create(nil)
	}
	return err
}
