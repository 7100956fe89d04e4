package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("A ServiceMonitor", Ordered, ContinueOnFailure, func() {
	const idle = `deployments: [{name: api, replicas: 0, podSpec: {image: "shop:1"}}]`
	var env, monitor object

	BeforeAll(func() {
		installCRDs(prometheusCRDs)
		env, monitor = createEnvironment(`metrics: {mode: operator}`), monitors.named("shop-api")
		createApp("shop", idle).succeeds()
	})

	It("is made for a new app even while the environment is disabled", func() {
		monitor.belongsTo(env)
		env.edit(`spec: {disabled: true}`)
		defer env.edit(`spec: {disabled: false}`)

		createApp("billing", idle)

		monitors.named("billing-api").belongsTo(env)
	})

	It("holds up nothing if two apps would give it the same name", func() {
		twin := createAppIn(anotherNamespace(), "shop", idle)

		twin.succeeds()
		env.comesToHave(`status: {ready: true, apps: [{name: billing}, {name: shop}, {name: shop}]}`)
		Expect(monitor.json("spec", "namespaceSelector")).To(mention("$NS"))
	})

	It("moves with the mode, once that mode's namespace exists", func() {
		const monitoring = "openshift-customer-monitoring"
		env.edit(withProviders(`metrics: {mode: app-interface}`))
		env.failsWith(monitoring)

		namespaces.named(monitoring).create()

		monitor.in(monitoring).comesToHave(`metadata: {labels: {prometheus: app-sre}}`)
		monitor.goes()
		bindings.named("shop").goes()
	})
})
