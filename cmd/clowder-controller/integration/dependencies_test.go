package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("A dependency", Ordered, ContinueOnFailure, func() {
	const public = `deployments: [{name: api, replicas: 0, web: true, podSpec: {image: "shop:1"}}]`
	var elsewhere string

	BeforeAll(func() {
		createEnvironment()
		elsewhere = anotherNamespace()
	})

	It("blocks the app until it exists, even in a cycle", func() {
		hen := createApp("hen", public, `dependencies: [egg, nest]`)
		hen.failsWith("Missing dependencies: [source: service, details: egg", "; ", "source: service, details: nest]")
		hen.GetsEvent("FailedReconciliation")
		deployments.Named("hen-api").IsAbsent()

		createApp("nest")
		egg := createAppIn(elsewhere, "egg", public, `dependencies: [hen]`)

		hen.becomesReady()
		egg.isTold(`endpoints: [{app: egg}, {app: hen, hostname: hen-api.$NS.svc}]`)
		egg.isTold(`dependencyEndpoints: {v2: {hen: {api: {uri: "http://hen-api.$NS.svc:8000"}}}}`)

		egg.Remove()
		hen.failsWith("details: egg")
	})

	It("is followed as it comes, changes, leaves the environment and goes", func() {
		consumer := createApp("consumer", `optionalDependencies: [stock]`)
		consumer.succeeds()

		stock := createAppIn(elsewhere, "stock", public)
		consumer.isTold(`{endpoints: [{app: stock, port: 8000}], privateEndpoints: null}`)

		stock.change(`deployments: [{name: api, replicas: 0, webServices: {private: {enabled: true}}, podSpec: {image: "shop:1"}}]`)
		consumer.isTold(`{endpoints: null, privateEndpoints: [{app: stock, port: 10000}]}`)

		stock.change(`envName: other`)
		consumer.isTold(`privateEndpoints: null`)
		stock.change(`envName: $NS`)
		consumer.isTold(`privateEndpoints: [{app: stock}]`)

		stock.Remove()
		consumer.isTold(`privateEndpoints: null`)
	})

	It("is taken from the app's own namespace if its name is ambiguous, with a warning", func() {
		createApp("twin", public)
		createAppIn(elsewhere, "twin", public)

		puzzled := createAppIn(elsewhere, "puzzled", public, `dependencies: [twin, twin, puzzled], optionalDependencies: [twin]`)

		puzzled.succeeds()
		puzzled.isTold(`endpoints: [{app: puzzled}, {hostname: twin-api.` + elsewhere + `.svc}]`)
		Eventually(func() string { return puzzled.JSON("status", "warnings") }).Should(Mention("twin"))
	})

	It("may be a ref", func() {
		caller := createApp("caller", `optionalDependencies: [remote]`)
		ref := refs.Named("remote").In(elsewhere).Create(withSpec(`envName: $NS`, `remoteEnvironment: {port: 80}`,
			`deployments: [{name: api, hostname: remote.test, webServices: {public: {enabled: true}}}]`))
		caller.isTold(`endpoints: [{hostname: remote.test, port: 80, tlsPort: 0, apiPath: /api/remote-api/}]`)
		ref.ComesToHave(`status: {ready: true}`)

		ref.Edit(`spec: {remoteEnvironment: {tls: {enabled: true, port: 443, privatePort: 10443}}}`)
		caller.isTold(`endpoints: [{tlsPort: 443}]`)

		ref.Edit(`spec: {disabled: true}`)
		caller.isTold(`endpoints: null`)

		By("yielding to an app of its name, except for those that it serves")
		ref.Edit(`spec: {disabled: false}`)
		createApp("remote", public)
		caller.isTold(`endpoints: [{hostname: remote-api.$NS.svc}]`)
		ref.Edit(`spec: {serves: [caller]}`)
		caller.isTold(`endpoints: [{hostname: remote.test}]`)

		ref.Remove()
		caller.isTold(`endpoints: [{hostname: remote-api.$NS.svc}]`)
	})
})
