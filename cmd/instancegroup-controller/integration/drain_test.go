package integration_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

var (
	budgets    = KindOf("policy/v1", "PodDisruptionBudget")
	daemonSets = KindOf("apps/v1", "DaemonSet")
)

const someContainers = `containers: [{name: main, image: "app:1"}]`

// runOn starts a pod on an instance's Node.
func runOn(instance, name string, layers ...string) Object {
	GinkgoHelper()
	pod := Pods.Named(name).Create(append(layers,
		fmt.Sprintf(`spec: {nodeName: %s, %s}`, nodeOf(instance).Name, someContainers))...)
	pod.ComesToHave(`status: {phase: Running}`)
	return pod
}

// budget makes a disruption budget for the pods of the database, and waits until it is in force.
func budget(name string, pods, available int) Object {
	GinkgoHelper()
	made := budgets.Named(name).Create(fmt.Sprintf(`spec: {minAvailable: %d, selector: {matchLabels: {app: db}}}`, available))
	made.ComesToHave(fmt.Sprintf(`status: {currentHealthy: %d}`, pods))
	return made
}

// runDatabase starts a pod on each instance, named after it.
func runDatabase(instances []string) {
	GinkgoHelper()
	for _, instance := range instances {
		runOn(instance, "db-"+instance, `metadata: {labels: {app: db}}`)
	}
}

// draining waits until the group has chosen one node and cordoned it, and returns its instance.
func (g group) draining() string {
	GinkgoHelper()
	Eventually(g.current).Should(HaveField("Roll", And(Not(BeNil()), HaveField("Draining", HaveLen(1)))))
	instance := g.status().Roll.Draining[0].InstanceID
	nodeOf(instance).ComesToHave(`spec: {unschedulable: true}`)
	return instance
}

var _ = Describe("A drain", func() {
	It("waits for evicted pods to end, and leaves those of DaemonSets and the kubelet", func() {
		web := createEKS(sized(1)).settles()
		old := web.instances()
		agents := daemonSets.Named("agents").Create(`spec: {selector: {matchLabels: {app: agent}},
			template: {metadata: {labels: {app: agent}}, spec: {` + someContainers + `}}}`)
		agent := runOn(old[0], "agent", agents.AsOwner())
		mirror := runOn(old[0], "mirror", `metadata: {annotations: {kubernetes.io/config.mirror: digest}}`)
		app := runOn(old[0], "app")
		resume := cluster.Node.Pause(namespace, app.Name, testbed.Deleting)
		writes := FollowWrites()

		web.Edit(aNewLabel)

		web.becomes(v1alpha1.StateUpgrading, "Draining", app.Name).isLookedAt(2)
		Expect(web.instances()).To(Equal(old))
		resume()
		web.replaces(old)
		app.IsAbsent()
		Expect(writes()).To(ContainElement(And(HaveField("Resource", "pods/eviction"), HaveField("Name", app.Name))))
		Expect(writes()).NotTo(ContainElement(HaveField("Name", BeElementOf(agent.Name, mirror.Name))))
	})

	Describe("that a budget holds", func() {
		var (
			web    group
			old    []string
			strict Object
		)
		BeforeEach(func() {
			web = createEKS().settles()
			old = web.instances()
			runDatabase(old)
			strict = budget("strict", 2, 2)
		})

		It("names the pod, takes no other node across a restart, and keeps AWS from rebalancing meanwhile", func() {
			web.Edit(aNewLabel)
			held := web.draining()
			web.becomes(v1alpha1.StateUpgrading, "Draining", "db-"+held, "budget")

			Restart()

			Expect(web.isLookedAt(2).instances()).To(ConsistOf(old))
			Expect(cordoned(old)).To(ConsistOf(held))
			Expect(web.scalingGroup().Suspended).To(ConsistOf("AZRebalance"))

			strict.Edit(`spec: {minAvailable: 0}`)
			web.replaces(old)
			Expect(web.scalingGroup().Suspended).To(BeEmpty())
		})

		It("gives the node back when the group is locked", func() {
			web.Edit(aNewLabel)
			web.draining()

			web.Edit(locked)

			web.becomes(v1alpha1.StateLocked, "Locked")
			Eventually(cordoned).WithArguments(old).Should(BeEmpty())
			Eventually(web.scalingGroup).Should(HaveField("Suspended", BeEmpty()))
			Expect(web.instances()).To(ConsistOf(old))
		})

		It("fails at its timeout and keeps the node, unless it is told to terminate", func() {
			web.Edit(rolling(`drainTimeoutSeconds: 1`))
			web.Edit(aNewLabel)

			web.fails("DrainTimedOut", "db-"+web.draining()).isLookedAt(2)
			Expect(web.instances()).To(ConsistOf(old))

			web.Edit(rolling(`onDrainTimeout: Terminate`))
			web.replaces(old)
		})
	})

	It("that two budgets refuse names the pod and the cause, while other groups roll", func() {
		web, other := createEKS(sized(1)).settles(), create("other", anEKS(), sized(1)).settles()
		old, others := web.instances(), other.instances()
		runDatabase(old)
		budget("first", 1, 0)
		second := budget("second", 1, 0)

		web.Edit(aNewLabel)

		web.denies(v1alpha1.ConditionReady, "db-"+old[0], "more than one PodDisruptionBudget")
		other.Edit(aNewLabel)
		other.replaces(others)
		Expect(web.instances()).To(Equal(old))

		second.Remove()
		web.replaces(old)
	})
})
