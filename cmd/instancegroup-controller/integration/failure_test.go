package integration_test

import (
	"fmt"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/fakeaws"
)

var _ = DescribeTable("A spec that cannot work is reported, and changes nothing in AWS", func(fault string, words ...string) {
	web := createEKS(fault).fails("", words...)

	Expect(fake.Writes(namespace)).To(BeEmpty())
	web.isDeleted()
},
	Entry("no block", inSpec(`eks: null`), "spec.eks"),
	Entry("an unknown provisioner", inSpec(`provisioner: kops`), "kops"),
	Entry("the strategy managed", inSpec(`strategy: {type: managed}`), "managed"),
	Entry("a minimum above the maximum", sized(7), "minSize", "maxSize"),
	Entry("a role without a profile", configured(`roleName: mine`), "instanceProfileName"),
	Entry("a role that does not exist", configured(`roleName: mine, instanceProfileName: mine`), "mine"),
	Entry("an ownership tag", configured(`tags: [{key: %s, value: x}]`, v1alpha1.TagName), v1alpha1.TagName),
	Entry("too much user data",
		configured(`userData: [{stage: PreBootstrap, data: %q}]`, strings.Repeat("echo filler\n", 1400)), "user data", "16"),
	Entry("an unknown instance type with custom networking", `{
		metadata: {annotations: {instancemgr.keikoproj.io/custom-networking-enabled: "true"}},
		spec: {eks: {configuration: {instanceType: z9.huge}}}}`, "z9.huge"),
	Entry("an unknown cluster", configured(`clusterName: nowhere`), "nowhere"),
	Entry("an impossible cluster", configured(`clusterName: "two words"`), "two words"),
	Entry("an impossible cluster, on Fargate", inSpec(
		`provisioner: eks-fargate, eks: null, eks-fargate: {clusterName: "two words", selectors: [{namespace: a}]}`), "two words"),
)

var _ = Describe("A settled group is left as it is", func() {
	var (
		web    group
		writes func() []string
	)
	BeforeEach(func() {
		web = createEKS(configured(`subnets: [Private], securityGroups: [NODES]`)).settles()
		writes = followAWSWrites()
	})

	DescribeTable("when one of two names does not resolve", func(field, known string) {
		web.Edit(configured(`%s: [%s, missing], labels: {release: next}`, field, known))

		web.fails("NameNotFound", "missing").isLookedAt(2)
		Expect(writes()).To(BeEmpty())
		Expect(web.launch().SecurityGroups).To(ConsistOf(aws.securityGroup))
		Expect(web.scalingGroup().Subnets).To(ConsistOf(aws.subnet))
	},
		Entry("of subnets", "subnets", "private"),
		Entry("of security groups", "securityGroups", "nodes"),
	)

	DescribeTable("while a read is throttled, and recovers by itself", func(operation string) {
		lift := until(fake.Throttle(operation, namespace))
		web.fails("CallFailed", operation).isLookedAt(2)

		lift()

		web.settles()
		Expect(writes()).To(BeEmpty())
	},
		Entry("of the profile", "GetInstanceProfile"),
		Entry("of the template", "DescribeLaunchTemplateVersions"),
		Entry("of the Auto Scaling group", "DescribeAutoScalingGroups"),
	)

	It("when a crd block has no type", func() {
		old := web.instances()

		web.Edit(`spec: {strategy: {crd: {crdName: upgrades}}, eks: {configuration: {labels: {release: next}}}}`)

		Eventually(web.current).Should(HaveField("Conditions", ContainElement(HaveField("Message", ContainSubstring("type")))))
		Expect(web.isLookedAt(3).instances()).To(ConsistOf(old))
		Expect(cordoned(old)).To(BeEmpty())
	})
})

var _ = Describe("New groups", func() {
	It("with an unknown image get one template with one version, however often they are tried", func() {
		web := createEKS(configured(`image: ami-0000000000000dead`)).fails("CallFailed", "ami-0000000000000dead")

		web.isLookedAt(10)

		Expect(web.template().Versions).To(HaveLen(1))
		web.Edit(configured(`image: %s`, aws.image))
		web.settles()
	})

	It("hold no worker while their profiles spread", func() {
		useFake(fakeaws.Options{Delays: fakeaws.Delays{Propagation: time.Hour}}, "--max-workers=5", "--progress-interval=2s")
		var groups []group
		for number := range 20 {
			groups = append(groups, create(fmt.Sprint("web-", number), anEKS(), sized(0)))
		}

		for _, g := range groups {
			g.becomes(v1alpha1.StateModifying, "Waiting", "Instance Profile")
		}
	})
})
