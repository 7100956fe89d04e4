package fakeaws

import (
	"cmp"
	"slices"
	"strings"
)

type entryWire struct {
	Principal string            `json:"principalArn"`
	Type      string            `json:"type"`
	Username  string            `json:"username,omitempty"`
	Groups    []string          `json:"kubernetesGroups,omitempty"`
	Tags      map[string]string `json:"tags"`
}

func (c *Cluster) hasEntries() bool { return strings.HasPrefix(c.AuthenticationMode, "API") }

func (c *Cluster) checkHasEntries() *refusal {
	if c.hasEntries() {
		return nil
	}
	return bad("InvalidRequestException",
		"The cluster's authentication mode must be set to one of [API, API_AND_CONFIG_MAP] to perform this operation.")
}

func (a *AWS) createEntry(r eksRequest) (markup, *refusal) {
	request, refused := decode[entryWire](r)
	request.Type = cmp.Or(request.Type, "STANDARD")
	refused = cmp.Or(refused, r.cluster.checkHasEntries(), checkTags(invalidParameter, request.Tags))
	if refused == nil && len(request.Tags) > 0 {
		refused = a.fault(Call{Service: "eks", Operation: "TagResource", Resource: r.cluster.Name + "/" + r.name})
	}
	switch {
	case refused != nil:
		return "", refused
	case !slices.Contains([]string{"STANDARD", "EC2", "EC2_LINUX", "EC2_WINDOWS", "FARGATE_LINUX", "HYBRID_LINUX"}, request.Type):
		return "", bad(invalidParameter, "The type %s is not valid.", request.Type)
	case request.Type != "STANDARD" && (request.Username != "" || len(request.Groups) > 0):
		return "", bad(invalidParameter, "An access entry of type %s accepts no username or groups.", request.Type)
	case a.state.visibleRole(r.name) == nil:
		return "", bad(invalidParameter, "The specified principalArn is invalid: invalid principal.")
	case r.cluster.Entries[r.name] != nil:
		return "", inUse("The specified access entry resource is already in use on this cluster.")
	}
	r.cluster.Entries[r.name] = &Entry{Type: request.Type, Tags: request.Tags, spreads: after(a.options.Delays.Propagation)}
	return a.describeEntry(r)
}

func (*AWS) describeEntry(r eksRequest) (markup, *refusal) {
	entry := r.cluster.Entries[r.name]
	if entry == nil || !r.cluster.hasEntries() {
		return "", cmp.Or(r.cluster.checkHasEntries(), notFound("The specified principalArn could not be found."))
	}
	return encoded(map[string]entryWire{"accessEntry": {Principal: r.name, Type: entry.Type, Tags: orEmpty(entry.Tags)}}), nil
}

func (a *AWS) deleteEntry(r eksRequest) (markup, *refusal) {
	_, refused := a.describeEntry(r)
	if refused == nil {
		delete(r.cluster.Entries, r.name)
	}
	return "{}", refused
}
