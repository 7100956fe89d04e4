// Package managed keeps an EKS managed node group.
package managed

import (
	"context"
	"strings"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/hosted"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
)

// Provisioner is the provisioner eks-managed.
type Provisioner struct{}

// findings is what EKS has for a live group.
type findings struct {
	clusterVersion string
	// group is nil if there is none.
	group *cloud.NodeGroup
	// update is the newest version update. It is read only to learn why ours has not brought the version.
	update    *cloud.NodeGroupUpdate
	updateErr error
}

// Discover implements provision.Provisioner.
func (Provisioner) Discover(ctx context.Context, aws cloud.Reader, subject provision.Subject) (provision.Findings, error) {
	if subject.Rival != "" {
		return hosted.Rivalled(thing(subject, nil)), nil
	}
	cluster, err := subject.ReadCluster(ctx, aws)
	if err != nil {
		return nil, err
	}
	found := findings{clusterVersion: cluster.Version}
	if found.group, err = aws.NodeGroup(ctx, subject.Cluster, subject.Group.Name); err != nil {
		return nil, err
	}
	if found.awaitsOutcome(subject.Group) {
		found.update, found.updateErr = aws.LatestVersionUpdate(ctx, subject.Cluster, subject.Group.Name)
		if found.updateErr != nil && !cloud.Is(found.updateErr, cloud.Denied) {
			return nil, found.updateErr
		}
	}
	return found, nil
}

// Decide implements provision.Findings.
func (f findings) Decide(subject provision.Subject) provision.Plan {
	plan := provision.NewPlan(subject)
	takeover := plan.Status.ClusterName == ""
	plan.Claim(subject)
	plan.Status.Lifecycle = v1alpha1.LifecycleNormal
	wanted := wantedGroup(subject.Group)
	if f.group == nil {
		plan.Status.ActiveScalingGroupName, plan.Status.VersionUpdate = "", nil
		plan.Add(cloud.CreateNodeGroup{Cluster: subject.Cluster, Group: wanted})
		return plan
	}

	plan.Status.CurrentMin, plan.Status.CurrentMax = int(f.group.Min), int(f.group.Max)
	plan.Status.ActiveScalingGroupName = strings.Join(hosted.Set(f.group.ScalingGroups), ",")
	plan.Status.NodesInstanceRoleARN = f.group.NodeRoleARN
	noteFixedFields(&plan, wanted, f.group)
	target := f.reviewVersions(&plan, versions{wanted.Version, wanted.ReleaseVersion}, takeover)
	if target != nil && justAccepted(&plan, subject) {
		sayUpdating(&plan, subject, *target)
		return plan
	}

	nodeGroup := thing(subject, f.group)
	if !nodeGroup.Settled(&plan) {
		return plan
	}
	// EKS takes one update at a time.
	if change := configChange(subject.Cluster, wanted, f.group); change != nil {
		plan.Add(*change)
		return plan
	}
	plan.Say(v1alpha1.StateReady, provision.ReasonReady, "The %s is %s%s",
		nodeGroup.Title, nodeGroup.Status, hosted.Because(nodeGroup.Issues))
	if target != nil {
		f.decideUpdate(&plan, subject, *target)
	}
	return plan
}

// remains is the node group of a group that is being deleted.
type remains hosted.Thing

// DiscoverRemains implements provision.Provisioner.
func (Provisioner) DiscoverRemains(ctx context.Context, aws cloud.Reader, subject provision.Subject) (provision.Findings, error) {
	if subject.Rival != "" {
		return hosted.Rivalled(thing(subject, nil)), nil
	}
	status := subject.Group.Status
	if status.ObservedGeneration > 0 && status.ClusterName == "" && status.ActiveScalingGroupName == "" {
		// The group was refused before it made or found anything, so a node group of its name is someone else's.
		return remains(thing(subject, nil)), nil
	}
	group, err := aws.NodeGroup(ctx, subject.Cluster, subject.Group.Name)
	if err != nil {
		return nil, err
	}
	return remains(thing(subject, group)), nil
}

// Decide implements provision.Findings.
func (r remains) Decide(subject provision.Subject) provision.Plan {
	plan := provision.NewPlan(subject)
	if gone := hosted.Thing(r).Remove(&plan, cloud.DeleteNodeGroup{Cluster: subject.Cluster, Name: subject.Group.Name}); !gone {
		plan.Claim(subject)
	}
	return plan
}

func thing(subject provision.Subject, group *cloud.NodeGroup) hosted.Thing {
	described := hosted.Thing{Title: "node group " + subject.Group.Name}
	if group != nil {
		described.Status, described.Issues = group.Status, group.Issues
	}
	return described
}
