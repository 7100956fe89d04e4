package scaling

import (
	"context"
	"slices"
	"strings"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/access"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/names"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/role"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/userdata"
)

// identity is who the nodes are, to AWS and to the cluster.
type identity struct {
	// own is false for a role and a profile of the user's, which are never changed.
	own     bool
	role    role.Found
	profile *cloud.InstanceProfile
	// access is that of the role, once it exists, and former that of earlier roles, by ARN.
	access access.Found
	former map[string]access.Found
}

func (p Provisioner) discoverIdentity(
	ctx context.Context, aws cloud.Reader, subject provision.Subject, f *findings,
) (id identity, err error) {
	if config := subject.Group.Spec.EKS.Configuration; config.RoleName != "" {
		id, err = discoverUsersRole(ctx, aws, config)
	} else {
		id, err = discoverOwnRole(ctx, aws, f.owner.NodeRole())
	}
	switch {
	case err != nil:
		return id, err
	case f.group != nil:
	case id.own && id.role.Foreign(f.owner):
		return id, provision.Faultf(provision.ReasonConflict, "%s", id.role.Conflict())
	case subject.Rival != "":
		return id, provision.Faultf(provision.ReasonConflict,
			"The InstanceGroup %s has the same name in AWS, %s; give this group another name", subject.Rival, f.owner.Base())
	}
	if id.role.Role == nil {
		if was := subject.Group.Status.NodesInstanceRoleARN; isRole(was, id.role.Name) {
			id.access, err = p.Access.Discover(ctx, aws, subject, access.Role{Cluster: f.cluster, ARN: was, Own: true})
		}
		return id, err
	}

	windows := userdata.FamilyOf(subject.Group) == userdata.Windows
	nodes := access.Role{Cluster: f.cluster, ARN: id.role.Role.ARN, Windows: windows, Own: id.own}
	id.access, err = p.Access.Discover(ctx, aws, subject, nodes)
	if err == nil {
		id.former, err = p.discoverAccess(ctx, aws, subject, f.cluster, formerRoles(&subject.Group.Status, id.role.Role.ARN))
	}
	return id, err
}

func discoverOwnRole(ctx context.Context, aws cloud.Reader, name string) (id identity, err error) {
	id.own = true
	if id.role, err = role.Discover(ctx, aws, name); err == nil {
		id.profile, err = aws.InstanceProfile(ctx, name)
	}
	return id, err
}

func discoverUsersRole(ctx context.Context, aws cloud.Reader, config *v1alpha1.Configuration) (id identity, err error) {
	if id.role.Role, err = aws.Role(ctx, config.RoleName); err != nil {
		return id, err
	} else if id.role.Role == nil {
		return id, provision.Faultf(reasonNameNotFound, "IAM has no role %q; create it, or change roleName", config.RoleName)
	}
	if id.profile, err = aws.InstanceProfile(ctx, config.InstanceProfileName); err == nil && id.profile == nil {
		err = provision.Faultf(reasonNameNotFound,
			"IAM has no instance profile %q; create it, or change instanceProfileName", config.InstanceProfileName)
	}
	return id, err
}

// discoverAccess reads the access of roles that are to lose it.
func (p Provisioner) discoverAccess(
	ctx context.Context, aws cloud.Reader, subject provision.Subject, cluster *cloud.Cluster, arns []string,
) (found map[string]access.Found, err error) {
	ownName := names.Of(subject.Cluster, subject.Group).NodeRole()
	found = map[string]access.Found{}
	for _, arn := range arns {
		own := isRole(arn, ownName) && !usesAsGiven(subject.Group, ownName)
		if found[arn], err = p.Access.Discover(ctx, aws, subject, access.Role{Cluster: cluster, ARN: arn, Own: own}); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func isRole(arn, name string) bool { return strings.HasSuffix(arn, ":role/"+name) }

// usesAsGiven reports whether a spec, valid or not, names that role or profile as the user's own.
func usesAsGiven(group *v1alpha1.InstanceGroup, name string) bool {
	if group.Spec.EKS == nil || group.Spec.EKS.Configuration == nil {
		return false
	}
	config := group.Spec.EKS.Configuration
	return strings.EqualFold(config.RoleName, name) || config.RoleName != "" && strings.EqualFold(config.InstanceProfileName, name)
}

// formerRoles returns the roles of a status other than the current one.
func formerRoles(status *v1alpha1.InstanceGroupStatus, current string) []string {
	all := append(slices.Clone(status.FormerRoleARNs), status.NodesInstanceRoleARN)
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(arn string) bool { return arn == "" || arn == current })
}

// admit records the role and lets its nodes join. It returns why they cannot, or "".
func (d *decision) admit() (problem string) {
	current, status := d.identity.role.Role, &d.plan.Status
	if current == nil {
		// Someone may have deleted the role. Its access entry is bound to it, and would not admit the next of its name.
		d.identity.access.Revoke(&d.plan, d.subject)
		return ""
	}
	if status.NodesInstanceRoleARN != current.ARN {
		status.FormerRoleARNs, status.NodesInstanceRoleARN = formerRoles(status, current.ARN), current.ARN
		// Only the status can tell a deletion about a role that is not found by its name.
		d.plan.RecordFirst = d.plan.RecordFirst || !d.identity.own || len(status.FormerRoleARNs) > 0
	}
	return d.identity.access.Grant(&d.plan, d.subject)
}

// retireFormerRoles withdraws their access once every node has been launched anew. That nothing is outdated proves
// too little: a role can change inside a profile, and instances keep the old one's credentials.
func (d *decision) retireFormerRoles() {
	status := &d.plan.Status
	renewed := status.OutdatedNodes == 0 && (status.Roll != nil || len(d.fleet.Members) == 0)
	if !renewed || !strings.EqualFold(d.identity.profile.Role, d.identity.role.Role.Name) {
		return
	}
	var left []string
	for _, arn := range status.FormerRoleARNs {
		before := len(d.plan.Steps)
		if d.identity.former[arn].Revoke(&d.plan, d.subject); len(d.plan.Steps) > before {
			left = append(left, arn)
		}
	}
	status.FormerRoleARNs = left
}

// keepRole returns the steps to a role of our own, with its policies, inside its profile.
func (d *decision) keepRole() []provision.Step {
	id := d.identity
	if !id.own {
		if !strings.EqualFold(id.profile.Role, d.config.RoleName) {
			d.plan.Notef("The instance profile %s does not hold the role %s, which is the one that may join the cluster",
				id.profile.Name, d.config.RoleName)
		}
		return nil
	}
	policies := append([]string{"AmazonEKSWorkerNodePolicy", "AmazonEC2ContainerRegistryReadOnly"}, d.config.ManagedPolicies...)
	if !strings.EqualFold(d.subject.Group.Annotations[v1alpha1.AnnotationIRSA], "true") {
		policies = append(policies, "AmazonEKS_CNI_Policy")
	}
	name := id.role.Name
	steps := id.role.Keep(d.owner, "ec2.amazonaws.com", role.PolicyARNs(d.cluster.Partition, policies...))
	switch {
	case id.profile == nil:
		steps = append(steps, cloud.CreateInstanceProfile{Name: name})
	case strings.EqualFold(id.profile.Role, name):
		return steps
	case id.profile.Role != "":
		steps = append(steps, cloud.RemoveRoleFromProfile{Role: id.profile.Role, Profile: name})
	}
	return append(steps, cloud.AddRoleToProfile{Role: name, Profile: name})
}
