package scaling

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/access"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/names"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
)

const readLag = 5 * time.Second

// remains is what is left of a group that is being deleted. While its instances live, nothing else is looked at.
type remains struct {
	// spared means that what has the group's names is not provably its own.
	spared bool
	group  *cloud.ScalingGroup
	// access is by the ARN of each role that it has used.
	access                    map[string]access.Found
	templates, configurations []string
	identity                  identity
}

// DiscoverRemains implements provision.Provisioner.
func (p Provisioner) DiscoverRemains(
	ctx context.Context,
	aws cloud.Reader,
	subject provision.Subject,
) (provision.Findings, error) {
	owner, status := names.Of(subject.Cluster, subject.Group), &subject.Group.Status
	group, err := findGroup(ctx, aws, owner, status.ActiveScalingGroupName)
	_, contested := errors.AsType[*provision.FaultError](err)
	switch {
	case contested:
		return &remains{spared: true}, unlessDisowned(ctx, aws, status.ActiveScalingGroupName)
	case err != nil:
		return nil, err
	case group != nil && !isCopy(group, status):
		return &remains{group: group}, nil
	case group != nil:
		return &remains{spared: true}, nil
	}

	r := &remains{}
	roles := formerRoles(status, "")
	if r.identity, err = discoverRoleToDelete(ctx, aws, subject.Group, owner); err != nil {
		return nil, err
	}
	own := r.identity.role.Role
	tagged := own != nil && owner.Owns(own.Tags)
	if !tagged && (r.identity.role.Foreign(owner) || subject.Rival != "") {
		return &remains{spared: true}, nil
	}
	if r.identity.role.Foreign(owner) || !tagged && !mayHaveOwnRole(subject.Group, owner.NodeRole()) {
		r.identity, own = identity{}, nil
	}
	if own != nil {
		roles = append(formerRoles(status, own.ARN), own.ARN)
	}
	cluster, err := aws.Cluster(ctx, subject.Cluster)
	if err != nil {
		return nil, err
	}
	if r.access, err = p.discoverAccess(ctx, aws, subject, cluster, roles); err != nil {
		return nil, err
	}
	var templatesErr, configurationsErr error
	r.templates, templatesErr = stampedNames(ctx, owner, aws.TemplateNames)
	r.configurations, configurationsErr = stampedNames(ctx, owner, aws.LaunchConfigurationNames)
	return r, cmp.Or(
		unlessNeverAllowed(templatesErr, status.ActiveLaunchTemplateName != ""),
		unlessNeverAllowed(configurationsErr, status.ActiveLaunchConfigurationName != ""))
}

// isCopy reports whether a group only shares its tags with the one that we kept, as a clone made by hand does.
func isCopy(group *cloud.ScalingGroup, status *v1alpha1.InstanceGroupStatus) bool {
	return status.ClusterName != "" && status.ActiveScalingGroupName != "" && status.ActiveScalingGroupName != group.Name
}

// discoverRoleToDelete finds the role of our name even if the spec has since moved to one of the user's.
func discoverRoleToDelete(
	ctx context.Context,
	aws cloud.Reader,
	group *v1alpha1.InstanceGroup,
	owner names.Owner,
) (identity, error) {
	name := owner.NodeRole()
	if usesAsGiven(group, name) {
		return identity{}, nil
	}
	id, err := discoverOwnRole(ctx, aws, name)
	if err != nil {
		return identity{}, unlessNeverAllowed(err, mayHaveOwnRole(group, name))
	}
	return id, nil
}

// mayHaveOwnRole reports whether a role of that name is the group's even without tags, and not just a namesake.
func mayHaveOwnRole(group *v1alpha1.InstanceGroup, name string) bool {
	status := &group.Status
	if used := formerRoles(status, ""); len(used) > 0 {
		return slices.ContainsFunc(used, func(arn string) bool { return isRole(arn, name) })
	}
	eks := group.Spec.EKS
	usersRole := eks != nil && eks.Configuration != nil && eks.Configuration.RoleName != ""
	return !usersRole && cmp.Or(status.ClusterName, status.ActiveLaunchTemplateName, status.ActiveLaunchConfigurationName) != ""
}

// unlessDisowned holds a deletion while the Auto Scaling group that we kept lives on without its tags.
func unlessDisowned(ctx context.Context, aws cloud.Reader, recorded string) error {
	if recorded == "" {
		return nil
	}
	group, err := aws.ScalingGroup(ctx, recorded)
	if group == nil || names.Tagged(group.Tags).Complete() {
		return err
	}
	return provision.Faultf(provision.ReasonConflict, "The Auto Scaling group %s has lost an ownership tag, and is left alone. "+
		"Put the tag back to have it deleted, or remove the finalizer to keep it", recorded)
}

// unlessNeverAllowed drops the denial of a read of something that the group has not used. A policy need not allow it.
func unlessNeverAllowed(err error, used bool) error {
	if !used && cloud.Is(err, cloud.Denied) {
		return nil
	}
	return err
}

// Decide implements provision.Findings.
func (r *remains) Decide(subject provision.Subject) provision.Plan {
	plan := provision.NewPlan(subject)
	if r.group != nil {
		plan.Claim(subject)
		plan.Status.ActiveScalingGroupName = r.group.Name
		if !r.group.Deleting {
			plan.Add(cloud.DeleteScalingGroup{Name: r.group.Name})
		}
		plan.Say(v1alpha1.StateDeleting, provision.ReasonWaiting, "Waiting for %s and its instances to go", r.group.Name)
		return plan
	}
	if r.spared {
		plan.Say(v1alpha1.StateDeleted, "Deleted", "What has this group's names in AWS belongs to another, and stays")
		return plan
	}
	// AWS may not yet show an Auto Scaling group that was made just before.
	unseen := plan.Status.ClusterName != "" && plan.Status.ActiveScalingGroupName == ""
	if visible := subject.Group.DeletionTimestamp.Add(readLag); unseen && subject.Now.Before(visible) {
		plan.Say(v1alpha1.StateDeleting, provision.ReasonWaiting, "Making sure that no Auto Scaling group was just made")
		plan.Deadline = visible
		return plan
	}
	for _, arn := range slices.Sorted(maps.Keys(r.access)) {
		r.access[arn].Revoke(&plan, subject)
	}
	for _, name := range r.templates {
		plan.Add(cloud.DeleteTemplate{Name: name})
	}
	for _, name := range r.configurations {
		plan.Add(cloud.DeleteLaunchConfiguration{Name: name})
	}
	// The role goes last, since its access is found through it.
	if id := r.identity; id.role.Role == nil || !r.access[id.role.Role.ARN].UsedByOthers() {
		if id.profile != nil && id.profile.Role != "" {
			plan.Add(cloud.RemoveRoleFromProfile{Role: id.profile.Role, Profile: id.profile.Name})
		}
		if id.profile != nil {
			plan.Add(cloud.DeleteInstanceProfile{Name: id.profile.Name})
		}
		plan.Add(id.role.Remove()...)
	}
	plan.Say(v1alpha1.StateDeleted, "Deleted", "All that the group had in AWS is gone")
	return plan
}
