package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("An environment", func() {
	const terminating = `status: {phase: Terminating}`

	It("waits for its target namespace, and holds its apps until then", func() {
		env := environments.named("$NS").create(plainEnvironment, `spec: {targetNamespace: $NS-later}`)
		shop := createApp("shop")
		env.failsWith("$NS-later")
		env.getsEvent("NamespaceMissing")
		shop.failsWith("clowd env not reconciled")
		shop.configSecret().isAbsent()

		namespaces.named("$NS-later").create()

		env.becomesReady()
		env.has(`status: {targetNamespace: $NS-later}`)
		accounts.named("$NS-env").in(namespace + "-later").belongsTo(env)
		shop.becomesReady()
	})

	It("generates one namespace, stays in it, and deletes it as it goes", func() {
		env := environments.named("$NS").create(plainEnvironment, `spec: {targetNamespace: ""}`)
		env.becomesReady()
		generated := namespaces.named(env.text("status", "targetNamespace"))
		Expect(generated.name).To(MatchRegexp(`^clowdenv-%s-[a-z0-9]{6}$`, namespace))
		generated.has(`metadata: {ownerReferences: null}`)

		env.edit(`spec: {targetNamespace: $NS}`)
		env.succeeds()
		env.has(`status: {targetNamespace: ` + generated.name + `}`)

		env.remove()
		env.goes()
		Expect(generated.live()).To(Or(BeNil(), have(terminating)))
		namespaces.named("$NS").has(`status: {phase: Active}`)
	})

	It("never deletes a namespace that it was given, and leaves its apps", func() {
		env, shop := createEnvironment(), createApp("shop")
		shop.succeeds()
		env.edit(`spec: {targetNamespace: null}`)
		env.succeeds()

		env.remove()

		env.goes()
		accounts.named("$NS-env").goes()
		namespaces.named("$NS").has(`status: {phase: Active}`)
		shop.failsWith("$NS")
		shop.getsEvent("ClowdEnvMissing")
		Expect(shop.configSecret().exists()).To(BeTrue())
	})

	It("is picked up by an app that came first, and lists its apps", func() {
		shop := createApp("shop", `deployments: [
			{name: worker, replicas: 0, podSpec: {image: "shop:1"}}, {name: api, replicas: 0, web: true, podSpec: {image: "shop:1"}}]`)
		shop.failsWith("$NS")
		shop.has(`metadata: {finalizers: [finalizer.app.cloud.redhat.com]}`)

		env := createEnvironment()
		billing := createAppIn(anotherNamespace(), "billing")

		shop.becomesReady()
		env.comesToHave(`
			status:
				ready: true
				deployments: {managedDeployments: 0, readyDeployments: 0}
				prometheus: {serverAddress: "http://prometheus-operated.$NS.svc.cluster.local:9090"}
				apps:
				- {name: billing}
				- {name: shop, deployments: [{name: shop-api, hostname: shop-api.$NS.svc, port: 8000}, {name: shop-worker, port: null}]}
				conditions:
				- {type: DeploymentsReady, status: "True"}
				- {type: ReconciliationFailed, status: "False"}
				- {type: ReconciliationSuccessful, status: "True"}`)
		env.getsEvent("SuccessfulReconciliation")

		billing.remove()
		env.comesToHave(`status: {apps: [{name: shop}]}`)

		By("passing an edit on to them")
		env.edit(withProviders(`web: {port: 8800}`))
		shop.isTold(`publicPort: 8800`)
		services.named("shop-api").comesToHave(`spec: {ports: [{name: public, port: 8800}, {name: metrics}]}`)
	})

	It("repairs nothing while disabled, but serves its apps and can be deleted", func() {
		env := createEnvironment()
		env.becomesReady()
		env.edit(`spec: {disabled: true}`)
		createApp("shop").becomesReady()

		accounts.named("$NS-env").remove()

		Consistently(accounts.named("$NS-env").exists).Should(BeFalse())
		env.has(`status: {generation: 1, apps: null}`)
		env.remove()
		env.goes()
	})

	It("lets an app's namespace be deleted, without making anything in it again", func() {
		env, doomed := createEnvironment(), anotherNamespace()
		shop := createAppIn(doomed, "shop")
		shop.succeeds()
		account := accounts.named("iqe-$NS").in(doomed).appears()

		namespaces.named(doomed).remove()
		account.remove()
		shop.configSecret().remove()

		Consistently(env.live, aStatusDelay).Should(have(`status: {ready: true}`))
		account.isAbsent()
		shop.remove()
		shop.goes()
	})
})
