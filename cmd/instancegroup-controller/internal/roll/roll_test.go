package roll

import (
	"flag"
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/kube"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
)

func init() {
	_ = flag.Set("rapid.seed", "1") // A default only: the command line is parsed later.
}

func TestHowManyNodesAreDownAtOnce(t *testing.T) {
	for _, c := range []struct {
		nodes                    int
		maxUnavailable, maxSurge string
		want                     int
	}{
		{4, "1", "0", 1},
		{4, "0", "0", 1},
		{6, "2", "0", 2},
		{10, "25%", "0", 3},
		{4, "100", "0", 3},
		{1, "1", "1", 0},
		{6, "3", "50%", 0},
	} {
		g, w := NewWithT(t), newWorld(c.nodes, c.maxUnavailable, c.maxSurge)
		g.Expect(w.run()).To(Equal(c.want), "%v", c)
		g.Expect(w.fleet.Members).To(SatisfyAll(HaveLen(c.nodes), HaveEach(HaveField("Outdated", false))), "%v", c)
		g.Expect(w.killed).To(BeEmpty())
	}
}

func TestABadImageCostsOneNodeAndCanBeRolledBack(t *testing.T) {
	for maxSurge, lost := range map[string]int{"0": 1, "100%": 0} {
		g, w := NewWithT(t), newWorld(6, "3", maxSurge)
		w.badImage = true
		g.Expect(w.run()).To(Equal(lost))
		g.Expect(w.verdict.Message).To(ContainSubstring("i-006 has not joined the cluster"))

		g.Expect(w.launched).To(Equal(7))

		w.badImage = false
		w.outdateAll()
		w.run()
		g.Expect(w.fleet.Outdated()).To(BeZero())
	}
}

func TestAGroupThatCannotLaunchSaysWhy(t *testing.T) {
	g, w := NewWithT(t), newWorld(3, "1", "0")
	w.fleet.LaunchFailure = "no capacity"
	w.pass(1000)
	w.pass(1000)
	g.Expect(w.fleet.Members).To(HaveLen(2))
	g.Expect(w.verdict.Message).To(ContainSubstring("web lacks 1 of its desired capacity of 3 (no capacity)"))
}

func TestNodesThatAllLookBrokenGoOneAtATime(t *testing.T) {
	w := newWorld(5, "1", "0")
	for _, member := range w.fleet.Members {
		member.Node.Ready = false
	}
	w.badImage = true
	w.run()
	NewWithT(t).Expect(w.fleet.Outdated()).To(Equal(4))
}

func TestNodesThatAWSRemovesCountAsUnavailable(t *testing.T) {
	w := newWorld(4, "1", "0")
	w.remove("i-003")
	w.pass(1000)
	NewWithT(t).Expect(w.down()).To(Equal(1))
}

func TestADrainPausesWhileOtherNodesAreDown(t *testing.T) {
	for name, mishap := range map[string]func(*world){
		"reclaimed": func(w *world) { w.remove("i-003") },
		"not ready": func(w *world) { w.member("i-003").Node.Ready = false },
	} {
		g, w := NewWithT(t), newWorld(4, "1", "0")
		w.budgetSpent = true
		w.pass(1000)
		w.budgetSpent = false
		mishap(w)
		w.pass(1000)
		g.Expect(w.member("i-000").Pods).To(HaveLen(1), name)
		w.run()
		g.Expect(w.fleet.Outdated()).To(BeZero(), name)
	}
}

func TestTimeSpentDownKillsNoPodThatWouldHaveLeft(t *testing.T) {
	for stepsToLive := range 2 {
		w := newWorld(1, "1", "0")
		w.group.Spec.Strategy.RollingUpdate.OnDrainTimeout = v1alpha1.DrainTimeoutTerminate
		w.pass(stepsToLive)
		w.now = w.now.Add(time.Hour)
		w.run()
		NewWithT(t).Expect(w.killed).To(BeEmpty())
	}
}

func TestAnInstanceOnStandbyGoesEvenWithNoDesiredCapacity(t *testing.T) {
	w := newWorld(1, "1", "0")
	w.fleet.Desired, w.member("i-000").State = 0, standby
	w.run()
	NewWithT(t).Expect(w.fleet.Members).To(BeEmpty())
}

func TestARefusedEvictionHoldsTheNodeUnlessToldOtherwise(t *testing.T) {
	g, w := NewWithT(t), newWorld(2, "1", "0")
	w.budgetSpent = true
	w.run()
	g.Expect(w.verdict).To(SatisfyAll(HaveField("Reason", ReasonDraining), HaveField("Message", ContainSubstring("a/pod-0"))))

	w.now = w.now.Add(time.Hour)
	w.run()
	g.Expect(w.verdict).To(SatisfyAll(HaveField("Reason", ReasonDrainTimedOut), HaveField("State", v1alpha1.StateError)))
	g.Expect(w.killed).To(BeEmpty())

	w.group.Spec.Strategy.RollingUpdate.OnDrainTimeout = v1alpha1.DrainTimeoutTerminate
	w.run()
	g.Expect(w.killed).To(HaveLen(1), "the next node has its own time")
}

func TestWhichEvictedPodsAreWaitedFor(t *testing.T) {
	now := time.Unix(1e9, 0)
	since, ended := now.Add(-time.Minute), now.Add(-time.Second)
	for name, c := range map[string]struct {
		pod       kube.Pod
		nodeReady bool
		waited    bool
	}{
		"slow to stop":              {kube.Pod{GraceEnds: ended}, true, true},
		"in its grace, no kubelet":  {kube.Pod{GraceEnds: now.Add(time.Second)}, false, true},
		"past that":                 {kube.Pod{GraceEnds: ended}, false, false},
		"ignores the cordon":        {kube.Pod{GraceEnds: ended, IgnoresCordon: true}, true, true},
		"came back past the cordon": {kube.Pod{GraceEnds: ended, IgnoresCordon: true, Created: ended}, true, false},
	} {
		member := Member{Node: &kube.Node{Ready: c.nodeReady, Cordoned: true}, Pods: []kube.Pod{c.pod}}
		obstacle := drain(&provision.Plan{}, provision.Subject{Now: now}, member, since)
		NewWithT(t).Expect(obstacle != "").To(Equal(c.waited), name)
	}
}

func TestAHoldUncordonsOnlyWhatTheRollCordoned(t *testing.T) {
	for cordonedBefore, want := range map[bool][]provision.Step{false: {kube.Uncordon{Node: "i-000"}}, true: nil} {
		w := newWorld(1, "1", "0")
		w.budgetSpent, w.member("i-000").Node.Cordoned = true, cordonedBefore
		w.run()
		plan := provision.NewPlan(provision.Subject{Group: &w.group})
		Settle(&plan, w.fleet, func(Member) bool { return false })
		NewWithT(t).Expect(plan.Steps).To(Equal(want))
		NewWithT(t).Expect(plan.Status.Roll.Draining).To(HaveLen(len(want)))
	}
}

func TestNoHistoryTakesTooManyNodesOrKillsAPod(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limit, surge := rapid.IntRange(1, 4).Draw(t, "maxUnavailable"), rapid.IntRange(0, 2).Draw(t, "maxSurge")
		w := newWorld(rapid.IntRange(1, 8).Draw(t, "nodes"), fmt.Sprint(limit), fmt.Sprint(surge))
		if surge > 0 {
			limit = 0
		}
		t.Repeat(map[string]func(*rapid.T){
			"pass": func(t *rapid.T) {
				w.pass(rapid.IntRange(0, 6).Draw(t, "steps until a crash"))
				NewWithT(t).Expect(w.down()).To(BeNumerically("<=", limit))
			},
			"launch": func(*rapid.T) { w.launch() },
			"budget": func(t *rapid.T) { w.budgetSpent = rapid.Bool().Draw(t, "spent") },
			"edit": func(t *rapid.T) {
				w.badImage = rapid.Bool().Draw(t, "bad")
				w.outdateAll()
			},
		})
		w.badImage, w.budgetSpent = false, false
		w.outdateAll()
		w.run()
		NewWithT(t).Expect(w.killed).To(BeEmpty())
		NewWithT(t).Expect(w.fleet.Outdated()).To(BeZero())
	})
}
