package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/fakeaws"
)

var _ = Describe("aws-auth", func() {
	It("is made if it is absent, keeps what others put there, and gets our entries back without a resync", func() {
		runWith("--resync-interval=1h")
		editAuth(``)
		awsAuth.Remove()
		web := createEKS(sized(0)).settles()
		Expect(mappings()).To(ConsistOf(nodeMapping(web.roleARN())))

		editAuth(`mapRoles: "- {rolearn: admins, username: admin, note: kept}\n", mapAccounts: "- '1'\n", unknown: kept`)

		Eventually(mappings).Should(ConsistOf(HaveField("RoleARN", "admins"), nodeMapping(web.roleARN())))
		web.isDeleted()
		Expect(awsAuth.Text("data", "mapRoles")).To(MatchYAML(`[{rolearn: admins, username: admin, note: kept}]`))
		awsAuth.Has(`data: {mapAccounts: "- '1'\n", unknown: kept}`)
	})

	It("keeps an entry that was there before the group", func() {
		role := usersRole("/")
		admit(nodeMapping(roleARN(namespace)))
		web := createEKS(role).settles()

		web.isDeleted()

		Expect(mappingsOf(roleARN(namespace))).To(HaveLen(1))
		Expect(fake.Profile(namespace)).To(HaveField("Role", namespace))
		Expect(fake.Role(namespace)).To(HaveField("Policies", BeEmpty()))
	})

	It("has one entry for Linux and Windows groups on one role, until the last of them are deleted together", func() {
		role := usersRole("/")
		first, second := create("first", anEKS(), role, sized(0)).settles(), create("second", anEKS(), role, sized(0))
		windows := create("windows", anEKS(), role, sized(0), annotated("os-family", "windows")).settles()
		second.settles()
		Expect(mappingsOf(roleARN(namespace))).To(ConsistOf(
			HaveField("Groups", ConsistOf("system:bootstrappers", "system:nodes", "eks:kube-proxy-windows"))))
		settled := awsAuth.Text("metadata", "resourceVersion")
		second.isLookedAt(2)
		windows.isLookedAt(2)
		Expect(awsAuth.Text("metadata", "resourceVersion")).To(Equal(settled))

		first.isDeleted()
		Expect(mappingsOf(roleARN(namespace))).To(HaveLen(1))

		second.Remove()
		windows.isDeleted()
		second.Goes()
		Expect(mappingsOf(roleARN(namespace))).To(BeEmpty())
	})

	It("names a role without its path", func() {
		web := createEKS(usersRole("/team/")).settles()

		Expect(web.status().NodesInstanceRoleARN).To(Equal(roleARN("team/" + namespace)))
		Expect(mappingsOf(roleARN(namespace))).To(HaveLen(1))
	})
})

var _ = DescribeTable("A cluster with access entries admits a new role by one", func(mode, family, entryType string) {
	fake.AddCluster(fakeaws.Cluster{Name: namespace, AuthenticationMode: mode})

	web := createEKS(configured(`clusterName: $NS`), annotated("os-family", family)).settles()

	role := web.status().NodesInstanceRoleARN
	Expect(fake.Cluster(namespace).Entries).To(HaveKeyWithValue(role, HaveField("Type", entryType)))
	Expect(mappingsOf(role)).To(BeEmpty())
	web.Remove()
	web.Goes()
	Expect(fake.Cluster(namespace).Entries).To(BeEmpty())
},
	Entry("for Linux", "API", "amazonlinux2023", "EC2_LINUX"),
	Entry("for Windows", "API", "windows", "EC2_WINDOWS"),
	Entry("beside aws-auth", "API_AND_CONFIG_MAP", "bottlerocket", "EC2_LINUX"),
)

var _ = Describe("A role of ours that is deleted in IAM", func() {
	It("is made again, with a new access entry", func() {
		fake.AddCluster(fakeaws.Cluster{Name: namespace, AuthenticationMode: "API"})
		web := createEKS(configured(`clusterName: $NS`), sized(0)).settles()
		name, writes := web.status().ActiveScalingGroupName, followAWSWrites()

		fake.Edit(func(account *fakeaws.State) {
			delete(account.Roles, name)
			account.Profiles[name].Role = ""
		})

		Eventually(writes).Should(ContainElements("CreateRole", "DeleteAccessEntry", "CreateAccessEntry"))
		Eventually(fake.Cluster).WithArguments(namespace).Should(HaveField("Entries", HaveKey(roleARN(name))))
		web.settles()
	})
})

var _ = Describe("Relabelling", func() {
	It("copies a Node's role to the older label, and changes none that is set", func() {
		custom := nodes.Named("$NS-custom").Create(`metadata: {labels: {node.kubernetes.io/role: web, kubernetes.io/role: mine}}`)
		plain := nodes.Named("$NS-plain").Create(`metadata: {labels: {node.kubernetes.io/role: web}}`)

		plain.ComesToHave(`metadata: {labels: {kubernetes.io/role: web}}`)
		custom.Keeps(`metadata: {labels: {kubernetes.io/role: mine}}`)
	})

	It("can be turned off", func() {
		runWith("--node-relabel=false")
		plain := nodes.Named("$NS").Create(`metadata: {labels: {node.kubernetes.io/role: web}}`)

		createEKS(sized(0)).settles()

		plain.Keeps(`metadata: {labels: {kubernetes.io/role: null}}`)
	})
})
