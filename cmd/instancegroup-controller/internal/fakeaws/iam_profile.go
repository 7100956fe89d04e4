package fakeaws

import (
	"net/http"
)

func onProfile(act func(*AWS, *Profile, form) (markup, *refusal)) action {
	return func(a *AWS, f form) (markup, *refusal) {
		name := f.text("InstanceProfileName")
		if refused := checkIAMName("instanceProfileName", name, 128); refused != nil {
			return "", refused
		}
		profile := anyCase(a.state.Profiles, name)
		if profile == nil {
			return "", noSuchEntity("Instance Profile %s cannot be found.", name)
		}
		return act(a, profile, f)
	}
}

func (a *AWS) createProfile(f form) (markup, *refusal) {
	profile := &Profile{Name: f.text("InstanceProfileName"), Path: f.textOr("Path", "/")}
	profile.ARN = a.iamARN("instance-profile", profile.Path, profile.Name)
	if refused := checkIAMName("instanceProfileName", profile.Name, 128); refused != nil {
		return "", refused
	}
	if anyCase(a.state.Profiles, profile.Name) != nil {
		return "", refuse(http.StatusConflict, "EntityAlreadyExists", "Instance Profile %s already exists.", profile.Name)
	}
	profile.spreads = after(a.options.Delays.Propagation)
	a.state.Profiles[profile.Name] = profile
	return a.getProfile(profile, f)
}

func (a *AWS) getProfile(profile *Profile, _ form) (markup, *refusal) {
	var roles []*Role
	if role := a.state.Roles[profile.Role]; role != nil {
		roles = append(roles, role)
	}
	return element("InstanceProfile", field("InstanceProfileName", profile.Name), field("Path", profile.Path),
		field("Arn", profile.ARN), timestamp("CreateDate", longAgo), members("Roles", roles, (*Role).markup)), nil
}

func (a *AWS) deleteProfile(profile *Profile, _ form) (markup, *refusal) {
	if profile.Role != "" {
		return "", deleteConflict("remove roles from instance profile")
	}
	delete(a.state.Profiles, profile.Name)
	return "", nil
}

func (a *AWS) addRoleToProfile(profile *Profile, f form) (markup, *refusal) {
	role, refused := a.roleIn(f)
	if refused != nil {
		return "", refused
	}
	if profile.Role != "" {
		return "", refuse(http.StatusConflict, "LimitExceeded", "Cannot exceed quota for InstanceSessionsPerInstanceProfile: 1")
	}
	profile.Role, profile.spreads = role.Name, after(a.options.Delays.Propagation)
	return "", nil
}

func (a *AWS) removeRoleFromProfile(profile *Profile, f form) (markup, *refusal) {
	role, refused := a.roleIn(f)
	if refused != nil {
		return "", refused
	}
	if profile.Role != role.Name {
		return "", noSuchEntity("The role with name %s is not in the instance profile %s.", role.Name, profile.Name)
	}
	profile.Role = ""
	return "", nil
}

// visibleRole returns the role of an ARN as other services see it, which is nil until it has spread.
func (s *State) visibleRole(arn string) *Role {
	if role := s.Roles[nameIn(arn)]; role != nil && role.ARN == arn && passed(role.spreads) {
		return role
	}
	return nil
}

// visibleProfile is visibleRole for an instance profile, by ARN or name.
func (s *State) visibleProfile(reference string) *Profile {
	if p := s.Profiles[nameIn(reference)]; p != nil && (p.ARN == reference || p.Name == reference) && passed(p.spreads) {
		return p
	}
	return nil
}
