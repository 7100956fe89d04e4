package fargate

import (
	"context"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/hosted"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/names"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/role"
)

// remains is what is left of a group that is being deleted.
type remains struct {
	profile hosted.Thing
	// role is read once the profile is gone, and never if the spec calls it the user's.
	role role.Found
}

// DiscoverRemains implements provision.Provisioner.
func (Provisioner) DiscoverRemains(ctx context.Context, aws cloud.Reader, subject provision.Subject) (provision.Findings, error) {
	owner := names.Of(subject.Cluster, subject.Group)
	if subject.Rival != "" {
		return hosted.Rivalled(thing(owner, nil)), nil
	}
	profile, err := aws.FargateProfile(ctx, subject.Cluster, owner.FargateProfile())
	if err != nil {
		return nil, err
	}
	found := remains{profile: thing(owner, profile)}
	var usersRole string
	if block := subject.Group.Spec.Fargate; block != nil {
		usersRole = block.PodExecutionRoleARN
	}
	if profile != nil || isOwnRole(owner, usersRole) {
		return found, nil
	}
	// Ours may date from before the spec named another. But a controller that may not read it has never made it.
	found.role, err = role.Discover(ctx, aws, owner.FargateRole())
	if usersRole != "" && found.role.Role == nil && cloud.Is(err, cloud.Denied) {
		return found, nil
	}
	return found, err
}

// Decide implements provision.Findings.
func (r remains) Decide(subject provision.Subject) provision.Plan {
	plan := provision.NewPlan(subject)
	owner := names.Of(subject.Cluster, subject.Group)
	gone := r.profile.Remove(&plan, cloud.DeleteFargateProfile{Cluster: subject.Cluster, Name: owner.FargateProfile()})
	if gone && !r.role.Foreign(owner) {
		plan.Add(r.role.Remove()...)
	}
	return plan
}
