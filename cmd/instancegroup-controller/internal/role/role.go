// Package role keeps an IAM role that a group owns.
package role

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/names"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
)

// Found is what IAM holds under a role's name.
type Found struct {
	Name string
	// Role is nil if there is none.
	Role     *cloud.Role
	Policies []string
}

// Discover reads a role and its policies.
func Discover(ctx context.Context, aws cloud.Reader, name string) (found Found, err error) {
	found.Name = name
	if found.Role, err = aws.Role(ctx, name); found.Role != nil {
		found.Policies, err = aws.AttachedPolicies(ctx, name)
	}
	return found, err
}

// Foreign reports whether the role's tags name another owner. A role without them is the owner's by its name.
func (f Found) Foreign(owner names.Owner) bool {
	return f.Role != nil && (f.Role.OtherRegion != "" || names.Tagged(f.Role.Tags) != names.Owner{} && !owner.Owns(f.Role.Tags))
}

// Conflict says whose a foreign role is.
func (f Found) Conflict() string {
	owner := names.Tagged(f.Role.Tags).String()
	if f.Role.OtherRegion != "" {
		owner += " in " + f.Role.OtherRegion
	}
	return fmt.Sprintf("The role %s belongs to %s. Give this group another name, or a role of yours", f.Name, owner)
}

// Keep returns the steps to a role that trusts the service, and has exactly those policies.
func (f Found) Keep(owner names.Owner, service string, policyARNs []string) (steps []provision.Step) {
	if f.Role == nil {
		steps = append(steps, cloud.CreateRole{Name: f.Name, Service: service, Tags: owner.Tags()})
	}
	// Attaching comes first, so that nodes lack no right while one policy replaces another.
	for _, policy := range policyARNs {
		if !slices.Contains(f.Policies, policy) {
			steps = append(steps, cloud.AttachPolicy{Role: f.Name, PolicyARN: policy})
		}
	}
	return append(steps, f.detachAllBut(policyARNs)...)
}

// Remove returns the steps that delete a role which is in no instance profile.
func (f Found) Remove() []provision.Step {
	if f.Role == nil {
		return nil
	}
	return append(f.detachAllBut(nil), cloud.DeleteRole{Name: f.Name})
}

func (f Found) detachAllBut(wanted []string) (steps []provision.Step) {
	for _, policy := range slices.Sorted(slices.Values(f.Policies)) {
		if !slices.Contains(wanted, policy) {
			steps = append(steps, cloud.DetachPolicy{Role: f.Name, PolicyARN: policy})
		}
	}
	return steps
}

// PolicyARNs turns the names of AWS's own policies into ARNs, and sorts them with those that are ARNs already.
func PolicyARNs(partition string, policies ...string) []string {
	arns := slices.Clone(policies)
	for i, policy := range arns {
		if !strings.HasPrefix(policy, "arn:") {
			arns[i] = "arn:" + partition + ":iam::aws:policy/" + policy
		}
	}
	slices.Sort(arns)
	return slices.Compact(arns)
}
