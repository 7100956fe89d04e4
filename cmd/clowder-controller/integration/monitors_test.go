package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("A ServiceMonitor", Ordered, ContinueOnFailure, func() {
	const idle = `deployments: [{name: api, replicas: 0, podSpec: {image: "shop:1"}}]`
	var (
		env     reporter
		monitor Object
	)

	BeforeAll(func() {
		installCRDs(prometheusCRDs)
		env, monitor = createEnvironment(`metrics: {mode: operator}`), monitors.Named("shop-api")
		createApp("shop", idle).succeeds()
	})

	It("is made for a new app even while the environment is disabled", func() {
		monitor.BelongsTo(env.Object)
		env.Edit(`spec: {disabled: true}`)
		defer env.Edit(`spec: {disabled: false}`)

		createApp("billing", idle)

		monitors.Named("billing-api").BelongsTo(env.Object)
	})

	It("holds up nothing if two apps would give it the same name", func() {
		twin := createAppIn(anotherNamespace(), "shop", idle)

		twin.succeeds()
		env.ComesToHave(`status: {ready: true, apps: [{name: billing}, {name: shop}, {name: shop}]}`)
		Expect(monitor.JSON("spec", "namespaceSelector")).To(Mention("$NS"))
	})

	It("moves with the mode, once that mode's namespace exists", func() {
		const monitoring = "openshift-customer-monitoring"
		env.Edit(withProviders(`metrics: {mode: app-interface}`))
		env.failsWith(monitoring)

		Namespaces.Named(monitoring).Create()

		monitor.In(monitoring).ComesToHave(`metadata: {labels: {prometheus: app-sre}}`)
		monitor.Goes()
		RoleBindings.Named("shop").Goes()
	})
})
