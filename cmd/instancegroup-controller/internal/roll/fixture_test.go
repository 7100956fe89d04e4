package roll

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/kube"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
)

// world is a group whose nodes are all outdated, each with one pod.
type world struct {
	fleet   Fleet
	group   v1alpha1.InstanceGroup
	now     time.Time
	verdict provision.Verdict
	// budgetSpent refuses every eviction, and badImage keeps new instances from joining.
	budgetSpent, badImage bool
	launched              int
	// killed lists the pods that ended with their instance.
	killed []kube.Pod
}

func newWorld(nodes int, maxUnavailable, maxSurge string) *world {
	w := &world{fleet: Fleet{Group: "web", Desired: int64(nodes)}, now: time.Unix(1e9, 0)}
	w.group.Status.Roll = &v1alpha1.Roll{}
	w.group.Spec.Strategy.RollingUpdate = &v1alpha1.RollingUpdate{
		MaxUnavailable: new(intstr.Parse(maxUnavailable)), MaxSurge: new(intstr.Parse(maxSurge)),
		DrainTimeoutSeconds: new(int64(900)), OnDrainTimeout: v1alpha1.DrainTimeoutHold,
	}
	w.launch()
	w.outdateAll()
	for i := range w.fleet.Members {
		w.fleet.Members[i].Pods = []kube.Pod{{NamespacedName: types.NamespacedName{Namespace: "a", Name: fmt.Sprint("pod-", i)}}}
	}
	return w
}

func (w *world) outdateAll() {
	w.fleet = w.fleet.Judge(func(cloud.Instance) bool { return true })
}

// launch does the part of AWS and the kubelet.
func (w *world) launch() {
	for w.fleet.Missing() > 0 {
		member := Member{Instance: cloud.Instance{ID: fmt.Sprintf("i-%03d", w.launched), State: inService, Weight: 1}}
		if w.launched++; !w.badImage {
			member.Node = &kube.Node{Name: member.ID, Ready: true}
		}
		w.fleet.Members = append(w.fleet.Members, member)
	}
}

// pass is a controller's. It dies after so many steps, and then only a status that was recorded first is kept.
func (w *world) pass(stepsToLive int) {
	subject := provision.Subject{Group: w.group.DeepCopy(), Now: w.now, Tried: provision.Outcomes{}}
	for {
		plan := provision.NewPlan(subject)
		Settle(&plan, w.fleet, func(m Member) bool { return m.Outdated })
		Advance(&plan, subject, w.observed(plan.Status.Roll))
		subject.Group.Status = plan.Status
		done := !plan.Actionable(subject.Tried)
		if done || plan.RecordFirst {
			w.group.Status, w.verdict = *plan.Status.DeepCopy(), plan.Conclude(subject)
		}
		plan.CarryOut(subject.Tried, func(step provision.Step) error {
			if stepsToLive--; stepsToLive < 0 {
				return errors.New("dead")
			}
			return w.take(step)
		})
		if done || stepsToLive <= 0 {
			return
		}
	}
}

// observed has pods only where Discover reads them.
func (w *world) observed(roll *v1alpha1.Roll) Fleet {
	fleet := w.fleet
	fleet.Members = slices.Clone(fleet.Members)
	for i, member := range fleet.Members {
		if drainOf(roll, member.ID) == nil {
			fleet.Members[i].Pods = nil
		}
	}
	return fleet
}

func (w *world) take(step provision.Step) error {
	switch step := step.(type) {
	case kube.Cordon:
		w.member(step.Node).Node.Cordoned = true
	case kube.Evict:
		if w.budgetSpent {
			return errors.New("the budget is spent")
		}
		for i, member := range w.fleet.Members {
			w.fleet.Members[i].Pods = slices.DeleteFunc(slices.Clone(member.Pods), func(p kube.Pod) bool { return p == step.Pod })
		}
	case cloud.EnterStandby:
		for _, id := range step.Instances {
			w.member(id).State = standby
		}
	case cloud.TerminateInstance:
		w.killed = append(w.killed, w.member(step.ID).Pods...)
		w.remove(step.ID)
	}
	return nil
}

func (w *world) remove(id string) {
	w.fleet.Members = w.fleet.where(func(m Member) bool { return m.ID != id })
}

func (w *world) member(id string) *Member {
	return &w.fleet.Members[slices.IndexFunc(w.fleet.Members, func(m Member) bool { return m.ID == id })]
}

// down is the desired capacity that takes no pods.
func (w *world) down() int {
	return int(w.fleet.Desired) - len(w.fleet.where(func(m Member) bool { return m.Node != nil && m.Node.Ready && !m.cordoned() }))
}

// run goes on until nothing more can happen, and returns the most that was ever down.
func (w *world) run() (mostDown int) {
	for range 3 * (len(w.fleet.Members) + 1) {
		w.pass(1000)
		mostDown = max(mostDown, w.down())
		w.launch()
	}
	return mostDown
}
