package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/fakeaws"
	. "github.com/quintet-io/quintet/internal/fixture"
)

// elsewhere is a group in the namespace whose name is the spec's with that ending.
func elsewhere(ending, name string) group {
	GinkgoHelper()
	Namespaces.Named("$NS" + ending).Create()
	return group{instanceGroups.Named(name).In(namespace + ending)}
}

var _ = Describe("A group", func() {
	It("leaves alone those that share its name or its namespace", func() {
		namesake, neighbour := elsewhere("x", "web").create(anEKS()).settles(), create("db", anEKS()).settles()
		writes := func() int { return len(fake.Writes(namesake.base())) + len(fake.Writes(neighbour.base())) }
		before := writes()

		web := createEKS().settles()
		Expect(web.status().ActiveScalingGroupName).To(Equal(web.base()))
		web.isDeleted()

		Expect(writes()).To(Equal(before))
	})

	It("whose names in AWS are another's reports it, and takes nothing when it is deleted", func() {
		first := create("b-c", anEKS()).settles()
		writes := followAWSWrites()

		second := elsewhere("-b", "c").create(anEKS(), aNewLabel).fails("NameConflict", "$NS/b-c")
		second.Remove()
		second.Goes()

		Expect(writes()).To(BeEmpty())
		Expect(mappingsOf(first.roleARN())).To(HaveLen(1))
	})

	It("does not take an Auto Scaling group of its name that has no tags", func() {
		web := group{instanceGroups.Named("web")}
		fake.AddGroup(fakeaws.Group{Name: web.base(), Max: 1, Subnets: []string{aws.subnet}})

		web.create(anEKS()).fails("NameConflict", web.base())
		web.Remove()
		web.Goes()

		Expect(fake.Writes(namespace)).NotTo(ContainElement(HaveField("Service", "autoscaling")))
		Expect(web.remains()).To(ConsistOf("Auto Scaling group"))
	})

	It("does not take a role of its name that was made for another region", func() {
		web := group{instanceGroups.Named("web")}
		fake.AddRole(fakeaws.Role{Name: web.base(), Tags: map[string]string{
			v1alpha1.TagCluster: clusterName, v1alpha1.TagNamespace: namespace, v1alpha1.TagName: web.Name,
			"quintet.io/region": "eu-west-1",
		}})

		web.create(anEKS()).fails("NameConflict", web.base()).Remove()

		web.Goes()
		Expect(fake.Writes(namespace)).To(BeEmpty())
	})

	It("that always had a role of the user's spares one of its own name", func() {
		web := group{instanceGroups.Named("web")}
		fake.AddRole(fakeaws.Role{Name: web.base()})

		web.create(anEKS(), usersRole("/"), sized(0)).settles().Remove()

		web.Goes()
		Expect(web.remains()).To(ConsistOf("role"))
	})

	It("spares the launch configurations of one with a longer name", func() {
		web, longer := createEKS(aConfiguration, sized(0)), create("web-2", anEKS(), aConfiguration, sized(0)).settles()
		longer.Edit(aNewLabel)
		kept := longer.settles().configurations()

		web.settles().isDeleted()

		Expect(longer.configurations()).To(And(HaveLen(2), Equal(kept)))
	})
})

var _ = Describe("Deletion", func() {
	It("takes the role, the profile and the template of a group that was never made", func() {
		until(fake.Fail(fakeaws.Fault{Operation: "CreateAutoScalingGroup", Resource: namespace, Message: "Over the quota."}))
		web := createEKS().fails("CallFailed", "autoscaling:CreateAutoScalingGroup", "Over the quota.")
		Expect(web.remains()).To(HaveLen(3))

		web.isDeleted()

		Expect(mappingsOf(web.roleARN())).To(BeEmpty())
	})

	DescribeTable("keeps the finalizer and says why, while AWS refuses", func(operation string) {
		web := createEKS().settles()
		lift := until(fake.Throttle(operation, namespace))

		web.Remove()

		web.denies(v1alpha1.ConditionReady, operation).isLookedAt(2)
		lift()
		web.Goes()
		Expect(web.remains()).To(BeEmpty())
	},
		Entry("a write", "DeleteRole"),
		Entry("a read", "GetInstanceProfile"),
	)

	It("keeps the finalizer and the nodes, while the Auto Scaling group lacks an ownership tag", func() {
		web := createEKS().settles()
		fake.Edit(func(account *fakeaws.State) { delete(account.Groups[web.base()].Tags, v1alpha1.TagName) })
		restore := until(func() {
			fake.Edit(func(account *fakeaws.State) {
				if untagged := account.Groups[web.base()]; untagged != nil {
					untagged.Tags[v1alpha1.TagName] = web.Name
				}
			})
		})
		web.fails("NameConflict")
		writes := followAWSWrites()

		web.Remove()

		web.denies(v1alpha1.ConditionReady, web.base()).isLookedAt(2)
		Expect(writes()).To(BeEmpty())
		restore()
		web.Goes()
		Expect(web.remains()).To(BeEmpty())
	})

	It("removes our finalizers, old and new, and no other", func() {
		web := createEKS(`metadata: {finalizers: [example.com/keep, finalizers.eks.instancegroups.keikoproj.io]}`).settles()

		web.Remove()

		web.ComesToHave(`metadata: {finalizers: [example.com/keep]}`)
		Expect(web.remains()).To(BeEmpty())
		web.Edit(`metadata: {finalizers: null}`)
	})

	DescribeTable("needs no valid spec", func(fault string) {
		web := createEKS().settles()
		web.Edit(fault)
		web.fails("").isDeleted()
	},
		Entry("with a bad field", configured(`volumes: [{name: /dev/xvda, type: floppy, size: 1}]`)),
		Entry("with an image that does not resolve", configured(`image: "ssm://none"`)),
		Entry("with no block", inSpec(`eks: null`)),
		Entry("with another cluster's name", configured(`clusterName: other`)),
	)

	It("needs no cluster", func() {
		fake.AddCluster(fakeaws.Cluster{Name: namespace})
		web := createEKS(configured(`clusterName: $NS`)).settles()
		base := web.status().ActiveScalingGroupName
		fake.Edit(func(account *fakeaws.State) { delete(account.Clusters, namespace) })
		web.fails("ClusterNotFound", namespace)

		web.Remove()

		web.Goes()
		Expect([]any{fake.Group(base), fake.Role(base), fake.Profile(base)}).To(HaveEach(BeNil()))
		Expect(fake.Templates(base)).To(BeEmpty())
	})
})
