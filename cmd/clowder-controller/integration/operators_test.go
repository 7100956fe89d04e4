package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("Another operator's CRDs", func() {
	const monitored = `metrics: {mode: operator}`

	It("are picked up when Prometheus is installed, removed and installed again", func() {
		env, elsewhere := createEnvironment(monitored), anotherNamespace()
		shop, monitor := createAppIn(elsewhere, "shop", anAPI), monitors.named("shop-api")
		shop.becomesReady()
		bindings.named("shop").in(elsewhere).has(`{roleRef: {name: clowder-prometheus},
			subjects: [{name: prometheus, namespace: $NS}]}`)
		Eventually(func() string { return env.json("status") }).Should(mention("ServiceMonitor"))

		uninstall := installCRDs(prometheusCRDs)
		monitor.comesToHave(`spec: {namespaceSelector: {matchNames: [` + elsewhere + `]}, selector: {matchLabels: {pod: shop-api}}}`)
		monitor.belongsTo(env)
		env.becomesReady()

		uninstall()
		Eventually(func() string { return env.json("status") }).Should(mention("ServiceMonitor"))
		shop.change(aNewerAPI)
		shop.succeeds()

		installCRDs(prometheusCRDs)
		monitor.appears().remove()
		monitor.appears()

		shop.remove()
		monitor.goes()
	})

	It("are waited for by an environment that needs Strimzi, even one that had it", func() {
		env := createEnvironment(`kafka: {mode: operator}`)
		env.failsWith("Kafka", "install")

		uninstall := installCRDs(strimziCRDs)
		startBrokers()
		env.succeeds()

		uninstall()
		env.failsWith("Kafka", "install")

		env.edit(withProviders(`kafka: {mode: none}`))
		env.becomesReady()
		policies.named("$NS").goes()
	})
})
