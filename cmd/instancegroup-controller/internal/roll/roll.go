package roll

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/kube"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
)

// The reasons that a roll gives.
const (
	ReasonNodesNotReady = "NodesNotReady"
	ReasonWaiting       = "WaitingForReplacement"
	ReasonDraining      = "Draining"
	ReasonDrainTimedOut = "DrainTimedOut"
)

// Advance adds the next steps of a rolling update to a plan whose status has a roll, and gives the verdict.
func Advance(plan *provision.Plan, subject provision.Subject, fleet Fleet) {
	roll := plan.Status.Roll
	c := takeCensus(fleet, roll)
	drain, setAside := c.choose(subject.Group.Spec.Strategy.RollingUpdate)
	if len(setAside) > 0 {
		step := cloud.EnterStandby{Group: fleet.Group}
		for _, member := range setAside {
			step.Instances = append(step.Instances, member.ID)
		}
		plan.Add(step)
	}
	// The choice is stored before the node is touched, so neither a crash nor a stale read can take one too many.
	for _, member := range drain {
		roll.Draining = append(roll.Draining,
			v1alpha1.DrainingNode{InstanceID: member.ID, Since: metav1.NewTime(subject.Now), WasCordoned: member.cordoned()})
		plan.RecordFirst = true
	}
	slices.SortFunc(roll.Draining, func(a, b v1alpha1.DrainingNode) int { return cmp.Compare(a.InstanceID, b.InstanceID) })
	if len(roll.Draining) > 0 {
		drainAll(plan, subject, c, drain)
		return
	}

	faults := fleet.faults(func(m Member) bool {
		return m.State == "EnteringStandby" || m.counts() && (m.fault() != "" || m.cordoned() && !m.Outdated)
	})
	if faults == "" {
		plan.Say(v1alpha1.StateUpgrading, ReasonWaiting, "Launching replacements for outdated nodes")
		return
	}
	plan.Say(v1alpha1.StateUpgrading, ReasonWaiting, "The roll waits for healthy nodes: %s", faults)
}

// Settle strikes the drains that are over from the status. One that may not go on is undone.
func Settle(plan *provision.Plan, fleet Fleet, mayGoOn func(Member) bool) {
	if plan.Status.Roll == nil {
		return
	}
	var left []v1alpha1.DrainingNode
	for _, member := range fleet.Members {
		switch drain := drainOf(plan.Status.Roll, member.ID); {
		case drain == nil:
		case mayGoOn(member):
			left = append(left, *drain)
		case member.cordoned() && !drain.WasCordoned:
			left = append(left, *drain)
			plan.Add(kube.Uncordon{Node: member.Node.Name})
		}
	}
	plan.Status.Roll.Draining = left
}

func drainOf(roll *v1alpha1.Roll, instance string) *v1alpha1.DrainingNode {
	if roll == nil {
		return nil
	}
	if i := slices.IndexFunc(roll.Draining, func(d v1alpha1.DrainingNode) bool { return d.InstanceID == instance }); i >= 0 {
		return &roll.Draining[i]
	}
	return nil
}
