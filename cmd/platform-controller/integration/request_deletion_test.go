package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("Deleting a request", func() {
	const skip = `metadata: {annotations: {` + v1alpha1.AnnotationSkipDelete + `: "true"}}`

	It("runs all its delete pipelines first, and says what holds it up", func() {
		worker := createDestination()
		const unlessFixed = `grep -q 'fixed: "true"' /kratix/input/object.yaml || `
		p := createPromise(workflow("resource.configure", pipeline("instance", render)), workflow("resource.delete",
			pipeline("drain", `test "$KRATIX_WORKFLOW_ACTION" = delete; echo ignored > /kratix/output/file
				echo 'drained: true' > /kratix/metadata/status.yaml
				`+ifSize("broken", unlessFixed+`{ echo 'still in use' > /dev/termination-log; exit 4; }`)+
				ifSize("held", unlessFixed+`echo 'suspend: true' > /kratix/metadata/workflow-control.yaml`), withoutRetries),
			pipeline("erase", "true")))
		deleted := func(size string) subject {
			GinkgoHelper()
			db := p.request(size).submit(sized(size)).reconciles()
			db.Remove()
			return db
		}
		SideBySide(func() {
			By("waiting for a running Job, and then running both")
			db := p.request("db")
			finishInstance, finishErase := db.hold("instance"), db.hold("erase")
			db.submit().comesToRun("instance")
			db.Remove()
			db.staysAt("instance")
			finishInstance()
			db.comesToRun("instance", "drain", "erase")
			db.Reaches(deleteCompleted, isFalse, "DeleteWorkflowInProgress")
			db.pipelinesBecome(`{name: drain, phase: Succeeded}, {name: erase, phase: Running}`)
			db.Has(`status: {drained: true}`)
			db.the(works).Has(`{metadata: {deletionTimestamp: null}, spec: {workloadGroups: [{workloads: [{filepath: size.yaml}]}]}}`)
			finishErase()
			db.Goes()
			for _, kind := range []Kind{works, Jobs, bindings} {
				Expect(db.its(kind)).To(BeEmpty())
			}
			Eventually(db.its).WithArguments(Pods).Should(BeEmpty())
		}, func() {
			By("not a Job or a Work of another namespace that has its labels")
			db, elsewhere := p.request("twin"), Must(cluster.Namespace(ctx))
			Jobs.Named("stray").In(elsewhere).Create(db.strayLabels(), `metadata: {labels: {
				app.kubernetes.io/managed-by: Kratix, kratix.io/hash: a,
				kratix.io/workflow-type: resource, kratix.io/workflow-action: configure, kratix.io/pipeline-name: instance}}`,
				`spec: {managedBy: example.com/nobody, template: {spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}}`)
			works.Named("stray").In(elsewhere).Create(db.strayLabels(), withFiles(files{"../bad": ""}),
				`metadata: {finalizers: [example.com/never], labels: {kratix.io/work-type: resource, kratix.io/pipeline-name: instance}}`)
			DeferCleanup(works.Named("stray").In(elsewhere).Edit, `metadata: {finalizers: null}`)
			db.submit().reconciles().Remove()
			db.Goes()
		}, func() {
			By("a failure, until the manual label")
			db := deleted("broken")
			db.Reaches(deleteCompleted, isFalse, "DeleteWorkflowFailed", "drain", "still in use")
			db.GetsEvent("Failed Pipeline").Has(`type: Warning`)
			db.label("fixed")
			db.staysAt("instance", "drain")
			db.label(manualLabel)
			db.Goes()
			db.hasRun("instance", "drain", "drain", "erase")
		}, func() {
			By("a suspension, until its label is removed")
			db := deleted("held")
			db.Reaches(deleteCompleted, isFalse, "DeleteWorkflowSuspended")
			db.ComesToHave(`metadata: {labels: {kratix.io/workflow-suspended: "true"}}`)
			Expect(worker.contents()).To(ContainElement("size:held\n"))
			db.label("fixed")
			db.unlabel(suspendedLabel)
			db.Goes()
			db.hasRun("instance", "drain", "drain", "erase")
		}, func() {
			By("a namespace that is being deleted, until the pipelines are skipped")
			doomed := Must(cluster.Namespace(ctx))
			db := p.request("db").in(doomed).submit().reconciles()
			Namespaces.Named(doomed).Remove()
			Eventually(ConfigMaps.Named("trial").In(doomed).Try).Should(MatchError(Mention("being terminated")))
			db.Remove()
			db.Reaches(deleteCompleted, isFalse, "DeleteWorkflowNotStarted", "being terminated", v1alpha1.AnnotationSkipDelete)
			db.Edit(skip)
			db.Goes()
			db.hasRun("instance")
		})
		worker.holds(files{})
	})

	It("keeps it until its files have left the store", func() {
		worker := createDestination()
		db := createPromise(workflow("resource.configure", pipeline("instance", render))).request("db").submit().reconciles()
		worker.store.server.Down()

		db.Remove()

		Eventually(worker.store.Conditions).Should(ContainElement(HaveField("Status", isFalse)))
		db.Keeps(`metadata: {name: db}`)
		Expect(db.Conditions()).NotTo(ContainElement(And(HaveField("Type", "Reconciled"), HaveField("Status", isTrue))))
		Expect(worker.store.server.Up()).To(Succeed())
		db.Goes()
		worker.holds(files{})
	})
})
