package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("An app's children", Ordered, ContinueOnFailure, func() {
	const api = `{name: api, k8sAccessLevel: edit, metadata: {annotations: {tier: front}},
		webServices: {public: {enabled: true, sessionAffinity: true}, private: {enabled: true}},
		podSpec: {image: "shop:1", metadata: {annotations: {scrape: "yes"}}, machinePool: big}}`
	var (
		shop                app
		deployment, service object
	)

	BeforeAll(func() {
		createEnvironment()
		shop = app{apps.named("shop").create(`
			metadata:
				labels: {team: sales}
				annotations: {owner: sales, kubectl.kubernetes.io/last-applied-configuration: "{}"}`,
			withSpec(`envName: $NS`, `deployments: [`+api+`, {name: worker, podSpec: {image: "shop:1"}}]`, aNightlyJob))}
		deployment, service = deployments.named("shop-api"), services.named("shop-api")
		shop.becomesReady()
	})

	It("are made, and reported", func() {
		for _, child := range []object{
			deployment, service, shop.configSecret(), accounts.named("shop-api"), accounts.named("shop-app"),
			bindings.named("shop-api"), cronJobs.named("shop-report"), services.named("shop-worker"),
		} {
			child.belongsTo(shop.object)
			child.has(`metadata: {labels: {app: shop, team: sales}}`)
		}
		deployment.has(`
			metadata: {annotations: {owner: sales, tier: front, kubectl.kubernetes.io/last-applied-configuration: null}}
			spec: {replicas: 1, selector: {matchLabels: {app: shop, team: sales, pod: shop-api}}}`)
		deployment.has(inPodTemplate(shop.configHash()))
		shop.has(`
			status:
				deployments: {managedDeployments: 2, readyDeployments: 2}
				pendingUpdates: null
				conditions:
				- {type: DeploymentsReady, status: "True", reason: DeploymentsReady, message: All managed deployments ready}
				- {type: ReconciliationFailed, status: "False", reason: ReconciliationNotComplete}
				- {type: ReconciliationSuccessful, status: "True", reason: ReconciliationSucceeded}`)
		shop.getsEvent("SuccessfulReconciliation")
	})

	It("come back when they are deleted", func() {
		for _, child := range []object{
			deployments.named("shop-worker"), service, shop.configSecret(), accounts.named("shop-app"),
			bindings.named("shop-api"), cronJobs.named("shop-report"),
		} {
			before := child.uid()
			child.remove()
			Eventually(child.uid).ShouldNot(BeElementOf("", before), child.String())
		}
	})

	DescribeTable("are repaired when they are edited", func(of kind, name, edit string, path ...string) {
		child := of.named(name)
		before := child.json(path...)

		child.edit(edit)

		Eventually(func() string { return child.json(path...) }).Should(MatchJSON(before))
	},
		Entry("a count", deployments, "shop-worker", `spec: {replicas: 0}`, "spec"),
		Entry("a container", deployments, "shop-worker",
			inPodTemplate(`spec: {containers: [{name: shop-worker, image: other, env: [{name: A, value: b}]}]}`), "spec"),
		Entry("a strategy", deployments, "shop-worker", `spec: {strategy: {type: Recreate, rollingUpdate: null}}`, "spec"),
		Entry("a port", services, "shop-api", `spec: {ports: [{name: public, port: 81}]}`, "spec"),
		Entry("a Service's selector", services, "shop-api", `spec: {selector: {pod: other, extra: label}}`, "spec"),
		Entry("the config", secrets, "shop", `stringData: {cdappconfig.json: "{}"}`, "data"),
		Entry("a schedule", cronJobs, "shop-report", `spec: {schedule: "0 4 * * *"}`, "spec"),
		Entry("a binding's subjects", bindings, "shop-api", `subjects: [{kind: ServiceAccount, name: other}]`, "subjects"),
		Entry("all labels", services, "shop-worker", `metadata: {labels: null}`, "metadata", "labels"),
		Entry("the owner", services, "shop-worker", `metadata: {ownerReferences: null}`, "metadata", "ownerReferences"),
	)

	It("take new labels, and keep their selectors", func() {
		shop.edit(`metadata: {labels: {team: billing, stage: beta}}`)

		service.comesToHave(`metadata: {labels: {team: billing, stage: beta}}`)
		deployment.comesToHave(`
			metadata: {labels: {team: billing, stage: beta}}
			spec: {selector: {matchLabels: {team: sales, stage: null}}, template: {metadata: {labels: {team: sales, stage: beta}}}}`)
	})

	It("lose what leaves the spec, and keep what others wrote", func() {
		deployment.edit(`metadata: {annotations: {theirs: kept}}`)
		deployment.edit(inPodTemplate(`metadata: {annotations: {restartedAt: now}}`))

		shop.edit(`{metadata: {annotations: {owner: null}, labels: {stage: null}}, ` +
			withSpec(aNewerAPI, `jobs: [{name: report, schedule: "0 3 29 2 *", podSpec: {image: "shop:1"}}]`) + `}`)

		shop.becomesReady()
		deployment.has(`
			metadata: {annotations: {owner: null, tier: null, theirs: kept}, labels: {stage: null}}
			spec:
				template:
					metadata: {annotations: {scrape: null, restartedAt: now}}
					spec: {tolerations: null, containers: [{image: "shop:2", ports: [{name: web}, {name: metrics}]}]}`)
		service.has(`spec: {sessionAffinity: None, ports: [{name: public}, {name: metrics}]}`)
		cronJobs.named("shop-report").has(`spec: {suspend: false}`)
		for _, of := range []kind{deployments, services, accounts} {
			of.named("shop-worker").goes()
		}
		bindings.named("shop-api").goes()
	})

	It("are left alone while the app is disabled, and go with it", func() {
		shop.change(`disabled: true`, anAPI)
		awaitIdleness()
		deployment.edit(`spec: {replicas: 0}`)
		deployment.keeps(`spec: {replicas: 0, template: {spec: {containers: [{image: "shop:2"}]}}}`)

		shop.remove()

		for _, gone := range []object{shop.object, deployment, service, shop.configSecret(), cronJobs.named("shop-report")} {
			gone.goes()
		}
	})
})
