package fakeaws

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"
)

const inProgress = "InProgress"

// takeVersion lets a group stay at its version or move to the cluster's, which it does by default.
func (g *NodeGroup) takeVersion(cluster *Cluster, version, release string) *refusal {
	version = cmp.Or(version, cluster.Version)
	if version != cluster.Version && version != g.Version {
		return bad(invalidParameter, "Requested Nodegroup Kubernetes version %s is not the cluster's version %s.",
			version, cluster.Version)
	}
	release = cmp.Or(release, version+".0-20260101")
	if strings.HasPrefix(g.AMIType, "AL2") && !strings.HasPrefix(release, version+".") {
		return bad(invalidParameter, "Requested release version %s is not valid for kubernetes version %s.", release, version)
	}
	g.Version, g.ReleaseVersion = version, release
	return nil
}

func (a *AWS) updateNodeGroupConfig(g *NodeGroup, r eksRequest) (markup, *refusal) {
	request, refused := decode[struct {
		ScalingConfig sizesWire
		Labels        struct {
			AddOrUpdateLabels map[string]string
			RemoveLabels      []string
		}
	}](r)
	wanted := clone(g)
	refused = cmp.Or(refused, request.ScalingConfig.applyTo(wanted))
	wanted.Labels = orEmpty(wanted.Labels)
	maps.Copy(wanted.Labels, request.Labels.AddOrUpdateLabels)
	for _, key := range request.Labels.RemoveLabels {
		delete(wanted.Labels, key)
	}
	if refused != nil {
		return "", refused
	}
	return a.startUpdate(g, &Update{Type: "ConfigUpdate"}, func(g *NodeGroup) {
		g.Min, g.Max, g.Desired, g.Labels = wanted.Min, wanted.Max, wanted.Desired, wanted.Labels
	})
}

func (a *AWS) updateNodeGroupVersion(g *NodeGroup, r eksRequest) (markup, *refusal) {
	request, refused := decode[nodeGroupWire](r)
	wanted := clone(g)
	if refused = cmp.Or(refused, wanted.takeVersion(r.cluster, request.Version, request.ReleaseVersion)); refused != nil {
		return "", refused
	}
	update := &Update{Type: "VersionUpdate", Version: wanted.Version, ReleaseVersion: wanted.ReleaseVersion}
	return a.startUpdate(g, update, func(g *NodeGroup) {
		g.Version, g.ReleaseVersion = wanted.Version, wanted.ReleaseVersion
	})
}

func (a *AWS) startUpdate(g *NodeGroup, update *Update, apply func(*NodeGroup)) (markup, *refusal) {
	if g.Status != active && g.Status != degraded {
		return "", inUse("Nodegroup cannot be updated as it is currently not in Active State")
	}
	update.ID, update.Status, update.Created, update.apply = a.newID("update"), inProgress, time.Now(), apply
	g.Updates = append(g.Updates, update)
	g.Status, g.due = updating, after(a.options.Delays.EKS)
	return update.markup(), nil
}

// settle ends a creation or an update.
func (g *NodeGroup) settle() {
	if g.Status != creating && g.Status != updating {
		return
	}
	if g.Status = active; len(g.Issues) > 0 {
		g.Status = degraded
	}
	for _, update := range g.Updates {
		switch {
		case update.Status != inProgress || update.apply == nil:
		case update.Type == "VersionUpdate" && g.UpdateFailure != nil:
			update.Status, update.Errors = "Failed", []Issue{*g.UpdateFailure}
		default:
			update.Status = "Successful"
			update.apply(g)
		}
	}
}

func (*AWS) describeUpdate(g *NodeGroup, r eksRequest) (markup, *refusal) {
	at := slices.IndexFunc(g.Updates, func(u *Update) bool { return u.ID == r.update })
	if at < 0 {
		return "", notFound("No update found for ID: %s.", r.update)
	}
	return g.Updates[at].markup(), nil
}

func (a *AWS) listUpdates(g *NodeGroup, r eksRequest) (markup, *refusal) {
	var list struct {
		IDs  []string `json:"updateIds"`
		Next string   `json:"nextToken,omitempty"`
	}
	f := form{values: r.query}
	updates, next := page(a, g.Updates, f.text("nextToken"), f.numberOr("maxResults", 100))
	for _, update := range updates {
		list.IDs = append(list.IDs, update.ID)
	}
	list.Next = next
	return encoded(list), f.checkRange(invalidParameter, "maxResults", 1, 100)
}

type updateWire struct {
	// Created is in seconds.
	Created float64             `json:"createdAt"`
	Params  []map[string]string `json:"params,omitempty"`
	ID      string              `json:"id"`
	Type    string              `json:"type"`
	Status  string              `json:"status"`
	Errors  []map[string]string `json:"errors"`
}

func (u *Update) markup() markup {
	wire := updateWire{ID: u.ID, Type: u.Type, Status: u.Status, Created: float64(u.Created.UnixMilli()) / 1000}
	if u.Version != "" {
		wire.Params = []map[string]string{
			{"type": "Version", "value": u.Version}, {"type": "ReleaseVersion", "value": u.ReleaseVersion},
		}
	}
	for _, issue := range u.Errors {
		wire.Errors = append(wire.Errors, map[string]string{"errorCode": issue.Code, "errorMessage": issue.Message})
	}
	return encoded(map[string]updateWire{"update": wire})
}
