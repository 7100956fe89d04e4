package access

import (
	"fmt"
	"strings"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
)

const (
	typeLinux   = "EC2_LINUX"
	typeWindows = "EC2_WINDOWS"
	// grantedTag marks an access entry that the controller made.
	grantedTag = "quintet.io/granted"
)

// Grant plans what lets the role's nodes join, or returns what keeps them out and only a person can change.
func (f Found) Grant(plan *provision.Plan, subject provision.Subject) (problem string) {
	mode := f.role.mode()
	switch {
	case f.role.ARN == "" || f.role.Cluster == nil:
		return ""
	case f.entry != nil:
		return f.entryProblem()
	case mode == modeAPI && f.denied == nil:
		plan.Add(f.createEntry())
	case mode == modeAPI && plan.Status.ActiveScalingGroupName != "" && len(plan.Status.FormerRoleARNs) == 0:
		plan.Notef("The access entry of %s is not kept, so nodes join only if it exists: %v", f.role.ARN, f.denied)
	case mode == modeAPI:
		return fmt.Sprintf("The cluster admits nodes only by access entries, which the controller may not read: %v", f.denied)
	case mode == modeBoth && f.prefersEntry(subject):
		plan.Add(f.createEntry())
	default:
		return f.grantInAuth(plan)
	}
	return ""
}

// prefersEntry reports whether a role is new to the cluster, and access entries are not denied. An entry overrides aws-auth
// and suits one OS, so it could shut out nodes that depend on a mapping which has just been wiped.
func (f Found) prefersEntry(subject provision.Subject) bool {
	_, failure := subject.Tried.Of(f.createEntry())
	arn := withoutPath(f.role.ARN)
	inUse := f.shared || subject.Group.Status.ActiveScalingGroupName != "" ||
		f.auth.granted.Has(arn) || f.auth.roles.find(arn) >= 0
	return !inUse && f.unreadable == nil && f.denied == nil && !cloud.Is(failure, cloud.Denied)
}

func (f Found) createEntry() cloud.CreateAccessEntry {
	entry := cloud.AccessEntry{Type: typeLinux, Tags: map[string]string{grantedTag: "true"}}
	if f.role.Windows {
		entry.Type = typeWindows
	}
	return cloud.CreateAccessEntry{Cluster: f.role.Cluster.Name, PrincipalARN: f.role.ARN, Entry: entry}
}

func (f Found) entryProblem() string {
	wanted := f.createEntry().Entry.Type
	if f.entry.Type == wanted || f.entry.Type == typeWindows {
		return ""
	}
	return fmt.Sprintf("The access entry of %s has the type %s, which cannot change, and these nodes need %s: "+
		"give the group another role, or delete the entry", f.role.ARN, f.entry.Type, wanted)
}

func (f Found) grantInAuth(plan *provision.Plan) (problem string) {
	if f.unreadable != nil {
		return fmt.Sprintf("The role %s cannot be mapped until this is corrected: %v", f.role.ARN, f.unreadable)
	}
	step := mapRole{keeper: f.keeper, arn: withoutPath(f.role.ARN), windows: f.role.Windows}
	if i := f.auth.roles.find(step.arn); i >= 0 {
		entry := f.auth.roles.entries[i]
		if !strings.HasPrefix(entry.Username, nodePrefix) {
			return fmt.Sprintf("The ConfigMap %s maps the role %s to the username %.64q, and nodes need %s: "+
				"give the group another role, or correct the entry", AuthConfigMap, step.arn, entry.Username, nodeUsername)
		}
		if len(entry.lacks(nodeGroups(step.windows))) == 0 {
			return ""
		}
	}
	plan.Add(step)
	return ""
}

// Revoke plans the removal of the access that the controller granted, or that its own role has, unless another group
// needs it or someone has changed it. What it may not read or remove is left, with a note.
func (f Found) Revoke(plan *provision.Plan, subject provision.Subject) {
	if f.role.ARN == "" || f.shared {
		return
	}
	unmap := unmapRole{keeper: f.keeper, arn: withoutPath(f.role.ARN), own: f.role.Own}
	if f.unreadable != nil {
		plan.Notef("Could not %s: %v", unmap, f.unreadable)
	} else if f.auth.granted.Has(unmap.arn) || unmap.own && f.auth.roles.hasUnchanged(unmap.arn) {
		plan.Add(unmap)
	}

	if f.entry == nil || f.entry.Type != typeLinux && f.entry.Type != typeWindows {
		return
	}
	if _, granted := f.entry.Tags[grantedTag]; granted || f.role.Own {
		step := cloud.DeleteAccessEntry{Cluster: f.role.Cluster.Name, PrincipalARN: f.role.ARN}
		if _, failure := subject.Tried.Of(step); cloud.Is(failure, cloud.Denied) {
			plan.Notef("Could not %s: %v", step, failure)
		} else {
			plan.Add(step)
		}
	}
}
