package integration_test

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/fakeaws"
	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("In the middle of a drain", func() {
	var (
		web    group
		old    []string
		held   string
		strict Object
	)
	start := func(layers ...string) {
		GinkgoHelper()
		web = createEKS(append(layers, sized(3))...).settles()
		old = web.instances()
		runDatabase(old)
		strict = budget("strict", 3, 3)
		web.Edit(aNewLabel)
		held = web.draining()
	}

	It("the loss of the status takes no other node", func() {
		start()
		fewest := web.followServing()

		WhileControllerIsDown(func() {
			Expect(cluster.Client.Status().Patch(ctx, web.Manifest(), MergePatch(`status: null`))).To(Succeed())
		})

		Expect(web.draining()).To(Equal(held))
		strict.Remove()
		web.replaces(old)
		Expect(fewest()).To(Equal(2))
		Expect(web.template().Latest().Number).To(BeEquivalentTo(2))
	})

	It("another change joins the roll, and takes no other node", func() {
		start()
		fewest := web.followServing()

		web.Edit(configured(`instanceType: m5.xlarge`))

		Expect(web.draining()).To(Equal(held))
		strict.Remove()
		web.replaces(old)
		Expect(fewest()).To(Equal(2))
		Expect(web.scalingGroup().Instances).NotTo(ContainElement(And(
			HaveField("State", fakeaws.InService), HaveField("Type", "m5.large"))))
	})

	It("the loss of another instance pauses it, until that is replaced", func() {
		start()
		image := fake.AddImage(fakeaws.Image{NoCapacity: true})
		web.Edit(configured(`image: %s`, image))
		Eventually(web.current).Should(HaveField("LatestTemplateVersion", "3"))
		fake.Interrupt(old[(slices.Index(old, held)+1)%len(old)])
		web.denies(v1alpha1.ConditionNodesReady).isLookedAt(1)

		strict.Remove()

		Expect(web.isLookedAt(3).instances()).To(And(HaveLen(2), ContainElement(held)))
		fake.AddImage(fakeaws.Image{ID: image})
		web.replaces(old)
	})

	It("deletion goes ahead", func() {
		start(rolling(`maxSurge: 1`))

		web.isDeleted()
	})

	It("a lock keeps the node that a surge has set aside, and unlocking takes it first", func() {
		start(rolling(`maxSurge: 1`))
		fewest := web.followServing()

		web.Edit(locked)
		web.becomes(v1alpha1.StateLocked, "Locked")
		Eventually(cordoned).WithArguments(old).Should(BeEmpty())
		Expect(web.instances()).To(HaveLen(4))

		web.Edit(unlocked)
		Expect(web.draining()).To(Equal(held))
		strict.Remove()
		web.replaces(old)
		Expect(fewest()).To(Equal(3))
	})
})

var _ = Describe("A roll", func() {
	It("takes a broken node first, and no other until that is replaced", func() {
		web := createEKS(sized(3)).settles()
		old, fewest := web.instances(), web.followServing()
		report(old[2], corev1.ConditionFalse)
		web.denies(v1alpha1.ConditionNodesReady, old[2])

		web.Edit(aNewLabel)

		web.replaces(old)
		Expect(fewest()).To(Equal(2))
	})

	It("with a surge that the IAM policy does not allow says so, and takes no node", func() {
		web := createEKS(rolling(`maxSurge: 1`)).settles()
		old := web.instances()
		until(fake.Deny("EnterStandby", namespace))

		web.Edit(aNewLabel)

		web.fails("CallFailed", "autoscaling:EnterStandby").isLookedAt(2)
		Expect(web.instances()).To(Equal(old))
		Expect(cordoned(old)).To(BeEmpty())
	})

	It("to another role lets the old nodes keep their access until they are gone", func() {
		web := createEKS(locked).settles()
		old := web.instances()

		web.Edit(usersRole("/"))

		web.becomes(v1alpha1.StateLocked, "Locked").isLookedAt(2)
		Expect(mappings()).To(ContainElements(nodeMapping(web.roleARN()), nodeMapping(roleARN(namespace))))
		web.Edit(unlocked)
		web.replaces(old)
		Eventually(mappingsOf).WithArguments(web.roleARN()).Should(BeEmpty())
		web.isDeleted()
		Expect(fake.Role(namespace)).NotTo(BeNil())
	})

	It("of a mixed group keeps the old type among the overrides until its last instance is gone", func() {
		web := createEKS(locked, configured(`mixedInstancesPolicy: {instanceTypes: [{type: m5a.large}]}`)).settles()
		old := web.instances()
		offered := func() (types []string) {
			for _, override := range web.scalingGroup().Mixed.Overrides {
				types = append(types, override.Type)
			}
			return types
		}

		web.Edit(configured(`instanceType: m6i.large`))

		web.becomes(v1alpha1.StateLocked, "Locked")
		Expect(offered()).To(HaveExactElements("m6i.large", "m5a.large", "m5.large"))
		web.Edit(unlocked)
		web.replaces(old)
		Eventually(offered).Should(HaveExactElements("m6i.large", "m5a.large"))
	})
})

var _ = Describe("What is changed in AWS is put back:", func() {
	It("a launch template that was given a version", func() {
		web := createEKS(sized(0)).settles()
		wanted := web.launch()
		edited := wanted
		edited.UserData += "\nreboot\n"

		fake.AddVersion(web.template().Name, edited)

		Eventually(web.launch).Should(Equal(wanted))
	})

	It("an Auto Scaling group that was deleted", func() {
		web := createEKS(sized(0)).settles()

		fake.Edit(func(account *fakeaws.State) { delete(account.Groups, web.base()) })

		Eventually(web.scalingGroup).ShouldNot(BeNil())
		Expect(web.template().Versions).To(HaveLen(1))
	})
})
