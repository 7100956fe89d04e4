package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("Another operator's CRDs", func() {
	const monitored = `metrics: {mode: operator}`

	It("are picked up when Prometheus is installed, removed and installed again", func() {
		env, elsewhere := createEnvironment(monitored), anotherNamespace()
		shop, monitor := createAppIn(elsewhere, "shop", anAPI), monitors.Named("shop-api")
		shop.becomesReady()
		RoleBindings.Named("shop").In(elsewhere).Has(`{roleRef: {name: clowder-prometheus},
			subjects: [{name: prometheus, namespace: $NS}]}`)
		Eventually(func() string { return env.JSON("status") }).Should(Mention("ServiceMonitor"))

		uninstall := installCRDs(prometheusCRDs)
		monitor.ComesToHave(`spec: {namespaceSelector: {matchNames: [` + elsewhere + `]}, selector: {matchLabels: {pod: shop-api}}}`)
		monitor.BelongsTo(env.Object)
		env.becomesReady()

		uninstall()
		Eventually(func() string { return env.JSON("status") }).Should(Mention("ServiceMonitor"))
		shop.change(aNewerAPI)
		shop.succeeds()

		installCRDs(prometheusCRDs)
		monitor.Appears().Remove()
		monitor.Appears()

		shop.Remove()
		monitor.Goes()
	})

	It("are waited for by an environment that needs Strimzi, even one that had it", func() {
		env := createEnvironment(`kafka: {mode: operator}`)
		env.failsWith("Kafka", "install")

		uninstall := installCRDs(strimziCRDs)
		startBrokers()
		env.succeeds()

		uninstall()
		env.failsWith("Kafka", "install")

		env.Edit(withProviders(`kafka: {mode: none}`))
		env.becomesReady()
		policies.Named("$NS").Goes()
	})
})
