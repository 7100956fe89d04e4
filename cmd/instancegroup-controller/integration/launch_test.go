package integration_test

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/fakeaws"
	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("Settings", func() {
	It("apply for every process and metric that is listed", func() {
		web := createEKS(sized(0), configured(`
			suspendProcesses: [AZRebalance, ScheduledActions], metricsCollection: [GroupMinSize, GroupMaxSize]`)).settles()
		Expect(web.scalingGroup().Suspended).To(ConsistOf("AZRebalance", "ScheduledActions"))
		Expect(web.scalingGroup().Metrics).To(ConsistOf("GroupMinSize", "GroupMaxSize"))

		web.Edit(configured(`suspendProcesses: [All, Launch], metricsCollection: [all, GroupMinSize]`))
		Expect(web.settles().scalingGroup()).To(And(HaveField("Suspended", HaveLen(9)), HaveField("Metrics", HaveLen(13))))

		web.Edit(configured(`suspendProcesses: null, metricsCollection: null`))
		Expect(web.settles().scalingGroup()).To(And(HaveField("Suspended", BeEmpty()), HaveField("Metrics", BeEmpty())))
	})

	It("are sent only if they are set, and change in place", func() {
		web := createEKS(configured(`metadataOptions: {httpTokens: required}, lifecycleHooks: [{name: bye, lifecycle: Terminate}],
			mixedInstancesPolicy: {instanceTypes: [{type: m5a.large}, {type: m5.large}]}`)).settles()
		Expect(web.launch()).To(And(
			HaveField("MetadataTokens", "required"), HaveField("MetadataEndpoint", ""), HaveField("HopLimit", BeZero())))
		Expect(web.scalingGroup().Mixed.Overrides).To(HaveExactElements(HaveField("Type", "m5.large"), HaveField("Type", "m5a.large")))
		writes := followAWSWrites()

		web.Edit(configured(`lifecycleHooks: [{name: bye, lifecycle: Terminate, heartbeatTimeout: 60}],
			mixedInstancesPolicy: {instanceTypes: [{type: m5d.large}]}`))

		Expect(web.settles().scalingGroup().Hooks).To(ConsistOf(HaveField("HeartbeatSeconds", int64(60))))
		Expect(writes()).To(ConsistOf("PutLifecycleHook", "UpdateAutoScalingGroup"))
	})

	It("for Amazon Linux 2023 need only the annotation", func() {
		image := newImage()
		fake.SetParameter("/aws/service/eks/optimized-ami/"+kubernetesVersion+
			"/amazon-linux-2023/arm64/standard/recommended/image_id", image)

		web := createEKS(annotated("os-family", "amazonlinux2023"), configured(
			`image: latest, instanceType: m6g.large, bootstrapOptions: {maxPods: 58}, bootstrapArguments: --v=4`)).settles()

		eks := fake.Cluster(clusterName)
		Expect(web.launch()).To(And(HaveField("Image", image),
			HaveField("UserData", Mention("NodeConfig", eks.Endpoint, eks.CertificateAuthority, eks.ServiceCIDR, "58", "--v=4"))))
	})

	It("suit another partition, and a cluster with only IPv6", func() {
		useFake(fakeaws.Options{Partition: "aws-cn", PageSize: 1})
		fake.AddCluster(fakeaws.Cluster{Name: clusterName, IPv6: true, ServiceCIDR: "fd00:1::/108"})

		web := createEKS(configured(`managedPolicies: [AmazonSSMManagedInstanceCore]`)).settles()

		Expect(fake.Role(web.base()).Policies).To(And(HaveLen(4), HaveEach(HavePrefix("arn:aws-cn:iam::aws:policy/"))))
		Expect(web.launch().UserData).To(Mention("--ip-family", "ipv6", "fd00:1::/108", "fd00:1::a"))
	})
})

var _ = Describe("A spot price", func() {
	const price = `spec: {eks: {configuration: {spotPrice: "0.10"}}}`

	It("on a launch template is reported as unused, until it is asked for", func() {
		web := createEKS(price).settles().denies(v1alpha1.ConditionFullyApplied, "useSpotPrice")
		web.Has(`status: {lifecycle: normal}`)
		Expect(web.launch()).To(And(HaveField("MarketType", ""), HaveField("UserData", Mention("lifecycle=normal"))))

		web.Edit(configured(`useSpotPrice: true`))

		web.settles().Has(`status: {lifecycle: spot}`)
		Expect(web.launch()).To(And(
			HaveField("MarketType", "spot"), HaveField("SpotPrice", "0.10"), HaveField("UserData", Mention("lifecycle=spot"))))
	})

	It("on a launch configuration replaces none of the first nodes", func() {
		web := createEKS(aConfiguration, price).settles().isLookedAt(2)

		web.Has(`status: {lifecycle: spot}`)
		Expect(web.configurations()).To(HaveLen(1))
		Expect(fake.Writes(namespace)).NotTo(ContainElement(HaveField("Operation", terminate)))
	})

	Describe("that is recommended", func() {
		var web group
		offered := func() string {
			return fake.Configurations(web.stamped())[web.scalingGroup().Source.Configuration].SpotPrice
		}
		recommend := func(name, in, message string, age time.Duration) Object {
			return KindOf("v1", "Event").Named(name).In(in).Create(fmt.Sprintf(
				`{reason: SpotRecommendationGiven, involvedObject: {namespace: %s, name: %s}, message: %q, lastTimestamp: %q}`,
				in, web.base(), message, time.Now().Add(-age).UTC().Format(time.RFC3339)))
		}
		const advice = `{"apiVersion": "v1alpha1", "spotPrice": "0.07", "useSpot": true}`

		It("applies, and outlasts its event, a malformed one and a restart", func() {
			web = createEKS(aConfiguration, price, sized(1)).settles()
			old := web.instances()

			event := recommend("advice", namespace, advice, time.Minute)

			web.replaces(old)
			Expect(offered()).To(Equal("0.07"))
			writes := followAWSWrites()
			event.Remove()
			recommend("garbled", namespace, `{"useSpot": `, 0)
			web.isLookedAt(2)
			Restart()
			web.isLookedAt(1).Has(`status: {usingSpotRecommendation: true, currentState: Ready}`)
			Expect(writes()).To(BeEmpty())
		})

		It("counts only from a trusted namespace", func() {
			runWith("--spot-recommendation-namespaces=" + home)
			web = createEKS(aConfiguration, price, sized(0)).settles()

			recommend("advice", namespace, advice, 0)
			web.isLookedAt(3)
			Expect(offered()).To(Equal("0.10"))

			recommend("$NS", home, advice, 0)
			Eventually(offered).Should(Equal("0.07"))
		})
	})
})
