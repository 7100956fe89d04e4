package fakeaws

import (
	"cmp"
	"slices"
	"strings"
)

func (a *AWS) createFargateProfile(r eksRequest) (markup, *refusal) {
	profile, refused := decode[FargateProfile](r)
	role := a.state.visibleRole(profile.RoleARN)
	switch refused = cmp.Or(refused, checkTags(invalidParameter, profile.Tags), a.state.checkPrivate(profile.Subnets)); {
	case refused != nil:
		return "", refused
	case len(profile.Name) > 100 || !eksName.MatchString(profile.Name):
		return "", bad(invalidParameter, "The Fargate profile name parameter is not valid.")
	case len(profile.Selectors) == 0 || len(profile.Selectors) > 5:
		return "", bad(invalidParameter, "A Fargate profile must have between 1 and 5 selectors.")
	case slices.ContainsFunc(profile.Selectors, func(s Selector) bool { return s.Namespace == "" }):
		return "", bad(invalidParameter, "Each selector must have a namespace.")
	case role == nil || !strings.Contains(role.Trust, "eks-fargate-pods.amazonaws.com"):
		return "", bad(invalidParameter, "Misconfigured PodExecutionRole Trust Policy; "+
			"Please add the eks-fargate-pods.amazonaws.com Service Principal")
	case r.cluster.FargateProfiles[r.name] != nil:
		return "", inUse("A Fargate Profile already exists with this name in this cluster.")
	}
	if refused := r.cluster.checkNoneDeleting(); refused != nil {
		return "", refused
	}
	if len(profile.Subnets) == 0 {
		profile.Subnets = slices.DeleteFunc(keys(a.state.Subnets), func(id string) bool {
			return a.state.Subnets[id].Public || a.state.Subnets[id].VPC != r.cluster.VPC
		})
	}
	profile.Status, profile.due = creating, after(a.options.Delays.EKS)
	r.cluster.FargateProfiles[r.name] = &profile
	return a.describeFargateProfile(r)
}

func (s *State) checkPrivate(subnets []string) *refusal {
	for _, id := range subnets {
		if subnet := s.Subnets[id]; subnet == nil || subnet.Public {
			return bad(invalidParameter, "Subnet %s provided in Fargate Profile is not a private subnet", id)
		}
	}
	return nil
}

func (c *Cluster) checkNoneDeleting() *refusal {
	for _, profile := range sorted(c.FargateProfiles) {
		if profile.Status == deleting {
			return inUse("Cluster %s currently has Fargate profile %s in status DELETING", c.Name, profile.Name)
		}
	}
	return nil
}

func (*AWS) describeFargateProfile(r eksRequest) (markup, *refusal) {
	profile := r.cluster.FargateProfiles[r.name]
	if profile == nil {
		return "", notFound("No Fargate Profile found with name: %s.", r.name)
	}
	return encoded(map[string]*FargateProfile{"fargateProfile": profile}), nil
}

func (a *AWS) deleteFargateProfile(r eksRequest) (markup, *refusal) {
	if profile := r.cluster.FargateProfiles[r.name]; profile != nil {
		if profile.Status == creating {
			return "", inUse("Fargate profile %s is in status CREATING", profile.Name)
		}
		if refused := r.cluster.checkNoneDeleting(); refused != nil {
			return "", refused
		}
		profile.Status, profile.due = deleting, after(a.options.Delays.EKS)
	}
	return a.describeFargateProfile(r)
}
