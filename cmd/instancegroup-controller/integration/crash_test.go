package integration_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/fakeaws"
)

// assassin withholds the answer to every write that takes effect, and kills the controller that waits for it. So a group
// makes at most one write in each life of the controller.
type assassin struct {
	mu sync.Mutex
	// struck is closed when the present life has ended, and is nil until that life has written.
	struck chan struct{}
	kills  int
}

func (a *assassin) withhold(fakeaws.Call) (drop bool) {
	a.mu.Lock()
	if a.struck == nil {
		a.struck = make(chan struct{})
	}
	struck := a.struck
	a.mu.Unlock()
	<-struck
	return true
}

// strike kills and restarts the controller, if it has written.
func (a *assassin) strike() {
	GinkgoHelper()
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.struck == nil {
		return
	}
	shared.Kill()
	close(a.struck)
	a.struck = nil
	a.kills++
	Expect(shared.Restart(ctx)).To(Succeed())
}

// strikesUntil goes on until something holds for each of the groups.
func (a *assassin) strikesUntil(shapes []shape, holds func(shape) bool) {
	GinkgoHelper()
	pending := func() bool { return slices.ContainsFunc(shapes, func(s shape) bool { return !holds(s) }) }
	for before := a.kills; pending(); before = a.kills {
		Expect(a.kills).To(BeNumerically("<", 200), "the groups should converge")
		Eventually(func() bool {
			a.strike()
			return a.kills > before || !pending()
		}).Should(BeTrue(), "the groups should make progress")
	}
}

// shape is a group, with how many nodes it has, and how many of them must serve throughout.
type shape struct {
	group

	size, serving int
	legacy        bool
}

func randomShape(random *rand.Rand, legacy, surge bool) shape {
	size, pace := 2+random.IntN(2), 1+random.IntN(2)
	strategy, serving := fmt.Sprintf("maxUnavailable: %d", min(pace, size-1)), max(size-pace, 1)
	if surge {
		strategy, serving = fmt.Sprintf("maxSurge: %d", pace), size
	}
	layers := []string{sized(size), rolling(strategy)}
	if legacy {
		layers = append(layers, aConfiguration)
	}
	for _, extra := range []string{
		configured(`suspendProcesses: [ScheduledActions]`), configured(`metricsCollection: [all]`),
		configured(`managedPolicies: [AmazonSSMManagedInstanceCore]`), annotated("cluster-autoscaler-enabled", "true"),
		annotated("os-family", "bottlerocket"),
	} {
		if random.IntN(2) == 0 {
			layers = append(layers, extra)
		}
	}
	return shape{create(fmt.Sprintf("legacy-%t-surge-%t", legacy, surge), anEKS(), layers...), size, serving, legacy}
}

func (s shape) isReady() bool { return s.current().CurrentState == v1alpha1.StateReady }

// has expects that many launch configurations or versions of one template, and no more than is wanted of anything else.
func (s shape) has(launches int) {
	GinkgoHelper()
	if s.legacy {
		Expect(s.configurations()).To(HaveLen(launches), s.String())
	} else {
		Expect(s.template().Latest().Number).To(And(BeEquivalentTo(launches), Equal(s.template().Default)), s.String())
	}
	Expect(fake.Profile(s.base())).To(HaveField("Role", s.base()))
	Expect(s.scalingGroup()).To(And(
		HaveField("Desired", int64(s.size)), HaveField("Suspended", Not(ContainElement("AZRebalance"))),
		HaveField("Instances", Not(ContainElement(HaveField("State", fakeaws.Standby))))))
	Expect(s.instances()).To(HaveLen(s.size))
	Expect(cordoned(s.instances())).To(BeEmpty())
	Expect(mappingsOf(s.roleARN())).To(HaveLen(1))
}

var _ = Describe("A controller that is killed after each of its writes to AWS", Label("crash"), func() {
	It("creates, rolls and deletes groups with nothing doubled, nothing left, and no extra node down", func() {
		runWith("--leader-elect=false")
		random := rand.New(rand.NewPCG(uint64(GinkgoRandomSeed()), 0))
		killer := new(assassin)
		dismiss := fake.AfterWrite(killer.withhold)
		shapes := []shape{
			randomShape(random, false, false), randomShape(random, false, true),
			randomShape(random, true, false), randomShape(random, true, true),
		}
		DeferCleanup(func() {
			dismiss()
			killer.strike()
		})

		By("creating")
		killer.strikesUntil(shapes, shape.isReady)
		old, fewest := map[shape][]string{}, map[shape]func() int{}
		for _, s := range shapes {
			s.has(1)
			old[s], fewest[s] = s.instances(), s.followServing()
		}

		By("rolling")
		for _, s := range shapes {
			s.Edit(aNewLabel)
		}
		killer.strikesUntil(shapes, shape.isReady)
		for _, s := range shapes {
			s.has(2)
			Expect(only(s.instances(), old[s]...)).To(BeEmpty(), s.String())
			Expect(fewest[s]()).To(BeNumerically(">=", s.serving), s.String())
			Expect(fake.Writes(s.base())).NotTo(ContainElement(HaveField("Instances", ContainElement(Not(BeElementOf(old[s]))))))
		}

		By("deleting")
		for _, s := range shapes {
			s.Remove()
		}
		killer.strikesUntil(shapes, func(s shape) bool { return !s.Exists() })
		for _, s := range shapes {
			Expect(s.remains()).To(BeEmpty(), s.String())
			Expect(mappingsOf(s.roleARN())).To(BeEmpty())
		}
		AddReportEntry("kills", fmt.Sprintf("%d, after %d writes", killer.kills, len(fake.Writes(namespace))))
	})
})
