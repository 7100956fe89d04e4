package integration_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("The platform's defaults", func() {
	var platform Object
	tagged := func(value string) string {
		return fmt.Sprintf(`data: {defaults: %q}`,
			configured(`keyPairName: admins, subnets: [private], tags: [{key: owner, value: %s}]`, value))
	}

	BeforeEach(func() {
		platform = ConfigMaps.Named("instance-manager").In(home).Create(tagged("platform"), `data: {boundaries: "{
			restricted: [spec.eks.configuration.keyPairName],
			shared: {replace: [spec.eks.configuration.subnets], merge: [spec.eks.configuration.tags]}}"}`)
		DeferCleanup(platform.Remove)
	})

	It("fill in a group without rewriting it, and a change to them or to its namespace acts without a resync", func() {
		runWith("--resync-interval=1h")
		web := createEKS(sized(0), configured(`subnets: null, keyPairName: mine, tags: [{key: team, value: search}]`)).settles()
		Expect(web.launch().KeyName).To(Equal("admins"))
		Expect(web.scalingGroup().Tags).To(And(HaveKeyWithValue("owner", "platform"), HaveKeyWithValue("team", "search")))
		web.Has(configured(`subnets: null, keyPairName: mine`))
		digest := web.status().ConfigMD5

		platform.Edit(tagged("finance"))

		Eventually(web.scalingGroup).Should(HaveField("Tags", HaveKeyWithValue("owner", "finance")))
		Eventually(web.status).Should(HaveField("ConfigMD5", Not(BeElementOf("", digest))))
		Expect(web.template().Versions).To(HaveLen(1))

		Namespaces.Named(namespace).Edit(annotated("config-excluded", "True"))
		web.fails("InvalidSpec", "subnets").Has(`status: {configMD5: null}`)
	})

	It("spare an excluded namespace, straight after a restart too", func() {
		var web group
		WhileControllerIsDown(func() {
			Namespaces.Named(namespace).Edit(annotated("config-excluded", "true"))
			web = createEKS(sized(0))
		})

		Expect(web.settles().template().Versions).To(ConsistOf(HaveField("KeyName", "")))
		Expect(web.scalingGroup().Tags).NotTo(HaveKey("owner"))
	})

	DescribeTable("stop each group before any write, and show in its status", func(fault string, words ...string) {
		web := createEKS(sized(0))
		Eventually(web.current).Should(And(HaveField("ConfigMD5", Mention()), HaveField("CurrentState", v1alpha1.StateReady)))
		writes := followAWSWrites()

		platform.Edit(fault)

		web.fails("InvalidDefaults", words...).Edit(aNewLabel)
		web.fails("InvalidDefaults")
		Expect(writes()).To(BeEmpty())
		web.isDeleted()
	},
		Entry("if they are not YAML", `data: {defaults: "spec: ["}`, "instance-manager", "defaults"),
		Entry("if one has the wrong type", fmt.Sprintf(`data: {defaults: %q}`, configured(`keyPairName: [a]`)), "keyPairName"),
		Entry("if a selector is bad", `data: {conditionals: "[{annotationSelector: 'a in', defaults: {}}]"}`, "annotationSelector"),
	)
})
