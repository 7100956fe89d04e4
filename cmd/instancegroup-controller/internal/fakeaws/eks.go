package fakeaws

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

const invalidParameter = "InvalidParameterException"

// eksRequest is a call about something in a cluster that exists.
type eksRequest struct {
	cluster *Cluster
	// name is that of the node group, the profile or the principal, and update is an update's ID.
	name, update string
	query        url.Values
	body         []byte
}

type eksRoute struct {
	operation string
	act       func(*AWS, eksRequest) (markup, *refusal)
}

// eksRoutes are by method and by the path after the cluster's name, with * for a name.
var eksRoutes = map[string]eksRoute{
	"GET ":                              {"DescribeCluster", (*AWS).describeCluster},
	"POST access-entries":               {"CreateAccessEntry", (*AWS).createEntry},
	"GET access-entries/*":              {"DescribeAccessEntry", (*AWS).describeEntry},
	"DELETE access-entries/*":           {"DeleteAccessEntry", (*AWS).deleteEntry},
	"POST node-groups":                  {"CreateNodegroup", (*AWS).createNodeGroup},
	"GET node-groups/*":                 {"DescribeNodegroup", onNodeGroup((*AWS).describeNodeGroup)},
	"DELETE node-groups/*":              {"DeleteNodegroup", onNodeGroup((*AWS).deleteNodeGroup)},
	"POST node-groups/*/update-config":  {"UpdateNodegroupConfig", onNodeGroup((*AWS).updateNodeGroupConfig)},
	"POST node-groups/*/update-version": {"UpdateNodegroupVersion", onNodeGroup((*AWS).updateNodeGroupVersion)},
	"GET updates":                       {"ListUpdates", onNodeGroup((*AWS).listUpdates)},
	"GET updates/*":                     {"DescribeUpdate", onNodeGroup((*AWS).describeUpdate)},
	"POST fargate-profiles":             {"CreateFargateProfile", (*AWS).createFargateProfile},
	"GET fargate-profiles/*":            {"DescribeFargateProfile", (*AWS).describeFargateProfile},
	"DELETE fargate-profiles/*":         {"DeleteFargateProfile", (*AWS).deleteFargateProfile},
}

func (a *AWS) understandEKS(r *http.Request, body []byte) operation {
	path := strings.Split(strings.TrimPrefix(r.URL.EscapedPath(), "/clusters/"), "/")
	cluster, _ := url.PathUnescape(path[0])
	var named struct{ NodegroupName, FargateProfileName, PrincipalArn, ClientRequestToken string }
	_ = json.Unmarshal(body, &named) // Reads have no body, and each write decodes its own.
	request := eksRequest{query: r.URL.Query(), body: body}
	request.name = cmp.Or(named.NodegroupName, named.FargateProfileName, named.PrincipalArn, request.query.Get("nodegroupName"))
	if len(path) > 2 {
		request.name, _ = url.PathUnescape(path[2])
		if path[2] = "*"; path[1] == "updates" {
			request.name, request.update = request.query.Get("nodegroupName"), request.name
		}
	}
	route, found := eksRoutes[r.Method+" "+strings.Join(path[1:], "/")]
	if !found {
		return operation{call: Call{Operation: r.Method + " " + r.URL.Path}}
	}
	return operation{
		call:  Call{Operation: route.operation, Resource: strings.TrimSuffix(cluster+"/"+request.name, "/")},
		token: named.ClientRequestToken,
		run: func() (markup, *refusal) {
			if request.cluster = a.state.Clusters[cluster]; request.cluster == nil {
				return "", notFound("No cluster found for name: %s.", cluster)
			}
			return route.act(a, request)
		},
	}
}

func decode[T any](r eksRequest) (request T, _ *refusal) {
	if err := json.Unmarshal(r.body, &request); err != nil {
		return request, bad(invalidParameter, "%v", err)
	}
	return request, nil
}

func notFound(format string, args ...any) *refusal {
	return refuse(http.StatusNotFound, "ResourceNotFoundException", format, args...)
}

func inUse(format string, args ...any) *refusal {
	return refuse(http.StatusConflict, "ResourceInUseException", format, args...)
}

// clusterWire is a cluster as DescribeCluster has it.
type clusterWire struct {
	Name     string `json:"name"`
	ARN      string `json:"arn"`
	Status   string `json:"status"`
	Version  string `json:"version"`
	Endpoint string `json:"endpoint"`
	VPC      struct {
		ID string `json:"vpcId"`
	} `json:"resourcesVpcConfig"`
	Authority struct {
		Data string `json:"data"`
	} `json:"certificateAuthority"`
	Network struct {
		Family string `json:"ipFamily"`
		IPv4   string `json:"serviceIpv4Cidr,omitempty"`
		IPv6   string `json:"serviceIpv6Cidr,omitempty"`
	} `json:"kubernetesNetworkConfig"`
	Access struct {
		Mode string `json:"authenticationMode"`
	} `json:"accessConfig,omitzero"`
}

func (*AWS) describeCluster(r eksRequest) (markup, *refusal) {
	c := r.cluster
	wire := clusterWire{
		Name: c.Name, Status: active, Version: c.Version, Endpoint: c.Endpoint,
		ARN: fmt.Sprintf("arn:%s:eks:%s:%s:cluster/%s", c.Partition, Region, Account, c.Name),
	}
	wire.VPC.ID, wire.Authority.Data, wire.Access.Mode = c.VPC, c.CertificateAuthority, c.AuthenticationMode
	if c.IPv6 {
		wire.Network.Family, wire.Network.IPv6 = "ipv6", c.ServiceCIDR
	} else {
		wire.Network.Family, wire.Network.IPv4 = "ipv4", c.ServiceCIDR
	}
	return encoded(map[string]clusterWire{"cluster": wire}), nil
}

// The statuses of node groups and Fargate profiles.
const (
	creating = "CREATING"
	active   = "ACTIVE"
	degraded = "DEGRADED"
	updating = "UPDATING"
	deleting = "DELETING"
)

func (c *Cluster) advance() {
	for name, group := range c.NodeGroups {
		if !group.Held && passed(group.due) {
			if group.settle(); group.Status == deleting {
				delete(c.NodeGroups, name)
			}
		}
	}
	for name, profile := range c.FargateProfiles {
		switch {
		case profile.Held || !passed(profile.due):
		case profile.Status == creating:
			profile.Status = active
		case profile.Status == deleting:
			delete(c.FargateProfiles, name)
		}
	}
}
