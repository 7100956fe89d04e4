package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("The controller", func() {
	It("makes an app ready in at most ten writes", func() {
		createEnvironment()
		createApp("first").becomesReady()
		accounts.named("iqe-$NS").appears()
		writes := followWrites()

		createApp("shop", anAPI).becomesReady()

		awaitIdleness()
		Expect(len(writes())).To(BeNumerically("<=", 10), "%v", writes())
	})

	Context("once apps have settled", Ordered, ContinueOnFailure, func() {
		// rewritten asks for things that the API server rounds, fills in or drops.
		const rewritten = `deployments: [{name: api, k8sAccessLevel: view, podSpec: {image: shop,
			resources: {requests: {cpu: 100u, memory: 0.1Gi}}, livenessProbe: {httpGet: {port: 80}}, readinessProbe: {grpc: {port: 81}},
			env: [{name: X}, {name: X, value: ""}, {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}},
				{name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}],
			volumes: [{name: a, emptyDir: null}, {name: b, secret: {secretName: b}}, {name: c, projected: {sources: []}}]}}]`

		BeforeAll(func() {
			createSecret("registry", `auth: $SECRET`)
			env := createEnvironment(`db: {mode: local, pvc: true}, inMemoryDb: {mode: redis}, objectStore: {mode: minio}`,
				`pullSecrets: [{name: registry, namespace: $NS}]`)
			refs.named("remote").create(`spec: {envName: $NS, deployments: [{name: api, hostname: remote.test, web: true}]}`)
			settling := []app{
				createApp("shop", anAPI, aNightlyJob, `database: {name: orders}, inMemoryDb: true, dependencies: [remote]`),
				createApp("rewritten", rewritten),
			}
			createApp("blocked", anAPI, `dependencies: [absent]`).failsWith("absent")
			invoke("waiting", `appName: blocked, jobs: [report]`).failsWith()
			invoke("running", `appName: shop, jobs: [report]`).starts(1)
			for _, a := range settling {
				a.becomesReady()
				a.has(`status: {pendingUpdates: null}`)
			}
			env.comesToHave(`status: {ready: true, apps: [{name: blocked}, {name: rewritten}, {name: shop}]}`)
			awaitIdleness()
		})

		It("writes nothing, even when others annotate their children", func() {
			writes := followWrites()

			for _, of := range []kind{deployments, services, secrets, accounts, bindings, cronJobs, claims, configMaps, jobs} {
				for _, child := range of.all() {
					child.edit(`metadata: {annotations: {example.com/backed-up: "true"}}`)
				}
			}

			Consistently(writes, aStatusDelay).Should(BeEmpty())
		})

		It("writes nothing when it restarts", func() {
			writes := followWrites()

			restart()

			Consistently(writes, aStatusDelay).Should(BeEmpty())
		})
	})
})
