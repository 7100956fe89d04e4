package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("An app's children", Ordered, ContinueOnFailure, func() {
	const api = `{name: api, k8sAccessLevel: edit, metadata: {annotations: {tier: front}},
		webServices: {public: {enabled: true, sessionAffinity: true}, private: {enabled: true}},
		podSpec: {image: "shop:1", metadata: {annotations: {scrape: "yes"}}, machinePool: big}}`
	var (
		shop                app
		deployment, service Object
	)

	BeforeAll(func() {
		createEnvironment()
		shop = app{reporter{apps.Named("shop").Create(`
			metadata:
				labels: {team: sales}
				annotations: {owner: sales, kubectl.kubernetes.io/last-applied-configuration: "{}"}`,
			withSpec(`envName: $NS`, `deployments: [`+api+`, {name: worker, podSpec: {image: "shop:1"}}]`, aNightlyJob))}}
		deployment, service = deployments.Named("shop-api"), services.Named("shop-api")
		shop.becomesReady()
	})

	It("are made, and reported", func() {
		for _, child := range []Object{
			deployment, service, shop.configSecret(), ServiceAccounts.Named("shop-api"), ServiceAccounts.Named("shop-app"),
			RoleBindings.Named("shop-api"), cronJobs.Named("shop-report"), services.Named("shop-worker"),
		} {
			child.BelongsTo(shop.Object)
			child.Has(`metadata: {labels: {app: shop, team: sales}}`)
		}
		deployment.Has(`
			metadata: {annotations: {owner: sales, tier: front, kubectl.kubernetes.io/last-applied-configuration: null}}
			spec: {replicas: 1, selector: {matchLabels: {app: shop, team: sales, pod: shop-api}}}`)
		deployment.Has(inPodTemplate(shop.configHash()))
		shop.Has(`
			status:
				deployments: {managedDeployments: 2, readyDeployments: 2}
				pendingUpdates: null
				conditions:
				- {type: DeploymentsReady, status: "True", reason: DeploymentsReady, message: All managed deployments ready}
				- {type: ReconciliationFailed, status: "False", reason: ReconciliationNotComplete}
				- {type: ReconciliationSuccessful, status: "True", reason: ReconciliationSucceeded}`)
		shop.GetsEvent("SuccessfulReconciliation")
	})

	It("come back when they are deleted", func() {
		for _, child := range []Object{
			deployments.Named("shop-worker"), service, shop.configSecret(), ServiceAccounts.Named("shop-app"),
			RoleBindings.Named("shop-api"), cronJobs.Named("shop-report"),
		} {
			before := child.UID()
			child.Remove()
			Eventually(child.UID).ShouldNot(BeElementOf("", before), child.String())
		}
	})

	DescribeTable("are repaired when they are edited", func(of Kind, name, edit string, path ...string) {
		child := of.Named(name)
		before := child.JSON(path...)

		child.Edit(edit)

		Eventually(func() string { return child.JSON(path...) }).Should(MatchJSON(before))
	},
		Entry("a count", deployments, "shop-worker", `spec: {replicas: 0}`, "spec"),
		Entry("a container", deployments, "shop-worker",
			inPodTemplate(`spec: {containers: [{name: shop-worker, image: other, env: [{name: A, value: b}]}]}`), "spec"),
		Entry("a strategy", deployments, "shop-worker", `spec: {strategy: {type: Recreate, rollingUpdate: null}}`, "spec"),
		Entry("a port", services, "shop-api", `spec: {ports: [{name: public, port: 81}]}`, "spec"),
		Entry("a Service's selector", services, "shop-api", `spec: {selector: {pod: other, extra: label}}`, "spec"),
		Entry("the config", Secrets, "shop", `stringData: {cdappconfig.json: "{}"}`, "data"),
		Entry("a schedule", cronJobs, "shop-report", `spec: {schedule: "0 4 * * *"}`, "spec"),
		Entry("a binding's subjects", RoleBindings, "shop-api", `subjects: [{kind: ServiceAccount, name: other}]`, "subjects"),
		Entry("all labels", services, "shop-worker", `metadata: {labels: null}`, "metadata", "labels"),
		Entry("the owner", services, "shop-worker", `metadata: {ownerReferences: null}`, "metadata", "ownerReferences"),
	)

	It("take new labels, and keep their selectors", func() {
		shop.Edit(`metadata: {labels: {team: billing, stage: beta}}`)

		service.ComesToHave(`metadata: {labels: {team: billing, stage: beta}}`)
		deployment.ComesToHave(`
			metadata: {labels: {team: billing, stage: beta}}
			spec: {selector: {matchLabels: {team: sales, stage: null}}, template: {metadata: {labels: {team: sales, stage: beta}}}}`)
	})

	It("lose what leaves the spec, and keep what others wrote", func() {
		deployment.Edit(`metadata: {annotations: {theirs: kept}}`)
		deployment.Edit(inPodTemplate(`metadata: {annotations: {restartedAt: now}}`))

		shop.Edit(`{metadata: {annotations: {owner: null}, labels: {stage: null}}, ` +
			withSpec(aNewerAPI, `jobs: [{name: report, schedule: "0 3 29 2 *", podSpec: {image: "shop:1"}}]`) + `}`)

		shop.becomesReady()
		deployment.Has(`
			metadata: {annotations: {owner: null, tier: null, theirs: kept}, labels: {stage: null}}
			spec:
				template:
					metadata: {annotations: {scrape: null, restartedAt: now}}
					spec: {tolerations: null, containers: [{image: "shop:2", ports: [{name: web}, {name: metrics}]}]}`)
		service.Has(`spec: {sessionAffinity: None, ports: [{name: public}, {name: metrics}]}`)
		cronJobs.Named("shop-report").Has(`spec: {suspend: false}`)
		for _, of := range []Kind{deployments, services, ServiceAccounts} {
			of.Named("shop-worker").Goes()
		}
		RoleBindings.Named("shop-api").Goes()
	})

	It("are left alone while the app is disabled, and go with it", func() {
		shop.change(`disabled: true`, anAPI)
		AwaitIdleness(shared)
		deployment.Edit(`spec: {replicas: 0}`)
		deployment.Keeps(`spec: {replicas: 0, template: {spec: {containers: [{image: "shop:2"}]}}}`)

		shop.Remove()

		for _, gone := range []Object{shop.Object, deployment, service, shop.configSecret(), cronJobs.Named("shop-report")} {
			gone.Goes()
		}
	})
})
