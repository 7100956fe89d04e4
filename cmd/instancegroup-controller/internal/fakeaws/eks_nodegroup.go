package fakeaws

import (
	"cmp"
	"regexp"
)

var eksName = regexp.MustCompile(`^[0-9A-Za-z][A-Za-z0-9\-_]*$`)

type nodeGroupWire struct {
	Name           string            `json:"nodegroupName"`
	Status         string            `json:"status"`
	Role           string            `json:"nodeRole"`
	AMIType        string            `json:"amiType"`
	Version        string            `json:"version"`
	ReleaseVersion string            `json:"releaseVersion"`
	Subnets        []string          `json:"subnets"`
	InstanceTypes  []string          `json:"instanceTypes"`
	DiskSize       int64             `json:"diskSize"`
	Labels         map[string]string `json:"labels,omitempty"`
	Tags           map[string]string `json:"tags,omitempty"`
	Scaling        sizesWire         `json:"scalingConfig"`
	Remote         *remoteWire       `json:"remoteAccess,omitempty"`
	Health         struct {
		Issues []map[string]string `json:"issues"`
	} `json:"health"`
	Resources struct {
		Groups []map[string]string `json:"autoScalingGroups"`
	} `json:"resources,omitzero"`
}

type remoteWire struct {
	Key    string   `json:"ec2SshKey"`
	Groups []string `json:"sourceSecurityGroups,omitempty"`
}

// sizesWire has nil for each size that a request leaves out.
type sizesWire struct {
	Min     *int64 `json:"minSize"`
	Max     *int64 `json:"maxSize"`
	Desired *int64 `json:"desiredSize"`
}

// applyTo sets the sizes that were sent, and checks the result.
func (s sizesWire) applyTo(g *NodeGroup) *refusal {
	g.Min, g.Max, g.Desired = *cmp.Or(s.Min, &g.Min), *cmp.Or(s.Max, &g.Max), *cmp.Or(s.Desired, &g.Desired)
	switch {
	case g.Min < 0 || g.Max < 1:
		return bad(invalidParameter, "The minimum size must be at least 0, and the maximum size at least 1.")
	case g.Min > g.Desired:
		return bad(invalidParameter, "Minimum capacity %d can't be greater than desired size %d", g.Min, g.Desired)
	case g.Desired > g.Max:
		return bad(invalidParameter, "Desired capacity %d can't be greater than max size %d", g.Desired, g.Max)
	}
	return nil
}

func onNodeGroup(act func(*AWS, *NodeGroup, eksRequest) (markup, *refusal)) func(*AWS, eksRequest) (markup, *refusal) {
	return func(a *AWS, r eksRequest) (markup, *refusal) {
		group := r.cluster.NodeGroups[r.name]
		if group == nil {
			return "", notFound("No node group found for name: %s.", r.name)
		}
		return act(a, group, r)
	}
}

func (a *AWS) createNodeGroup(r eksRequest) (markup, *refusal) {
	request, refused := decode[nodeGroupWire](r)
	remote := cmp.Or(request.Remote, &remoteWire{})
	g := &NodeGroup{
		Name: r.name, Status: creating, RoleARN: request.Role, Subnets: request.Subnets, InstanceTypes: request.InstanceTypes,
		AMIType: cmp.Or(request.AMIType, "AL2023_x86_64_STANDARD"), DiskSize: cmp.Or(request.DiskSize, 20),
		Labels: request.Labels, Tags: request.Tags, KeyName: remote.Key, SSHSecurityGroups: remote.Groups,
		Min: 1, Max: 2, Desired: 2, ScalingGroups: []string{a.newID("eks-" + r.name)}, due: after(a.options.Delays.EKS),
	}
	if len(g.InstanceTypes) == 0 {
		g.InstanceTypes = []string{"t3.medium"}
	}
	refused = cmp.Or(refused, request.Scaling.applyTo(g), checkTags(invalidParameter, g.Tags),
		g.takeVersion(r.cluster, request.Version, request.ReleaseVersion))
	_, unknownSubnet := chosen(a.state.Subnets, g.Subnets)
	_, unknownType := chosen(a.state.InstanceTypes, g.InstanceTypes)
	switch {
	case r.cluster.NodeGroups[r.name] != nil:
		return "", inUse("NodeGroup already exists with name %s and cluster name %s", r.name, r.cluster.Name)
	case refused != nil:
		return "", refused
	case len(g.Name) > 63 || !eksName.MatchString(g.Name):
		return "", bad(invalidParameter, "The nodegroup name parameter is not valid.")
	case len(g.Subnets) == 0 || unknownSubnet != "":
		return "", bad(invalidParameter, "The subnet ID '%s' does not exist", unknownSubnet)
	case unknownType != "":
		return "", bad(invalidParameter, "The instance type %s is not valid.", unknownType)
	case a.state.visibleRole(g.RoleARN) == nil:
		return "", bad(invalidParameter, "The role with name %s cannot be found.", nameIn(g.RoleARN))
	case request.Remote != nil && g.KeyName == "":
		return "", bad(invalidParameter, "ec2SshKey in remote-access can't be empty")
	}
	r.cluster.NodeGroups[g.Name] = g
	return a.describeNodeGroup(g, r)
}

func (*AWS) describeNodeGroup(g *NodeGroup, _ eksRequest) (markup, *refusal) {
	wire := nodeGroupWire{
		Name: g.Name, Status: g.Status, Role: g.RoleARN, AMIType: g.AMIType, Version: g.Version, ReleaseVersion: g.ReleaseVersion,
		Subnets: g.Subnets, InstanceTypes: g.InstanceTypes, DiskSize: g.DiskSize, Labels: g.Labels, Tags: g.Tags,
		Scaling: sizesWire{&g.Min, &g.Max, &g.Desired},
	}
	if g.KeyName != "" {
		wire.Remote = &remoteWire{g.KeyName, g.SSHSecurityGroups}
	}
	for _, issue := range g.Issues {
		wire.Health.Issues = append(wire.Health.Issues, map[string]string{"code": issue.Code, "message": issue.Message})
	}
	if g.Status != creating {
		for _, name := range g.ScalingGroups {
			wire.Resources.Groups = append(wire.Resources.Groups, map[string]string{"name": name})
		}
	}
	return encoded(map[string]nodeGroupWire{"nodegroup": wire}), nil
}

func (a *AWS) deleteNodeGroup(g *NodeGroup, r eksRequest) (markup, *refusal) {
	if g.Status == updating {
		return "", inUse("Nodegroup %s cannot be deleted while an update is in progress.", g.Name)
	}
	if g.Status != deleting {
		g.Status, g.due = deleting, after(a.options.Delays.EKS)
	}
	return a.describeNodeGroup(g, r)
}
