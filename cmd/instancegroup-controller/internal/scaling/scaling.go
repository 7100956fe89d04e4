// Package scaling is the eks provisioner: an Auto Scaling group of the controller's own, with its role, its launch
// settings and its nodes.
package scaling

import (
	"context"
	"fmt"
	"strings"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/access"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/handoff"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/kube"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/names"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/roll"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/settings"
)

// Provisioner implements provision.Provisioner.
type Provisioner struct {
	Kube     kube.Cluster
	Access   *access.Keeper
	Settings settings.Settings
}

// findings is all that a live group's plan depends on.
type findings struct {
	settings settings.Settings
	owner    names.Owner
	// templated is false for a group that is to use launch configurations.
	templated bool
	cluster   *cloud.Cluster
	identity  identity
	resolved  resolved
	launches  launches

	// group is nil until it is made, and the rest is empty until then.
	group          *cloud.ScalingGroup
	hooks          []cloud.Hook
	warmPool       *cloud.WarmPool
	fleet          roll.Fleet
	recommendation *kube.Recommendation
	handoff        handoff.Found
}

// Discover implements provision.Provisioner.
func (p Provisioner) Discover(ctx context.Context, aws cloud.Reader, subject provision.Subject) (provision.Findings, error) {
	f := &findings{settings: p.Settings, owner: names.Of(subject.Cluster, subject.Group)}
	f.templated = subject.Group.Spec.EKS.Type == v1alpha1.TypeLaunchTemplate
	var err error
	if f.cluster, err = subject.ReadCluster(ctx, aws); err != nil {
		return nil, err
	}
	if f.group, err = findGroup(ctx, aws, f.owner, subject.Group.Status.ActiveScalingGroupName); err != nil {
		return nil, err
	}
	if f.group == nil {
		if err := checkCluster(ctx, aws, f.owner, subject.Group.Status.ActiveScalingGroupName); err != nil {
			return nil, err
		}
	}
	if f.identity, err = p.discoverIdentity(ctx, aws, subject, f); err != nil {
		return nil, err
	}
	if f.launches, err = discoverLaunches(ctx, aws, subject.Group, f); err != nil {
		return nil, err
	}
	if f.resolved, err = resolve(ctx, aws, subject.Group, f); err != nil {
		return nil, err
	}
	if f.group == nil || f.group.Deleting {
		return f, nil
	}
	return f, p.discoverGroup(ctx, aws, subject.Group, f)
}

// findGroup returns the Auto Scaling group that has the owner's tags, or nil if there is none and its name is free.
func findGroup(ctx context.Context, aws cloud.Reader, owner names.Owner, recorded string) (*cloud.ScalingGroup, error) {
	if recorded != "" && recorded != owner.Base() {
		if group, err := aws.ScalingGroup(ctx, recorded); err != nil || group != nil && owner.Owns(group.Tags) {
			return group, err
		}
	}
	named, err := aws.ScalingGroup(ctx, owner.Base())
	if err != nil || named != nil && owner.Owns(named.Tags) {
		return named, err
	}
	// The cluster's name matches in any case, which no filter does.
	tagged, err := aws.ScalingGroupsTagged(
		ctx,
		map[string]string{v1alpha1.TagNamespace: owner.Namespace, v1alpha1.TagName: owner.Name},
	)
	var owned []string
	var found *cloud.ScalingGroup
	for i := range tagged {
		if owner.Owns(tagged[i].Tags) {
			found, owned = &tagged[i], append(owned, tagged[i].Name)
		}
	}
	switch {
	case err != nil:
		return nil, err
	case len(owned) > 1:
		return nil, provision.Faultf(provision.ReasonConflict,
			"The Auto Scaling groups %s all have this group's ownership tags; take them off all but one", strings.Join(owned, ", "))
	case found == nil && named != nil:
		return nil, nameTaken(named)
	default:
		return found, nil
	}
}

func nameTaken(group *cloud.ScalingGroup) error {
	if other := names.Tagged(group.Tags); other.Complete() {
		return provision.Faultf(provision.ReasonConflict,
			"The Auto Scaling group %s belongs to %s. Give this group another name", group.Name, other)
	}
	return provision.Faultf(provision.ReasonConflict,
		"The Auto Scaling group %s lacks the three ownership tags, and is left alone. "+
			"Tag it if it is this group's; if not, give this group another name", group.Name)
}

// checkCluster refuses a spec that has moved to another cluster before the status could record the first.
func checkCluster(ctx context.Context, aws cloud.Reader, owner names.Owner, recorded string) error {
	if recorded == "" {
		return nil
	}
	group, err := aws.ScalingGroup(ctx, recorded)
	if group == nil {
		return err
	}
	if was := names.Tagged(group.Tags); was.Complete() && was.Namespace == owner.Namespace && was.Name == owner.Name {
		return provision.ClusterChanged(was.Cluster)
	}
	return nil
}

func (p Provisioner) discoverGroup(
	ctx context.Context,
	aws cloud.Reader,
	group *v1alpha1.InstanceGroup,
	f *findings,
) (err error) {
	name := f.group.Name
	if f.hooks, err = aws.LifecycleHooks(ctx, name); err != nil {
		return err
	}
	if f.group.HasWarmPool || group.Spec.EKS.WarmPool != nil {
		if f.warmPool, err = aws.WarmPool(ctx, name); err != nil {
			return err
		}
	}
	if f.fleet, err = roll.Discover(ctx, p.Kube, f.group, group.Status.Roll); err != nil {
		return err
	}
	if f.fleet.Missing() > 0 {
		// It only explains a wait, and older policies do not allow it.
		f.fleet.LaunchFailure, _ = aws.ScalingFailure(ctx, name)
	}
	if f.recommendation, err = p.Kube.LatestRecommendation(ctx, name, p.Settings.RecommendationNamespaces); err != nil {
		return fmt.Errorf("read spot recommendations: %w", err)
	}
	if group.Spec.Strategy.Type == v1alpha1.StrategyCRD {
		// The template reads the status, which may have been lost.
		current := group.DeepCopy()
		f.describe(&current.Status)
		f.handoff = handoff.Discover(ctx, p.Kube, current, launchID(&current.Status))
	}
	return nil
}

// launchID names the launch settings in use: by the stamp of the configuration, or that of the template and its version.
func launchID(status *v1alpha1.InstanceGroupStatus) string {
	stamp := func(name string) string { return name[strings.LastIndex(name, "-")+1:] }
	if status.ActiveLaunchTemplateName == "" {
		return stamp(status.ActiveLaunchConfigurationName)
	}
	return stamp(status.ActiveLaunchTemplateName) + "-" + status.LatestTemplateVersion
}
