package decide

import (
	"flag"
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"pgregory.net/rapid"

	"github.com/quintet-io/quintet/api/cluster/v1alpha1"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

func init() {
	_ = flag.Set("rapid.seed", "1") // A default only: the command line is parsed later.
}

func TestScalingDownWaitsForJobs(t *testing.T) {
	w := newWorld(t, 4)
	w.busy("c-cpu-3", true)
	w.system["outside-1"] = batch.NodeState{Up: true}
	w.set("Cpu", replicas(2, "old")).settle()
	w.Expect(w.deleted).To(ConsistOf("c-cpu-2"))
	w.Expect(w.system["c-cpu-3"].Drained).To(BeTrue())
	w.Expect(w.reconciled()).To(Equal("Draining"))

	w.busy("c-cpu-3", false)
	w.Expect(w.settle().system).To(And(HaveLen(3), HaveKey("outside-1")))
	w.Expect(w.reconciled()).To(Equal("Reconciled"))
}

func TestSilenceIsNotEmptiness(t *testing.T) {
	w := newWorld(t, 2)
	w.mute = true
	w.set("Cpu", replicas(1, "old")).settle()
	w.Expect(w.deleted).To(BeEmpty())
	w.Expect(w.reconciled()).To(Equal("DrainStateUnknown"))
	w.wait(24 * time.Hour)
	w.Expect(w.settle().deleted).To(ConsistOf("c-cpu-1"))
}

func TestARollLeavesAnAdministratorsDrain(t *testing.T) {
	w := newWorld(t, 3)
	w.system["c-cpu-1"] = batch.NodeState{Up: true, Drained: true}
	w.set("Cpu", replicas(3, "new")).settle()
	w.Expect(w.deleted).To(ConsistOf("c-cpu-0", "c-cpu-1", "c-cpu-2"))
	w.Expect(w.system).To(Equal(scheduler{"c-cpu-0": {Up: true}, "c-cpu-1": {Up: true, Drained: true}, "c-cpu-2": {Up: true}}))
}

func TestARollStopsAtPodsThatDoNotStartAndCanBeMended(t *testing.T) {
	w := newWorld(t, 8)
	w.stuck = true
	w.Expect(w.set("Cpu", replicas(8, "broken")).settle().deleted).To(HaveLen(2))
	w.Expect(w.state()).To(Equal(v1alpha1.ConditionRunning))
	w.stuck = false
	w.Expect(w.set("Cpu", replicas(8, "old")).settle().deleted).To(HaveLen(4))
	w.Expect(w.reconciled()).To(Equal("Reconciled"))
}

func TestTheHeadGoesFirstAndNeverWithTheOnlyQueue(t *testing.T) {
	w := newWorld(t, 2)
	w.busy("c-cpu-0", true)
	w.pass()
	w.set("Controller", replicas(1, "new")).set("Cpu", replicas(2, "new")).wait(48 * time.Hour)
	w.Expect(w.settle().deleted).To(BeEmpty())
	w.Expect(w.reconciled()).To(Equal("HeadUpdatePending"))
	w.busy("c-cpu-0", false)
	w.Expect(w.settle().deleted).To(HaveExactElements("c-controller-0", "c-cpu-0", "c-cpu-1"))
}

func TestAHeadWithAVolumeIsReplacedUnderRunningJobs(t *testing.T) {
	w := newWorld(t, 1)
	w.Cluster.Spec.StateVolume = &v1alpha1.StateVolume{Size: "1Gi"}
	w.settle().busy("c-cpu-0", true)
	w.Expect(w.set("Controller", replicas(1, "new")).settle().deleted).To(Equal([]string{"c-controller-0", "c-controller-0"}))
}

func TestNoEditKillsAJobOrLeavesAGhost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, count := running(NewWithT(t), 3), int32(3)
		node := rapid.Map(rapid.IntRange(0, 4), func(i int) string { return fmt.Sprint("c-cpu-", i) })
		t.Repeat(map[string]func(*rapid.T){
			"edit": func(t *rapid.T) {
				count = rapid.Int32Range(0, 5).Draw(t, "count")
				w.set("Cpu", replicas(count, rapid.SampledFrom([]string{"old", "new"}).Draw(t, "image")))
			},
			"start a job": func(t *rapid.T) {
				if name := node.Draw(t, "node"); w.pod(name) != nil && !w.system[name].Drained {
					w.busy(name, true)
				}
			},
			"end a job": func(t *rapid.T) {
				if name := node.Draw(t, "node"); w.system[name].Busy {
					w.busy(name, false)
				}
			},
			"lose touch": func(t *rapid.T) { w.mute = rapid.Bool().Draw(t, "mute") },
			"restart":    func(*rapid.T) { w.Answer = nil },
			"pass": func(*rapid.T) {
				w.deleted = nil
				busy := map[string]bool{}
				for name, state := range w.system {
					busy[name] = state.Busy
				}
				w.pass()
				for _, name := range w.deleted {
					w.Expect(busy[name]).To(BeFalse(), "%s had a job", name)
				}
			},
		})
		w.mute = false
		for name := range w.system {
			w.busy(name, false)
		}
		w.settle()
		w.Expect(w.system).To(HaveLen(int(count)))
		w.Expect(w.system).NotTo(ContainElement(HaveField("Drained", true)))
		w.Expect(w.reconciled()).To(Equal("Reconciled"))
	})
}

func TestAHeadIsNotReplacedOnOldNewsOrWhileItRestarts(t *testing.T) {
	w := newWorld(t, 1)
	w.busy("c-cpu-0", true)
	w.Expect(w.set("Controller", replicas(1, "new")).settle().deleted).To(BeEmpty())
	head := w.pod("c-controller-0")
	head.Status.Conditions, head.Status.ContainerStatuses = nil, []corev1.ContainerStatus{{Name: "kubenode"}}
	w.Expect(w.settle().deleted).To(BeEmpty())
}
