package integration_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("Taking over", func() {
	var (
		shop        app
		api, server object
	)

	BeforeEach(func() { api, server = deployments.named("shop-api"), deployments.named("shop-db") })

	Context("an app that has settled", Ordered, ContinueOnFailure, func() {
		var (
			children []object
			found    map[string]string
			old      invocation
		)
		contents := func() map[string]string {
			contents := map[string]string{}
			for _, child := range children {
				contents[child.String()] = child.uid() + child.json("spec") + child.json("data")
			}
			return contents
		}

		BeforeAll(func() {
			whileControllerIsDown(func() {
				shop, children = leftByPredecessor()
				old = invoke("old", `appName: shop, jobs: [report]`)
				old.editStatus(`completed: true, jobMap: {shop-report-abcdefg: Complete}`)
				invoke("older", `appName: shop, jobs: [report]`).editStatus(`completed: true, jobMap: {}, jobs: [shop-report]`)
				claims.named("shop-db").comesToHave(`status: {phase: Bound}`)
				found = contents()
			})
			shop.comesToHave(`status: {ready: true, conditions:
				[{type: DeploymentsReady}, {type: ReconciliationFailed}, {type: ReconciliationSuccessful, status: "True"}]}`)
		})

		It("changes no spec, config or credential, and says what is pending", func() {
			Consistently(contents).Should(Equal(found))
			Expect(shop.json("status", "pendingUpdates")).To(mention("shop-api", "shop-db"))
		})

		It("runs no invocation again", func() {
			Expect(jobs.all()).To(BeEmpty())
			old.has(`status: {completed: true, jobMap: {shop-report-abcdefg: Complete}}`)
		})

		It("writes nothing at the next start", func() {
			awaitIdleness()
			writes := followWrites()

			restart()

			Consistently(writes).Should(BeEmpty())
		})

		It("restarts nothing for a new count", func() {
			before := api.json("spec", "template")

			shop.change(strings.Replace(legacyAPI, "name: api,", "name: api, replicas: 2,", 1))

			api.comesToHave(`spec: {replicas: 2}`)
			Expect(api.json("spec", "template")).To(Equal(before))
			Expect(shop.configFile()).To(Equal(legacyConfig()))
		})

		It("restarts nothing for an edit to the environment that does not concern it", func() {
			before := api.json("spec") + server.json("spec") + shop.configFile()
			env := environments.named("$NS")

			env.edit(withProviders(`inMemoryDb: {mode: redis}`))

			env.succeeds()
			awaitIdleness()
			Expect(api.json("spec") + server.json("spec") + shop.configFile()).To(Equal(before))
		})

		It("repairs an edit to what it found", func() {
			api.edit(inPodTemplate(`spec: {containers: [{name: shop-api, image: other}]}`))
			shop.configSecret().edit(`stringData: {cdappconfig.json: "{}"}`)

			api.comesToHave(runningImage("shop:1"))
			shop.isTold(`database: {username: legacy}`)
			Eventually(api.live).Should(have(inPodTemplate(shop.configHash())))
		})
	})

	It("rolls out the first change, with what it drops, and leaves the database running", func() {
		whileControllerIsDown(func() { shop, _ = leftByPredecessor() })
		shop.comesToHave(`status: {conditions: [{type: DeploymentsReady}, {status: "False"}, {status: "True"}]}`)
		database := server.json("spec")

		shop.rollsWhen(func() {
			shop.edit(`{metadata: {annotations: null}, ` + withSpec(aNewerAPI, `jobs: null`) + `}`)
		})

		shop.becomesReady()
		api.has(inPodTemplate(`metadata: {annotations: {scrape: null}},
			spec: {containers: [{image: "shop:2", env: [{name: ACG_CONFIG}], resources: {requests: {cpu: null}}}]}`))
		api.has(`metadata: {annotations: {owner: null}}`)
		services.named("shop-api").has(`spec: {sessionAffinity: None}`)
		cronJobs.named("shop-report").goes()
		shop.isTold(`database: {username: legacy, password: $SECRET}`)
		Expect(server.json("spec")).To(Equal(database))

		By("knowing which version wrote the volume")
		shop.change(`database: {version: 16}`)
		shop.failsWith("12", "16")
		Expect(server.json("spec")).To(Equal(database))

		By("taking the passwords out of the server's Deployment at its first change")
		shop.change(`database: {version: 12, dbResourceSize: small}`)
		shop.succeeds()
		Expect(server.json("spec")).NotTo(ContainSubstring(secretContent))
	})

	It("publishes a password that was changed while neither operator ran", func() {
		whileControllerIsDown(func() {
			shop, _ = leftByPredecessor()
			secrets.named("shop-db").edit(`stringData: {password: rotated, db.password: rotated}`)
		})

		shop.isTold(`database: {password: rotated}`)
		api.comesToHave(inPodTemplate(shop.configHash()))
	})

	It("carries out an edit that was made while neither operator ran", func() {
		var database string
		whileControllerIsDown(func() {
			shop, _ = leftByPredecessor()
			database = server.json("spec")
			shop.change(aNewerAPI)
		})

		shop.succeeds()

		api.has(runningImage("shop:2"))
		api.has(inPodTemplate(shop.configHash()))
		shop.isTold(`metadata: {deployments: [{image: "shop:2"}]}`)
		Expect(server.json("spec")).To(Equal(database))
	})
})
