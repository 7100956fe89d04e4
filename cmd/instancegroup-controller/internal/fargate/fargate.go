// Package fargate keeps a Fargate profile, and the role that it runs pods with.
package fargate

import (
	"cmp"
	"context"
	"maps"
	"path"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/hosted"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/names"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/role"
)

const (
	trustedService = "eks-fargate-pods.amazonaws.com"
	policy         = "AmazonEKSFargatePodExecutionRolePolicy"

	reasonCannotChange = "CannotChange"
)

// Provisioner is the provisioner eks-fargate.
type Provisioner struct{}

// findings is what AWS has for a live group.
type findings struct {
	partition string
	// profile is nil if there is none.
	profile *cloud.FargateProfile
	// role is read only if the spec names none.
	role role.Found
}

// Discover implements provision.Provisioner.
func (Provisioner) Discover(ctx context.Context, aws cloud.Reader, subject provision.Subject) (provision.Findings, error) {
	owner := names.Of(subject.Cluster, subject.Group)
	if subject.Rival != "" {
		return hosted.Rivalled(thing(owner, nil)), nil
	}
	cluster, err := subject.ReadCluster(ctx, aws)
	if err != nil {
		return nil, err
	}
	found := findings{partition: cluster.Partition}
	if found.profile, err = aws.FargateProfile(ctx, subject.Cluster, owner.FargateProfile()); err != nil {
		return nil, err
	}
	if subject.Group.Spec.Fargate.PodExecutionRoleARN == "" {
		found.role, err = role.Discover(ctx, aws, owner.FargateRole())
	}
	return found, err
}

// Decide implements provision.Findings.
func (f findings) Decide(subject provision.Subject) provision.Plan {
	plan := provision.NewPlan(subject)
	owner := names.Of(subject.Cluster, subject.Group)
	if f.role.Foreign(owner) {
		plan.Say(v1alpha1.StateError, provision.ReasonConflict, "%s", f.role.Conflict())
		return plan
	}
	plan.Claim(subject)
	wanted := wantedProfile(owner, subject.Group.Spec.Fargate)
	profile := thing(owner, f.profile)

	// A profile that has another role is left as it is, so ours would be of no use.
	if wanted.RoleARN == "" && (f.profile == nil || isOwnRole(owner, f.profile.RoleARN)) {
		// Other policies stay, since Fargate's logging needs one and the spec has no field for it.
		plan.Add(f.role.Keep(owner, trustedService, role.PolicyARNs(f.partition, append([]string{policy}, f.role.Policies...)...))...)
		if f.role.Role == nil {
			return plan
		}
		wanted.RoleARN = f.role.Role.ARN
	}
	switch {
	case f.profile == nil:
		plan.Add(cloud.CreateFargateProfile{Cluster: subject.Cluster, Profile: wanted})
	case f.profile.Status == hosted.CreateFailed:
		plan.Add(cloud.DeleteFargateProfile{Cluster: subject.Cluster, Name: wanted.Name})
	case profile.Settled(&plan):
		compare(&plan, owner, wanted, f.profile)
	}
	return plan
}

func compare(plan *provision.Plan, owner names.Owner, wanted cloud.FargateProfile, actual *cloud.FargateProfile) {
	var differences, tags hosted.Differences
	differences.Compare("podExecutionRoleArn", cmp.Or(wanted.RoleARN, owner.FargateRole()), actual.RoleARN)
	differences.CompareSets("subnets", wanted.Subnets, actual.Subnets)
	differences.CompareSets("selectors", describe(wanted.Selectors), describe(actual.Selectors))
	if tags.CompareTags(wanted.Tags, actual.Tags); len(tags) > 0 {
		plan.Notef("These are set only when a Fargate profile is made, and differ: %s. Change them in EKS", &tags)
	}
	if len(differences) > 0 {
		plan.Say(v1alpha1.StateError, reasonCannotChange,
			"The Fargate profile %s cannot be edited, and differs in %s. Undo the change, or make a new group and delete this one",
			wanted.Name, &differences)
		return
	}
	plan.Say(v1alpha1.StateReady, provision.ReasonReady, "The Fargate profile %s is %s", wanted.Name, actual.Status)
}

func wantedProfile(owner names.Owner, block *v1alpha1.FargateSpec) cloud.FargateProfile {
	wanted := cloud.FargateProfile{
		Name: owner.FargateProfile(), RoleARN: block.PodExecutionRoleARN, Subnets: hosted.Set(block.Subnets), Tags: map[string]string{},
	}
	for _, selector := range block.Selectors {
		wanted.Selectors = append(wanted.Selectors, cloud.FargateSelector(selector))
	}
	for _, pairs := range block.Tags {
		maps.Copy(wanted.Tags, pairs)
	}
	return wanted
}

func describe(selectors []cloud.FargateSelector) (texts []string) {
	for _, selector := range selectors {
		texts = append(texts, strings.TrimSpace(selector.Namespace+" "+labels.Set(selector.Labels).String()))
	}
	return texts
}

func isOwnRole(owner names.Owner, arn string) bool {
	return strings.EqualFold(path.Base(arn), owner.FargateRole())
}

func thing(owner names.Owner, profile *cloud.FargateProfile) hosted.Thing {
	described := hosted.Thing{Title: "Fargate profile " + owner.FargateProfile()}
	if profile != nil {
		described.Status = profile.Status
	}
	return described
}
