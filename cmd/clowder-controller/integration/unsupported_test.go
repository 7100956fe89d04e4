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

		env.Edit(withProviders(`db: {mode: shared}`))
		env.ComesToHave(unsupported)
		shop.ComesToHave(unsupported)
		shop.failsWith("shared")
		shop.change(aNewerAPI)
		createApp("plain").becomesReady()
		deployments.Named("shop-api").Keeps(runningImage("shop:1"))
		Expect(deployments.Named("shop-db").Exists()).To(BeTrue())

		env.Edit(withProviders(`db: {mode: local}`))
		shop.succeeds()
		shop.Has(supported)
		env.ComesToHave(supported)
	})

	It("does nothing where the environment leaves it off", func() {
		createEnvironment()

		createApp("shop", `cyndi: {enabled: true}`, `deployments: [{name: api, replicas: 0,
			autoScaler: {triggers: [{type: kafka, metadata: {}}]},
			podSpec: {image: "shop:1", sidecars: [{name: otel-collector, enabled: true, memoryLimit: big}]}}]`).succeeds()

		deployments.Named("shop-api").Has(inPodTemplate(`spec: {initContainers: null, containers: [{name: shop-api}]}`))
	})

	It("keeps an invocation of tests from starting anything", func() {
		createEnvironment()
		createApp("shop", twoJobs).becomesReady()

		run := invoke("tests", `appName: shop, jobs: [migrate], testing: {iqe: {marker: smoke}}`)

		run.ComesToHave(strings.Replace(unsupported, "DeploymentsReady", "JobInvocationComplete", 1))
		Expect(run.jobs()).To(BeEmpty())
	})
})
