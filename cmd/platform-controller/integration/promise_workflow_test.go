package integration_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("A Promise's own workflow", func() {
	It("runs before any request, and its root selector constrains them", func() {
		store := createStore("$NS")
		europe := store.createDestination("$NS-eu", `metadata: {labels: {zone: eu}}`)
		america := store.createDestination("$NS-us", `metadata: {labels: {zone: us}}`)
		p := aPromise("$NS")
		letGo := p.hold("setup")
		p.install(workflow("resource.configure", pipeline("instance", render)), workflow("promise.configure", pipeline("setup", `
			grep -qx 'kind: Promise' /kratix/input/object.yaml
			env | grep ^KRATIX_ | sort > /kratix/output/env
			echo '[{matchLabels: {zone: eu}}]' > /kratix/metadata/destination-selectors.yaml
			echo 'colour: ignored' > /kratix/metadata/status.yaml`)))

		p.comesToRun("setup")
		p.Reaches(configureCompleted, isFalse, "PipelinesInProgress")
		p.Reaches("Available", isFalse, "PromiseUnavailable")
		job := p.the(Jobs)
		Expect(job).To(And(HaveField("Namespace", system), HaveField("Name", MatchRegexp("^kratix-"+p.Name+"-setup-[0-9a-f]{5}$"))))
		job.BelongsTo(p.Object)
		job.Has(`{metadata: {labels: {kratix.io/workflow-type: promise}},
			spec: {template: {spec: {serviceAccountName: $NS-promise-configure-setup}}}}`)
		ClusterRoleBindings.Named("$NS-promise-configure-setup").Has(`roleRef: {name: $NS-promise-configure-setup}`)
		requests := []subject{p.request("a").submit(), p.request("b").submit(), p.request("c").submit()}
		requests[0].Reaches("PromiseAvailable", isFalse, "PromiseRequirementsNotInstalled")
		requests[0].staysAt()

		letGo()
		p.becomesAvailable().reconciles()
		p.Has(`status: {message: Promise configured, workflows: 1, workflowsSucceeded: 1}`)
		p.pipelinesBecome(`{name: setup, phase: Succeeded}`)
		for _, request := range requests {
			request.reconciles()
		}
		america.holds(files{})
		Expect(europe.files()).To(HaveLen(4))
		Expect(europe.files()).To(HaveKeyWithValue(Expand("dependencies/$NS/setup/5058f/env"), Expand(
			"KRATIX_CLUSTER_SCOPED=true\nKRATIX_CRD_PLURAL=promises\nKRATIX_OBJECT_GROUP=platform.kratix.io\n"+
				"KRATIX_OBJECT_KIND=Promise\nKRATIX_OBJECT_NAME=$NS\nKRATIX_OBJECT_NAMESPACE=\nKRATIX_OBJECT_VERSION=v1alpha1\n"+
				"KRATIX_PIPELINE_NAME=setup\nKRATIX_PROMISE_NAME=$NS\nKRATIX_WORKFLOW_ACTION=configure\nKRATIX_WORKFLOW_TYPE=promise\n")))
	})

	It("runs again, and has its requests run again, only for their reasons", func() {
		started := func(name string) (promise, subject) {
			GinkgoHelper()
			p := aPromise(name).install(
				workflow("promise.configure", pipeline("setup", "true")), workflow("resource.configure", pipeline("instance", "true")))
			return p, p.becomesAvailable().request("db").submit().reconciles()
		}
		SideBySide(func() {
			By("a change of its spec reaches requests once its own workflow has succeeded")
			p, db := started("$NS-changed")
			letGo := p.hold("setup")
			p.Edit(`spec: {destinationSelectors: [{matchLabels: {spec: $NS, tier: gold}}]}`)
			p.comesToRun("setup", "setup")
			p.Reaches("Available", isFalse, "PromiseUnavailable")
			db.staysAt("instance")
			letGo()
			db.comesToRun("instance", "instance")
			db.reconciles().staysAt("instance", "instance")
		}, func() {
			By("a periodic run leaves it available, and its requests alone")
			p, db := started("$NS-periodic")
			p.Edit(`metadata: {annotations: {kratix.io/reconciliation-interval: 1h}}`)
			p.the(revisions).ComesToHave(`metadata: {annotations: {kratix.io/reconciliation-interval: 1h}}`)
			letGo, past := p.hold("setup"), p.followConditions()
			p.finishedAgo(2 * time.Hour)
			p.comesToRun("setup", "setup")
			p.request("new").submit().reconciles()
			letGo()
			p.pipelinesBecome(`{name: setup, phase: Succeeded}`)
			Expect(past()).NotTo(ContainElement(And(HaveField("Type", "Available"), HaveField("Status", isFalse))))
			db.staysAt("instance")
			p.Edit(`metadata: {annotations: {kratix.io/reconciliation-interval: null}}`)
			Eventually(p.the(revisions).JSON).WithArguments("metadata", "annotations").ShouldNot(Mention("reconciliation-interval"))
		}, func() {
			By("the label reconcile-resources runs its requests, and not itself")
			p, db := started("$NS-resources")
			p.label("kratix.io/reconcile-resources")
			db.comesToRun("instance", "instance")
			p.losesLabel("kratix.io/reconcile-resources")
			p.GetsEvent("ReconcilingResources")
			db.reconciles().staysAt("instance", "instance")
			p.hasRun("setup")
		}, func() {
			By("a pause holds its requests too, and all run when it ends")
			p, db := started("$NS-paused")
			p.label(pausedLabel)
			p.Reaches("Available", isFalse, "PausedReconciliation")
			p.Reaches("Reconciled", isUnknown, "PausedReconciliation", "Paused")
			doomed := p.request("doomed").submit(`metadata: {finalizers: [kratix.io/work-cleanup]}`)
			doomed.Remove()
			db.Reaches("Reconciled", isUnknown, "PausedReconciliation", "Paused")
			doomed.Keeps(`metadata: {name: doomed}`)
			p.unlabel(pausedLabel)
			p.comesToRun("setup", "setup")
			db.comesToRun("instance", "instance")
			db.reconciles()
			doomed.Goes()
		}, func() {
			By("a failure makes it unavailable")
			p := aPromise("$NS-failing").install(workflow("promise.configure", pipeline("setup", "exit 1", withoutRetries)))
			p.Reaches(configureCompleted, isFalse, "ConfigureWorkflowFailed", "setup")
			p.Reaches("Reconciled", isFalse, "ConfigureWorkflowFailed", "Failing")
			p.Has(`status: {status: Unavailable, workflowsFailed: 1}`)
		}, func() {
			By("so does a suspension")
			p := aPromise("$NS-held").install(
				workflow("promise.configure", pipeline("setup", `echo 'suspend: true' > /kratix/metadata/workflow-control.yaml`)))
			p.Reaches("Available", isFalse, "WorkflowSuspended")
			p.ComesToHave(`metadata: {labels: {kratix.io/workflow-suspended: "true"}}`)
		})
	})
})
