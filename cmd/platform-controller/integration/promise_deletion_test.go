package integration_test

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/quintet-io/quintet/internal/fixture"
)

// leavesNothing waits for the Promise to go, and expects that all that has its label went before it.
func (p promise) leavesNothing() {
	GinkgoHelper()
	p.Goes()
	for _, kind := range []Kind{
		CRDs, works, revisions, bindings, Jobs, ServiceAccounts, Roles, RoleBindings, ClusterRoles, ClusterRoleBindings, ConfigMaps,
	} {
		Expect(p.its(kind)).To(BeEmpty())
	}
	Eventually(p.its).WithArguments(Pods).Should(BeEmpty())
}

var _ = Describe("Deleting a Promise", func() {
	It("runs each delete pipeline once and in order, across restarts", func() {
		worker := createDestination()
		p := createPromise(withDependency, workflow("promise.delete", pipeline("farewell", "true")),
			workflow("resource.configure", pipeline("instance", render)), workflow("resource.delete", pipeline("drain", "true")))
		Expect(Read[[]string](p.Object, "metadata", "finalizers")).To(ContainElement("kratix.io/delete-workflows"))
		ConfigMaps.Named("destination-selectors-$NS").Create(`metadata: {labels: {kratix.io/promise-name: $NS}}`)
		settled, busy := p.request("settled").submit(), p.request("busy")
		finishBusy, finishFarewell, finishDrain := busy.hold("instance"), p.hold("farewell"), settled.hold("drain")
		busy.submit().comesToRun("instance")
		settled.reconciles()

		By("waiting for a request's running Job")
		p.Remove()
		p.staysAt()
		finishBusy()

		By("running its own pipeline while the requests still exist")
		p.comesToRun("farewell")
		p.Reaches(deleteCompleted, isFalse, "DeleteWorkflowInProgress")
		settled.Has(`metadata: {deletionTimestamp: null}`)
		WhileControllerIsDown(finishFarewell)

		By("deleting the requests while its dependencies are still there")
		settled.comesToRun("instance", "drain")
		Expect(worker.files()).To(HaveKey(Expand("dependencies/$NS/5058f/static/$NS-dependencies.yaml")))
		Restart()
		finishDrain()

		p.leavesNothing()
		worker.holds(files{})
		p.hasRun("farewell")
		settled.hasRun("instance", "drain")
		busy.hasRun("instance", "drain")
	})

	It("lets the Promise be installed again with another schema, without a restart", func() {
		worker := createDestination()
		p := createPromise()
		p.request("db").submit().reconciles()
		p.Remove()
		p.leavesNothing()

		p.install(workflow("resource.configure", pipeline("instance", render)), withAPIVersions(`{name: v2, served: true, storage: true,
			schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer}}}}}}}`))
		p.becomesAvailable()
		p.requests.APIVersion = p.Name + ".example.com/v2"

		p.request("db").submit(sized("3")).reconciles()
		worker.holds(files{"resources/$NS/$NS/db/instance/5058f/size.yaml": "size:3\n"})
	})

	It("leaves nothing stale behind", func() {
		worker := createDestination()
		output := func(content string) string { return "echo " + content + " > /kratix/output/file" }
		SideBySide(func() {
			By("when it has workflows but no API")
			p := aPromise("$NS-bare").install(withoutAPI, workflow("promise.configure", pipeline("setup", output("bare"),
				`spec: {rbac: {permissions: [{apiGroups: [""], resources: [pods], verbs: [list], resourceNamespace: $NS}]}}`)))
			p.reconciles().Remove()
			p.leavesNothing()
			Expect(worker.contents()).NotTo(ContainElement("bare\n"))
		}, func() {
			By("when a pipeline is renamed, and when the last one is removed")
			p := aPromise("$NS-shrunk").install(workflow("resource.configure", pipeline("old", output("old"))))
			db := p.request("db").submit().reconciles()
			p.Edit(workflow("resource.configure", pipeline("new", output("new"))))
			Eventually(worker.contents).Should(And(ContainElement("new\n"), Not(ContainElement("old\n"))))
			db.the(works).Has(`metadata: {labels: {kratix.io/pipeline-name: new}}`)

			p.Edit(workflow("resource.configure"))
			for _, kind := range []Kind{works, ServiceAccounts, Roles, RoleBindings} {
				Eventually(p.its).WithArguments(kind).Should(BeEmpty())
			}
			db.reconciles().Has(`status: {workflows: 0, workflowsSucceeded: 0}`)
			Expect(worker.contents()).NotTo(ContainElement("new\n"))
		}, func() {
			By("when its pipelines move to another namespace")
			before, after := Must(cluster.Namespace(ctx)), Must(cluster.Namespace(ctx))
			p := aPromise("$NS-moved").install(pipelinesIn(before), workflow("resource.configure", pipeline("instance", output("moved"))))
			db := p.request("db").submit().reconciles()
			p.Edit(pipelinesIn(after))
			db.comesToRun("instance", "instance")
			for _, kind := range []Kind{works, ServiceAccounts, Roles, RoleBindings} {
				Eventually(kind.All).WithArguments(client.InNamespace(before), client.HasLabels{"kratix.io/promise-name"}).Should(BeEmpty())
			}
			db.reconciles()
			Expect(p.the(works).Namespace).To(Equal(after))
			Expect(slices.DeleteFunc(worker.contents(), func(content string) bool { return content != "moved\n" })).To(HaveLen(1))
		})
	})
})
