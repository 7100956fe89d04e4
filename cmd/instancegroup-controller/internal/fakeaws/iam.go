package fakeaws

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

var iamActions = map[string]action{
	"CreateRole":                    (*AWS).createRole,
	"GetRole":                       onRole((*AWS).getRole),
	"DeleteRole":                    onRole((*AWS).deleteRole),
	"AttachRolePolicy":              onRole((*AWS).attachPolicy),
	"DetachRolePolicy":              onRole((*AWS).detachPolicy),
	"ListAttachedRolePolicies":      onRole((*AWS).listPolicies),
	"CreateInstanceProfile":         (*AWS).createProfile,
	"GetInstanceProfile":            onProfile((*AWS).getProfile),
	"DeleteInstanceProfile":         onProfile((*AWS).deleteProfile),
	"AddRoleToInstanceProfile":      onProfile((*AWS).addRoleToProfile),
	"RemoveRoleFromInstanceProfile": onProfile((*AWS).removeRoleFromProfile),
}

var (
	iamName   = regexp.MustCompile(`^[\w+=,.@-]+$`)
	policyARN = regexp.MustCompile(`^arn:aws[a-z-]*:iam::(aws|\d{12}):policy/[\w+=,.@/-]+$`)
)

func checkIAMName(field, name string, most int) *refusal {
	if !iamName.MatchString(name) {
		return invalid("The specified value for %s is invalid. "+
			"It must contain only alphanumeric characters and/or the following: +=,.@_-", field)
	}
	return checkLength(field, name, most)
}

// anyCase looks a name up as IAM does.
func anyCase[T any](named map[string]*T, name string) *T {
	if found := named[name]; found != nil {
		return found
	}
	for key, found := range named {
		if strings.EqualFold(key, name) {
			return found
		}
	}
	return nil
}

func noSuchEntity(format string, args ...any) *refusal {
	return refuse(http.StatusNotFound, "NoSuchEntity", format, args...)
}

func onRole(act func(*AWS, *Role, form) (markup, *refusal)) action {
	return func(a *AWS, f form) (markup, *refusal) {
		role, refused := a.roleIn(f)
		if refused != nil {
			return "", refused
		}
		return act(a, role, f)
	}
}

func (a *AWS) roleIn(f form) (*Role, *refusal) {
	name := f.text("RoleName")
	if role := anyCase(a.state.Roles, name); role != nil {
		return role, nil
	}
	return nil, cmp.Or(checkIAMName("roleName", name, 64), noSuchEntity("The role with name %s cannot be found.", name))
}

func (a *AWS) createRole(f form) (markup, *refusal) {
	role := &Role{
		Name: f.text("RoleName"), Path: f.textOr("Path", "/"), Trust: f.text("AssumeRolePolicyDocument"),
		Tags: f.tags("Tags.member"), spreads: after(a.options.Delays.Propagation),
	}
	role.ARN = a.iamARN("role", role.Path, role.Name)
	if refused := cmp.Or(checkIAMName("roleName", role.Name, 64), checkTags("InvalidInput", role.Tags)); refused != nil {
		return "", refused
	}
	if !json.Valid([]byte(role.Trust)) {
		return "", bad("MalformedPolicyDocument", "This policy contains invalid Json")
	}
	if len(role.Tags) > 0 {
		if refused := a.fault(Call{Service: "iam", Operation: "TagRole", Resource: role.Name}); refused != nil {
			return "", refused
		}
	}
	if anyCase(a.state.Roles, role.Name) != nil {
		return "", refuse(http.StatusConflict, "EntityAlreadyExists", "Role with name %s already exists.", role.Name)
	}
	a.state.Roles[role.Name] = role
	return a.getRole(role, f)
}

func (*AWS) getRole(role *Role, _ form) (markup, *refusal) {
	tags := members("Tags", keys(role.Tags), func(key string) markup { return field("Key", key) + field("Value", role.Tags[key]) })
	return element("Role", role.markup(), tags), nil
}

func (r *Role) markup() markup {
	return join(field("RoleName", r.Name), field("Path", r.Path), field("Arn", r.ARN), timestamp("CreateDate", longAgo),
		field("AssumeRolePolicyDocument", url.PathEscape(r.Trust)))
}

func (a *AWS) deleteRole(role *Role, _ form) (markup, *refusal) {
	if len(role.Policies) > 0 {
		return "", deleteConflict("detach all policies")
	}
	if slices.ContainsFunc(sorted(a.state.Profiles), func(p *Profile) bool { return p.Role == role.Name }) {
		return "", deleteConflict("remove roles from instance profile")
	}
	delete(a.state.Roles, role.Name)
	return "", nil
}

func deleteConflict(remedy string) *refusal {
	return refuse(http.StatusConflict, "DeleteConflict", "Cannot delete entity, must %s first.", remedy)
}

func (*AWS) attachPolicy(role *Role, f form) (markup, *refusal) {
	policy := f.text("PolicyArn")
	if !policyARN.MatchString(policy) {
		return "", bad("InvalidInput", "ARN %s is not valid.", policy)
	}
	if len(with(role.Policies, policy)) > 20 {
		return "", refuse(http.StatusConflict, "LimitExceeded", "Cannot exceed quota for PoliciesPerRole: 20")
	}
	role.Policies = with(role.Policies, policy)
	return "", nil
}

func (*AWS) detachPolicy(role *Role, f form) (markup, *refusal) {
	policy := f.text("PolicyArn")
	if !slices.Contains(role.Policies, policy) {
		return "", noSuchEntity("Policy %s was not found.", policy)
	}
	role.Policies = without(role.Policies, policy)
	return "", nil
}

func (a *AWS) listPolicies(role *Role, f form) (markup, *refusal) {
	policies, next := page(a, role.Policies, f.text("Marker"), f.numberOr("MaxItems", 100))
	return join(
		members("AttachedPolicies", policies, func(arn string) markup {
			return field("PolicyName", nameIn(arn)) + field("PolicyArn", arn)
		}),
		field("IsTruncated", next != ""), optional("Marker", next),
	), f.checkRange("ValidationError", "MaxItems", 1, 1000)
}
