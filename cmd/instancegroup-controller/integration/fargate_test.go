package integration_test

import (
	"maps"
	"path"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/fakeaws"
)

var _ = Describe("A Fargate profile", func() {
	var longName string
	fargate := func(fields string) string { return inSpec("eks-fargate: {" + fields + "}") }
	profiles := func() []*fakeaws.FargateProfile {
		return slices.Collect(maps.Values(fake.Cluster(longName).FargateProfiles))
	}
	// settled returns a group, and the name of its role.
	settled := func() (group, string) {
		GinkgoHelper()
		jobs := create("jobs", aFargate(), fargate("clusterName: "+longName)).settles()
		Expect(profiles()).To(HaveLen(1))
		return jobs, path.Base(profiles()[0].RoleARN)
	}

	BeforeEach(func() {
		longName = namespace + strings.Repeat("x", max(40-len(namespace), 0))
		fake.AddCluster(fakeaws.Cluster{Name: longName})
	})

	It("gets a legal role in a cluster with a long name, and reports a changed selector until that is undone", func() {
		jobs, role := settled()
		Expect(role).To(HaveLen(32))
		writes := followAWSWrites()

		jobs.Edit(fargate(`selectors: [{namespace: other}]`))

		jobs.fails("CannotChange", "selectors", namespace)
		jobs.Edit(fargate(`selectors: [{namespace: $NS, labels: {}}]`))
		jobs.settles()
		Expect(writes()).To(BeEmpty())
	})

	It("is made again when its creation has failed", func() {
		jobs, _ := settled()
		name, writes := profiles()[0].Name, followAWSWrites()

		fake.Edit(func(s *fakeaws.State) { s.Clusters[longName].FargateProfiles[name].Status = "CREATE_FAILED" })

		jobs.isLookedAt(1)
		Eventually(writes).Should(Equal([]string{"DeleteFargateProfile", "CreateFargateProfile"}))
		Eventually(profiles).Should(ConsistOf(HaveField("Status", "ACTIVE")))
	})

	It("goes before its role, and the finalizer after both, whatever fails meanwhile", func() {
		jobs, role := settled()
		readable, deletable := until(fake.Throttle("DescribeFargateProfile", longName)), until(fake.Deny("DeleteRole", role))
		policies := fake.Role(role).Policies
		Expect(policies).To(ConsistOf("arn:aws:iam::aws:policy/AmazonEKSFargatePodExecutionRolePolicy"))

		jobs.Remove()

		jobs.fails("", "ThrottlingException")
		Expect(fake.Role(role).Policies).To(Equal(policies))
		readable()
		jobs.fails("", "DeleteRole")
		Expect(profiles()).To(BeEmpty())
		deletable()
		jobs.Goes()
		Expect(fake.Role(role)).To(BeNil())
	})

	It("goes with its role when the cluster has vanished", func() {
		jobs, role := settled()
		fake.Edit(func(s *fakeaws.State) { delete(s.Clusters, longName) })

		jobs.isDeleted()

		Expect(fake.Role(role)).To(BeNil())
	})
})
