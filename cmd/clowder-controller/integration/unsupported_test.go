package integration_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("A feature that this release lacks", func() {
	const (
		unsupported = `status: {conditions: [{type: DeploymentsReady}, {type: ReconciliationFailed},
			{type: ReconciliationSuccessful}, {type: Supported, status: "False"}]}`
		supported = `status: {conditions: [{type: DeploymentsReady}, {type: ReconciliationFailed}, {type: ReconciliationSuccessful}]}`
	)

	It("is reported, and leaves just the apps that would use it as they are", func() {
		env := createEnvironment(`db: {mode: local}`)
		shop := createApp("shop", anAPI, `database: {name: orders}`)
		shop.succeeds()

		env.edit(withProviders(`db: {mode: shared}`))
		env.comesToHave(unsupported)
		shop.comesToHave(unsupported)
		shop.failsWith("shared")
		shop.change(aNewerAPI)
		createApp("plain").becomesReady()
		deployments.named("shop-api").keeps(runningImage("shop:1"))
		Expect(deployments.named("shop-db").exists()).To(BeTrue())

		env.edit(withProviders(`db: {mode: local}`))
		shop.succeeds()
		shop.has(supported)
		env.comesToHave(supported)
	})

	It("does nothing where the environment leaves it off", func() {
		createEnvironment()

		createApp("shop", `cyndi: {enabled: true}`, `deployments: [{name: api, replicas: 0,
			autoScaler: {triggers: [{type: kafka, metadata: {}}]},
			podSpec: {image: "shop:1", sidecars: [{name: otel-collector, enabled: true, memoryLimit: big}]}}]`).succeeds()

		deployments.named("shop-api").has(inPodTemplate(`spec: {initContainers: null, containers: [{name: shop-api}]}`))
	})

	It("keeps an invocation of tests from starting anything", func() {
		createEnvironment()
		createApp("shop", twoJobs).becomesReady()

		run := invoke("tests", `appName: shop, jobs: [migrate], testing: {iqe: {marker: smoke}}`)

		run.comesToHave(strings.Replace(unsupported, "DeploymentsReady", "JobInvocationComplete", 1))
		Expect(run.jobs()).To(BeEmpty())
	})
})
