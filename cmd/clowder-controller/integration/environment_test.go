package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("An environment", func() {
	const terminating = `status: {phase: Terminating}`

	It("waits for its target namespace, and holds its apps until then", func() {
		env := reporter{environments.Named("$NS").Create(plainEnvironment, `spec: {targetNamespace: $NS-later}`)}
		shop := createApp("shop")
		env.failsWith("$NS-later")
		env.GetsEvent("NamespaceMissing")
		shop.failsWith("clowd env not reconciled")
		shop.configSecret().IsAbsent()

		Namespaces.Named("$NS-later").Create()

		env.becomesReady()
		env.Has(`status: {targetNamespace: $NS-later}`)
		ServiceAccounts.Named("$NS-env").In(namespace + "-later").BelongsTo(env.Object)
		shop.becomesReady()
	})

	It("generates one namespace, stays in it, and deletes it as it goes", func() {
		env := reporter{environments.Named("$NS").Create(plainEnvironment, `spec: {targetNamespace: ""}`)}
		env.becomesReady()
		generated := Namespaces.Named(env.Text("status", "targetNamespace"))
		Expect(generated.Name).To(MatchRegexp(`^clowdenv-%s-[a-z0-9]{6}$`, namespace))
		generated.Has(`metadata: {ownerReferences: null}`)

		env.Edit(`spec: {targetNamespace: $NS}`)
		env.succeeds()
		env.Has(`status: {targetNamespace: ` + generated.Name + `}`)

		env.Remove()
		env.Goes()
		Expect(generated.Live()).To(Or(BeNil(), Have(terminating)))
		Namespaces.Named("$NS").Has(`status: {phase: Active}`)
	})

	It("never deletes a namespace that it was given, and leaves its apps", func() {
		env, shop := createEnvironment(), createApp("shop")
		shop.succeeds()
		env.Edit(`spec: {targetNamespace: null}`)
		env.succeeds()

		env.Remove()

		env.Goes()
		ServiceAccounts.Named("$NS-env").Goes()
		Namespaces.Named("$NS").Has(`status: {phase: Active}`)
		shop.failsWith("$NS")
		shop.GetsEvent("ClowdEnvMissing")
		Expect(shop.configSecret().Exists()).To(BeTrue())
	})

	It("is picked up by an app that came first, and lists its apps", func() {
		shop := createApp("shop", `deployments: [
			{name: worker, replicas: 0, podSpec: {image: "shop:1"}}, {name: api, replicas: 0, web: true, podSpec: {image: "shop:1"}}]`)
		shop.failsWith("$NS")
		shop.Has(`metadata: {finalizers: [finalizer.app.cloud.redhat.com]}`)

		env := createEnvironment()
		billing := createAppIn(anotherNamespace(), "billing")

		shop.becomesReady()
		env.ComesToHave(`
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
		env.GetsEvent("SuccessfulReconciliation")

		billing.Remove()
		env.ComesToHave(`status: {apps: [{name: shop}]}`)

		By("passing an edit on to them")
		env.Edit(withProviders(`web: {port: 8800}`))
		shop.isTold(`publicPort: 8800`)
		services.Named("shop-api").ComesToHave(`spec: {ports: [{name: public, port: 8800}, {name: metrics}]}`)
	})

	It("repairs nothing while disabled, but serves its apps and can be deleted", func() {
		env := createEnvironment()
		env.becomesReady()
		env.Edit(`spec: {disabled: true}`)
		createApp("shop").becomesReady()

		ServiceAccounts.Named("$NS-env").Remove()

		Consistently(ServiceAccounts.Named("$NS-env").Exists).Should(BeFalse())
		env.Has(`status: {generation: 1, apps: null}`)
		env.Remove()
		env.Goes()
	})

	It("lets an app's namespace be deleted, without making anything in it again", func() {
		env, doomed := createEnvironment(), anotherNamespace()
		shop := createAppIn(doomed, "shop")
		shop.succeeds()
		account := ServiceAccounts.Named("iqe-$NS").In(doomed).Appears()

		Namespaces.Named(doomed).Remove()
		account.Remove()
		shop.configSecret().Remove()

		Consistently(env.Live, aStatusDelay).Should(Have(`status: {ready: true}`))
		account.IsAbsent()
		shop.Remove()
		shop.Goes()
	})
})
