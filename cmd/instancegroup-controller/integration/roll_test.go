package integration_test

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/fakeaws"
)

var _ = Describe("A roll", func() {
	DescribeTable("replaces each node once, and keeps the rest serving",
		func(size, serving int, layers ...string) {
			web := createEKS(append(layers, sized(size))...).settles()
			old, fewest, writes := web.instances(), web.followServing(), followAWSWrites()

			web.Edit(configured(`image: %s`, newImage()))

			web.replaces(old)
			Expect(fewest()).To(BeNumerically(">=", serving))
			Expect(only(writes(), terminate)).To(HaveLen(size))
			Expect(web.scalingGroup()).To(And(HaveField("Desired", int64(size)), HaveField("Suspended", BeEmpty())))
			web.Has(`status: {roll: null, outdatedNodes: null, drift: null}`)
		},
		Entry("with no strategy", 3, 2),
		Entry("with no block", 2, 1, inSpec(`strategy: {type: RollingUpdate}`)),
		Entry("with an empty block", 2, 1, rolling(``)),
		Entry("with a percentage", 5, 3, rolling(`maxUnavailable: 30%`)),
		Entry("with a launch configuration", 2, 1, aConfiguration),
		Entry("with a mixed policy", 2, 1, configured(`mixedInstancesPolicy: {instanceTypes: [{type: m5.xlarge, weight: 2}]}`)),
		Entry("with a surge, on one node", 1, 1, rolling(`maxSurge: 1`)),
		Entry("with a surge, at the largest size", 3, 3, rolling(`maxSurge: 2`), inEKS(`maxSize: 3`)),
	)

	It("waits for a replacement that a lifecycle hook holds", func() {
		web := createEKS(sized(2)).settles()
		old := web.instances()

		web.Edit(configured(`image: %s, lifecycleHooks: [{name: check, lifecycle: Launch}]`, newImage()))

		for _, left := range []int{1, 0} {
			var held []*fakeaws.Instance
			Eventually(func() []*fakeaws.Instance { return web.scalingGroup().Instances }).
				Should(ContainElement(HaveField("State", "Pending:Wait"), &held))
			web.becomes(v1alpha1.StateUpgrading, "WaitingForReplacement", held[0].ID).isLookedAt(2)
			Expect(only(web.instances(), old...)).To(HaveLen(left))
			fake.CompleteHook(held[0].ID)
		}
		web.replaces(old)
	})

	DescribeTable("to an image that never joins names the instance, and ends once the image is fixed",
		func(survivors, least int, layers ...string) {
			web := createEKS(append(layers, sized(4))...).settles()
			old, fewest := web.instances(), web.followServing()

			web.Edit(configured(`image: %s`, fake.AddImage(fakeaws.Image{NeverJoins: true})))

			var stuck []string
			Eventually(web.instances).Should(ContainElement(Not(BeElementOf(old)), &stuck))
			web.becomes(v1alpha1.StateUpgrading, "WaitingForReplacement", stuck[0]).isLookedAt(3)
			Expect(only(web.instances(), old...)).To(HaveLen(survivors))
			Expect(web.instances()).To(HaveLen(survivors+1), "only one node should be tried")
			Expect(fewest()).To(Equal(survivors))

			web.Edit(configured(`image: %s`, newImage()))

			web.replaces(append(old, stuck...))
			Expect(web.instances()).To(HaveLen(4))
			Expect(fewest()).To(BeNumerically(">=", least))
		},
		Entry("at the cost of one node", 3, 1, rolling(`maxUnavailable: 3`)),
		Entry("at no cost with a surge", 4, 4, rolling(`maxSurge: 3`)),
	)

	It("stops at one node, and gives AWS's reason, while nothing can be launched", func() {
		web := createEKS(sized(3)).settles()
		old, fewest := web.instances(), web.followServing()
		image := fake.AddImage(fakeaws.Image{NoCapacity: true})

		web.Edit(configured(`image: %s`, image))

		var failed []fakeaws.Activity
		Eventually(web.scalingGroup).Should(HaveField("Activities", ContainElement(HaveField("Failure", Not(BeEmpty())), &failed)))
		web.becomes(v1alpha1.StateUpgrading, "WaitingForReplacement", failed[0].Failure).isLookedAt(3)
		Expect(web.instances()).To(HaveLen(2))
		fake.AddImage(fakeaws.Image{ID: image})
		web.replaces(old)
		Expect(fewest()).To(Equal(2))
	})

	It("counts an instance that AWS removes against those that may be down", func() {
		web := createEKS(sized(3), locked).settles()
		old, image := web.instances(), fake.AddImage(fakeaws.Image{NoCapacity: true})
		web.Edit(configured(`image: %s`, image))
		web.becomes(v1alpha1.StateLocked, "Locked")
		fake.Interrupt(old[0])
		Eventually(web.instances).Should(HaveLen(2))

		web.Edit(unlocked)

		web.becomes(v1alpha1.StateUpgrading, "").isLookedAt(3)
		Expect(web.instances()).To(ConsistOf(old[1:]))
		Expect(cordoned(old[1:])).To(BeEmpty())
		fake.AddImage(fakeaws.Image{ID: image})
		web.replaces(old)
	})

	It("removes an outdated instance in Standby, though no capacity is desired", func() {
		web := createEKS(sized(1), locked).settles()
		web.Edit(aNewLabel)
		web.Edit(sized(0))
		web.becomes(v1alpha1.StateLocked, "Locked")
		fake.Edit(func(account *fakeaws.State) {
			account.Groups[web.base()].Desired, account.Groups[web.base()].Instances[0].State = 0, fakeaws.Standby
		})

		web.Edit(unlocked)

		Eventually(web.instances).Should(BeEmpty())
		web.settles()
	})

	It("replaces warm instances before any that serves", func() {
		web := createEKS(inEKS(`warmPool: {minSize: 1, maxSize: 3}`)).settles()
		pool := func() *fakeaws.WarmPool { return web.scalingGroup().WarmPool }
		Eventually(pool).Should(HaveField("Instances", HaveLen(1)))
		old, writes := web.instances(), followAWSWrites()

		web.Edit(aNewLabel)

		web.replaces(old)
		Expect(only(writes(), "DeleteWarmPool", terminate)).To(HaveExactElements("DeleteWarmPool", terminate, terminate))
		Eventually(pool).Should(HaveField("Instances", ConsistOf(HaveField("Source.Version", "2"))))

		web.Edit(inEKS(`warmPool: null`))
		Eventually(pool).Should(BeNil())
	})

	It("moves a group from launch configurations to a template, and deletion takes both", func() {
		web := createEKS(aConfiguration).settles()
		old := web.instances()

		web.Edit(inEKS(`type: LaunchTemplate`))

		web.replaces(old)
		web.Has(`status: {activeLaunchConfigurationName: null, latestTemplateVersion: "1"}`)
		web.isDeleted()
	})

	It("leaves the newest two versions or configurations", func() {
		web, legacy := createEKS(sized(0)).settles(), create("legacy", anEKS(), aConfiguration, sized(0)).settles()

		for change := range 3 {
			for _, g := range []group{web, legacy} {
				g.Edit(configured(`labels: {release: r%d}`, change))
				g.settles()
			}
		}

		Expect(web.template().Versions).To(ConsistOf(HaveField("Number", int64(3)), HaveField("Number", int64(4))))
		Expect(legacy.configurations()).To(And(HaveLen(2), ContainElement(legacy.status().ActiveLaunchConfigurationName)))
	})

	It("waits for the lock, while status says what drifted and new nodes get the change", func() {
		web := createEKS(locked).settles()
		old := web.instances()

		web.Edit(configured(`instanceType: m5.xlarge`))

		web.becomes(v1alpha1.StateLocked, "Locked", "lock-upgrades")
		web.Has(`status: {outdatedNodes: 2, drift: [instanceType], latestTemplateVersion: "2"}`)
		fake.SetDesired(web.base(), 3)
		Eventually(web.scalingGroup).Should(HaveField("Instances", ContainElement(HaveField("Type", "m5.xlarge"))))
		Expect(only(web.isLookedAt(2).instances(), old...)).To(HaveLen(2))
		Expect(cordoned(old)).To(BeEmpty())

		web.Edit(unlocked)
		web.replaces(old)
	})

	It("to a newly published image waits for the maintenance window", func() {
		window := func(opensIn time.Duration) string {
			return inSpec(fmt.Sprintf(`strategy: {maintenanceWindows: [{start: %q, duration: 2h}]}`,
				time.Now().UTC().Add(opensIn).Format("15:04")))
		}
		fake.PublishImage(kubernetesVersion, fakeaws.Image{})
		web := createEKS(configured(`image: latest`), window(6*time.Hour)).settles()
		old := web.instances()

		fake.PublishImage(kubernetesVersion, fakeaws.Image{})

		web.becomes(v1alpha1.StateLocked, "OutsideWindow").isLookedAt(2)
		web.Has(`{spec: {eks: {configuration: {image: latest}}}, status: {outdatedNodes: 2}}`)
		Expect(web.status().Drift).To(ContainElement("image"))
		Expect(web.instances()).To(ConsistOf(old))

		web.Edit(window(-time.Hour))
		web.replaces(old)
	})
})
