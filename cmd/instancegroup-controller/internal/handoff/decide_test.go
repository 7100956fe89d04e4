package handoff

import (
	"fmt"
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
)

const (
	launchID     = "20260301120000-2"
	current      = "roll-" + launchID
	earlier      = "roll-20260301120000-1"
	head         = "apiVersion: example.com/v1\nkind: Roll\n"
	submitNew    = "submit the Roll default/" + current
	deleteNew    = "delete the Roll default/" + current
	deleteFormer = "delete the Roll default/" + earlier
)

func newGroup(template string) *v1alpha1.InstanceGroup {
	return &v1alpha1.InstanceGroup{
		ObjectMeta: metav1.ObjectMeta{Namespace: "team", Name: "web", Labels: map[string]string{"tier": "front"}},
		Spec: v1alpha1.InstanceGroupSpec{
			EKS:      &v1alpha1.EKSSpec{Configuration: &v1alpha1.Configuration{ClusterName: "prod", Subnets: []string{"a", "b"}}},
			Strategy: v1alpha1.Strategy{CRD: &v1alpha1.CRDStrategy{Spec: template}},
		},
		Status: v1alpha1.InstanceGroupStatus{ActiveScalingGroupName: "prod-team-web", NodesInstanceRoleARN: "arn:role"},
	}
}

type world struct {
	Found
	provision.Subject

	strategy *v1alpha1.CRDStrategy
	outdated int
	made     int
}

func newWorld(t *testing.T) *world {
	t.Helper()
	group := newGroup(head + "metadata: {name: roll}")
	wanted, err := render(group, launchID)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return &world{
		Found: Found{launchID: launchID, wanted: wanted}, Subject: provision.Subject{Group: group},
		strategy: group.Spec.Strategy.CRD, outdated: 2,
	}
}

func (w *world) has(name string, outcome result) *world {
	w.made++
	w.resources = append(w.resources, resource{
		kind: w.wanted.GroupVersionKind(), key: types.NamespacedName{Namespace: "default", Name: name},
		uid: types.UID(fmt.Sprint(w.made)), result: outcome,
	})
	return w
}

func (w *world) recorded(name string, retries int) *world {
	status := &w.Group.Status
	status.StrategyResourceName, status.StrategyResourceNamespace, status.StrategyRetryCount = name, "default", retries
	return w
}

func (w *world) held() *world                { w.Hold = &provision.Hold{}; return w }
func (w *world) upToDate() *world            { w.outdated = 0; return w }
func (w *world) policy(policy string) *world { w.strategy.ConcurrencyPolicy = policy; return w }
func (w *world) going() *world               { w.resources[0].terminating = true; return w }
func (w *world) fails(reason string) *world {
	w.fault = &provision.FaultError{Reason: reason}
	return w
}

func TestDecide(t *testing.T) {
	const waiting, replace, allow = reasonUpgrading, v1alpha1.ConcurrencyReplace, v1alpha1.ConcurrencyAllow
	with := func() *world { return newWorld(t) }
	for name, c := range map[string]struct {
		world *world
		// reason is empty if the strategy has nothing to say.
		reason, step, follows string
		retries               int
	}{
		"nothing outdated":           {with().upToDate(), "", "", "", 0},
		"outdated":                   {with(), waiting, submitNew, current, 0},
		"held":                       {with().held(), "", "", "", 0},
		"running":                    {with().has(current, running), waiting, "", current, 0},
		"running, held":              {with().has(current, running).held(), waiting, "", current, 0},
		"running, nothing outdated":  {with().has(current, running).upToDate(), waiting, "", current, 0},
		"running under another name": {with().has("x--"+launchID, running).policy(allow), waiting, "", "x--" + launchID, 0},
		"succeeded":                  {with().has(current, succeeded).recorded(current, 2).upToDate(), "", "", current, 0},
		"succeeded in vain":          {with().has(current, succeeded), reasonStillOutdated, "", current, 0},
		"failed":                     {with().has(current, failed), waiting, deleteNew, current, 1},
		"failed, held":               {with().has(current, failed).held(), "", "", current, 0},
		"failed, nothing outdated":   {with().has(current, failed).upToDate(), "", "", current, 0},
		"failed, going":              {with().has(current, failed).recorded(current, 1).going(), waiting, "", current, 1},
		"failed for good":            {with().has(current, failed).recorded(current, 3), provision.ReasonUpgradeFailed, "", current, 3},
		"deleted by hand":            {with().recorded(current, 3), waiting, submitNew, current, 3},
		"a new launch after failure": {with().has(earlier, failed).recorded(earlier, 3), waiting, submitNew, current, 0},
		"forbid":                     {with().has(earlier, running), waiting, "", earlier, 0},
		"allow":                      {with().has(earlier, running).policy(allow), waiting, submitNew, current, 0},
		"replace":                    {with().has(earlier, running).policy(replace), waiting, deleteFormer, earlier, 0},
		"replace, going":             {with().has(earlier, running).policy(replace).going(), waiting, "", earlier, 0},
		"replace, held":              {with().has(earlier, running).policy(replace).held(), waiting, "", earlier, 0},
		"replace keeps the finished": {with().has(earlier, succeeded).policy(replace), waiting, submitNew, current, 0},
		"an earlier one is followed": {with().has(earlier, running).recorded(earlier, 0).upToDate(), waiting, "", earlier, 0},
		"a superseded one is not":    {with().has(earlier, running).has(current, succeeded).upToDate(), "", "", current, 0},
		"no CRD":                     {with().fails(reasonNoCRD), reasonNoCRD, "", "", 0},
		"no CRD, no need":            {with().fails(reasonNoCRD).recorded(current, 0).upToDate(), "", "", current, 0},
		"a bad template, held":       {with().fails(provision.ReasonInvalidSpec).held(), "", "", "", 0},
		"unreadable, long finished":  {with().fails(provision.ReasonCallFailed).recorded(current, 0).upToDate(), "", "", current, 0},
	} {
		t.Run(name, func(t *testing.T) {
			g, w := NewWithT(t), c.world
			plan := provision.NewPlan(w.Subject)
			g.Expect(w.Decide(&plan, w.Subject, w.outdated)).To(Equal(c.reason != ""))
			g.Expect(plan.Verdict.Reason).To(Equal(c.reason))
			g.Expect(plan.Verdict.State == v1alpha1.StateUpgrading).To(Equal(c.reason == waiting))
			g.Expect(fmt.Sprint(plan.Steps)).To(Equal("[" + c.step + "]"))
			g.Expect(plan.Status.StrategyResourceName).To(Equal(c.follows))
			g.Expect(plan.Status.StrategyRetryCount).To(Equal(c.retries))
		})
	}
}

func TestAnUnreadableResourceIsStillActive(t *testing.T) {
	g, w := NewWithT(t), newWorld(t).fails(provision.ReasonCallFailed).recorded(current, 0)
	w.Group.Status.CurrentState = v1alpha1.StateUpgrading
	plan := provision.NewPlan(w.Subject)
	g.Expect(w.Decide(&plan, w.Subject, 0)).To(BeTrue())
	g.Expect(plan.Verdict).To(Equal(provision.Verdict{State: v1alpha1.StateUpgrading, Reason: provision.ReasonCallFailed}))
}

// Every step is preceded by a crash, and only what is recorded first is ever stored.
func TestRetriesSurviveCrashes(t *testing.T) {
	const patience = 20
	for limit, submissions := range map[int]int{0: 1, 2: 3, -1: patience} {
		w := newWorld(t)
		w.strategy.MaxRetries = &limit
		decide := func() provision.Plan {
			plan := provision.NewPlan(w.Subject)
			if w.Decide(&plan, w.Subject, 1); plan.RecordFirst {
				w.Group.Status = plan.Status
			}
			return plan
		}
		for w.made < patience && len(decide().Steps) > 0 {
			if _, submits := decide().Steps[0].(submit); submits {
				w.has(current, failed)
			} else {
				w.resources = nil
			}
		}
		NewWithT(t).Expect(w.made).To(Equal(submissions), "maxRetries %d", limit)
	}
}
