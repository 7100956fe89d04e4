package integration_test

import (
	"fmt"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/fakeaws"
	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("A managed node group", func() {
	const upgrade = "UpdateNodegroupVersion"
	managed := func(format string, args ...any) string {
		return inSpec("eks-managed: {configuration: {" + fmt.Sprintf(format, args...) + "}}")
	}
	// Each spec has a cluster of its own, since a node group's name has no namespace in it.
	createIn := func(objectNamespace string, layers ...string) group {
		GinkgoHelper()
		return group{instanceGroups.Named("web").In(objectNamespace)}.
			create(aManaged(), append(layers, managed("clusterName: %s", namespace))...)
	}
	createOld := func() group {
		GinkgoHelper()
		return createIn(namespace, managed(`version: "1.33"`)).settles()
	}
	inAWS := func() *fakeaws.NodeGroup { return fake.Cluster(namespace).NodeGroups["web"] }
	byHand := func(edit func(*fakeaws.NodeGroup)) {
		fake.Edit(func(s *fakeaws.State) { edit(s.Clusters[namespace].NodeGroups["web"]) })
	}
	editCluster := func(edit func(*fakeaws.Cluster)) { fake.Edit(func(s *fakeaws.State) { edit(s.Clusters[namespace]) }) }
	raise := func(web group) {
		GinkgoHelper()
		editCluster(func(c *fakeaws.Cluster) { c.Version = "1.34" })
		web.Edit(managed(`version: "1.34"`))
	}
	exists := func(version string) {
		editCluster(func(c *fakeaws.Cluster) {
			c.Version, c.NodeGroups["web"] = "1.34", &fakeaws.NodeGroup{
				Name: "web", Status: "ACTIVE", RoleARN: aws.nodeRole, Subnets: []string{aws.subnet}, Min: 2, Max: 6, Desired: 4,
				InstanceTypes: []string{"m5.large"}, Version: version, ReleaseVersion: version + ".1-20260101",
			}
		})
	}

	BeforeEach(func() { fake.AddCluster(fakeaws.Cluster{Name: namespace, Version: "1.33"}) })

	It("holds a new version while locked, and then updates once", func() {
		web, writes := createOld(), followAWSWrites()
		web.Edit(locked)

		raise(web)

		web.becomes(v1alpha1.StateLocked, "Locked", "1.34")
		Expect(writes()).To(BeEmpty())
		web.Edit(unlocked)
		Eventually(inAWS).Should(HaveField("Version", "1.34"))
		web.settles().Has(`status: {versionUpdate: null}`)
		Expect(writes()).To(ConsistOf(upgrade))
	})

	It("gives EKS's reason for a failed update, and sends it again only when asked to", func() {
		web, writes := createOld(), followAWSWrites()
		byHand(func(g *fakeaws.NodeGroup) {
			g.UpdateFailure = &fakeaws.Issue{Code: "PodEvictionFailure", Message: "Pods stay."}
		})

		raise(web)

		web.fails("UpgradeFailed", "Pods stay")
		Restart()
		web.isLookedAt(2).fails("UpgradeFailed", "Pods stay")
		Expect(writes()).To(ConsistOf(upgrade))

		byHand(func(g *fakeaws.NodeGroup) { g.UpdateFailure = nil })
		web.Edit(managed(`version: null`))
		raise(web.settles())
		Eventually(inAWS).Should(HaveField("Version", "1.34"))
	})

	It("starts one update, though the answer is lost and the update fails", func() {
		web := createOld()
		byHand(func(g *fakeaws.NodeGroup) {
			g.UpdateFailure = &fakeaws.Issue{Code: "PodEvictionFailure", Message: "Pods stay."}
		})
		var lost atomic.Bool
		until(fake.AfterWrite(func(call fakeaws.Call) bool { return call.Names(namespace) && !lost.Swap(true) }))

		raise(web)

		web.fails("UpgradeFailed", "Pods stay")
		Expect(inAWS().Updates).To(HaveLen(1))
	})

	It("is Ready while updates are denied, and updates once they are allowed", func() {
		web, allow := createOld(), until(fake.Deny(upgrade, namespace))

		raise(web)

		web.denies(v1alpha1.ConditionFullyApplied, upgrade).settles()
		allow()
		Eventually(inAWS).Should(HaveField("Version", "1.34"))
	})

	DescribeTable("is taken over with no write",
		func(inEKS, inSpec, note string) {
			exists(inEKS)

			createIn(namespace, managed("version: %q", inSpec)).settles().denies(v1alpha1.ConditionFullyApplied, note).isLookedAt(2)

			Expect(fake.Writes(namespace)).To(BeEmpty())
		},
		Entry("after an upgrade by hand", "1.34", "1.33", "cannot go back"),
		Entry("with a version that never took effect", "1.33", "1.34", "taken over"),
	)

	It("reports a changed fixed field, and the issues of a degraded group", func() {
		web, writes := createOld(), followAWSWrites()
		byHand(func(g *fakeaws.NodeGroup) {
			g.Status, g.Issues = "DEGRADED", []fakeaws.Issue{{Code: "InsufficientFreeAddresses", Message: "The subnet is full."}}
		})

		web.Edit(managed(`instanceType: c5.large`))

		web.denies(v1alpha1.ConditionFullyApplied, "instanceType", "m5.large")
		Eventually(web.current).Should(condition(v1alpha1.ConditionReady, metav1.ConditionTrue, "The subnet is full"))
		Expect(writes()).To(BeEmpty())
	})

	It("is neither changed nor deleted by a group of the same name in another namespace", func() {
		web, writes := createOld(), followAWSWrites()

		second := createIn(Must(cluster.Namespace(ctx)), inSpec(`eks-managed: {maxSize: 9}`))

		second.fails("NameConflict", namespace+"/web").Remove()
		second.Goes()
		web.isLookedAt(1).settles()
		Expect(writes()).To(BeEmpty())
	})

	It("is not deleted by a group that was never accepted", func() {
		exists("1.34")
		web := createIn(namespace, managed(`nodeRole: null`)).fails("InvalidSpec")

		web.isDeleted()

		Expect(fake.Writes(namespace)).To(BeEmpty())
	})

	It("keeps its finalizer while it cannot be read, and needs no spec to go", func() {
		web, lift := createOld(), until(fake.Throttle("DescribeNodegroup", namespace))
		web.Edit(inSpec(`eks-managed: null`))

		web.Remove()

		web.fails("", "ThrottlingException")
		lift()
		web.Goes()
		Expect(inAWS()).To(BeNil())
	})
})
