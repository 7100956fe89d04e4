package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("Taking over what is left besides an app's workloads", Ordered, ContinueOnFailure, func() {
	const counts = `ready: true, generation: 1,
		deployments: {managedDeployments: 0, readyDeployments: 0, managedTopics: 0, readyTopics: 0}`
	var (
		shop                          app
		running                       invocation
		job, generated, extended, own object
		signOn                        []object
	)

	BeforeAll(func() {
		whileControllerIsDown(func() {
			shop, _ = leftByPredecessor()
			shop.change(`dependencies: [late], jobs: null`)

			running = invoke("running", `appName: shop, jobs: [migrate]`)
			job = jobs.named("shop-migrate-abcdefg").create(running.asOwner(), `metadata: {labels: {clowdjob: running}}`,
				inPodTemplate(`spec: {restartPolicy: Never, containers: [{name: migrate, image: "shop:1"}]}`))
			running.editStatus(`completed: false, jobMap: {shop-migrate-abcdefg: Invoked}`)

			own = environments.named("$NS-own").create(plainEnvironment,
				`{metadata: {finalizers: [finalizer.env.cloud.redhat.com]}, spec: {targetNamespace: "", disabled: true}}`)
			generated = namespaces.named("clowdenv-$NS-own-abc123").create()
			own.editStatus(counts + `, targetNamespace: ` + generated.name)

			extended = environments.named("$NS-web").create(plainEnvironment, withProviders(`web: {mode: local}`))
			extended.editStatus(counts + `, targetNamespace: $NS`)
			const labelled = `metadata: {labels: {app: $NS-web, env: $NS-web}}`
			signOn = []object{
				createSecret("keycloak-db", `password: $SECRET`, extended.asOwner()),
				services.named("$NS-web-keycloak").create(extended.asOwner(), labelled, `spec: {ports: [{port: 8080}]}`),
			}
		})
	})

	It("follows a Job that was running to its end", func() {
		running.keeps(`status: {completed: false, jobMap: {shop-migrate-abcdefg: Invoked}}`)

		complete(job)

		running.comesToHave(`status: {completed: true, jobMap: {shop-migrate-abcdefg: Complete}}`)
	})

	It("prunes a child that left the spec meanwhile, but only once the app succeeds", func() {
		shop.failsWith("late")
		Expect(cronJobs.named("shop-report").exists()).To(BeTrue())
		Expect(shop.configFile()).To(Equal(legacyConfig()))

		createApp("late")

		shop.succeeds()
		cronJobs.named("shop-report").goes()
	})

	It("keeps what an environment runs for a feature that this release lacks", func() {
		extended.failsWith("local")

		for _, part := range signOn {
			Expect(part.exists()).To(BeTrue(), part.String())
		}
	})

	It("deletes the namespace that was generated for an environment, even a disabled one", func() {
		own.remove()

		own.goes()
		Expect(generated.live()).To(Or(BeNil(), have(`status: {phase: Terminating}`)))
	})
})
