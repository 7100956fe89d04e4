package report

import (
	"encoding/json"
	"fmt"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
	"github.com/quintet-io/quintet/internal/status"
)

// An event holds 1 kB, and JSON that is cut short cannot be read. So its parts are cut instead.
const (
	mostInstances  = 15
	mostCharacters = 300
)

// message is an event's text, which programs parse.
type message struct {
	Text         string `json:"msg"`
	Group        string `json:"instancegroup"`
	ScalingGroup string `json:"scalinggroup,omitempty"`
	Instances    string `json:"instances,omitempty"`
	Type         string `json:"type,omitempty"`
	Error        string `json:"error,omitempty"`
}

func event(group *v1alpha1.InstanceGroup, reason string, m message) status.Event {
	m.Group = group.Namespace + "/" + group.Name
	m.Text, m.Error = fmt.Sprintf("%.*s", mostCharacters, m.Text), fmt.Sprintf("%.*s", mostCharacters, m.Error)
	text, _ := json.Marshal(m) //nolint:errchkjson // It holds only strings.
	warning := reason == v1alpha1.EventNodesNotReady || reason == v1alpha1.EventUpgradeFailed
	return status.Event{Warning: warning, Reason: reason, Message: string(text)}
}

// EventOf returns the event that marks a step that succeeded, if one does.
func EventOf(group *v1alpha1.InstanceGroup, step provision.Step) (_ status.Event, marked bool) {
	created := func(kind, name string) (status.Event, bool) {
		return event(group, v1alpha1.EventCreated, message{Text: "Created the " + kind, ScalingGroup: name}), true
	}
	deleted := func(kind, name string) (status.Event, bool) {
		return event(group, v1alpha1.EventDeleted, message{Text: "Deleting the " + kind, ScalingGroup: name}), true
	}
	switch step := step.(type) {
	case cloud.CreateScalingGroup:
		return created("Auto Scaling group", step.Name)
	case cloud.DeleteScalingGroup:
		return deleted("Auto Scaling group", step.Name)
	case cloud.CreateNodeGroup:
		return created("node group", step.Group.Name)
	case cloud.DeleteNodeGroup:
		return deleted("node group", step.Name)
	case cloud.CreateFargateProfile:
		return created("Fargate profile", step.Profile.Name)
	case cloud.DeleteFargateProfile:
		return deleted("Fargate profile", step.Name)
	default:
		return status.Event{}, false
	}
}
