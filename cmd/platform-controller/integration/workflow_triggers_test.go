package integration_test

import (
	"slices"
	"strconv"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

var _ = Describe("A request's configure workflow", func() {
	It("starts again for each trigger, and for nothing else", func() {
		worker := createDestination()
		p := createPromise(`spec: {workflows: {config: {reconciliationInterval: 1h}}}`,
			workflow("resource.configure", pipeline("instance", render)))
		busy := func(name string) (subject, func()) {
			GinkgoHelper()
			request := p.request(name)
			letGo := request.hold("instance")
			request.submit().comesToRun("instance")
			return request, letGo
		}
		SideBySide(func() {
			By("not for metadata or status, nor when its Jobs are deleted")
			db := p.request("edited").submit().reconciles()
			db.Edit(`metadata: {labels: {team: data, kratix.io/manual-reconciliation: "yes", kratix.io/paused: "True"},
				annotations: {kratix.io/trace-parent: abc}}`)
			db.EditStatus(`note: hello`)
			db.the(bindings).ComesToHave(`metadata: {labels: {team: data, kratix.io/manual-reconciliation: null}}`)
			db.the(Jobs).Remove()
			Consistently(db.its).WithArguments(Jobs).Should(BeEmpty())
			db.reconciles().hasRun("instance")

			By("nor when its Work is deleted, which it reports")
			db.the(works).Remove()
			db.Reaches("WorksSucceeded", isUnknown, "WorksPending", "has been deleted", manualLabel)
			db.staysAt("instance")
		}, func() {
			By("when a running Job is deleted, once its pod has ended")
			db, letGo := busy("interrupted")
			pod := db.the(Pods)
			endPod := cluster.Node.Pause(namespace, pod.Name, testbed.Deleting)
			db.the(Jobs).Remove()
			Eventually(pod.Text).WithArguments("metadata", "deletionTimestamp").ShouldNot(BeEmpty())
			Consistently(db.its).WithArguments(Jobs).Should(BeEmpty())
			endPod()
			db.comesToRun("instance", "instance")
			letGo()
			db.reconciles()
		}, func() {
			By("once for changes while a Job runs, which is left to finish")
			db, letGo := busy("changed")
			db.Edit(sized("medium"))
			db.Edit(sized("large"))
			db.staysAt("instance")
			db.the(Jobs).Has(`spec: {suspend: false}`)
			letGo()
			db.reconciles().staysAt("instance", "instance")
			Expect(worker.files()).To(HaveKeyWithValue(Expand("resources/$NS/$NS/changed/instance/5058f/size.yaml"), "size:large\n"))
		}, func() {
			By("for the manual label, which stops a running Job")
			db, letGo := busy("manual")
			stopped := db.the(Jobs)
			db.label(manualLabel)
			stopped.ComesToHave(`spec: {suspend: true}`)
			db.comesToRun("instance", "instance")
			db.losesLabel(manualLabel)
			letGo()
			db.reconciles().staysAt("instance", "instance")
		}, func() {
			By("for the label run-from-start, once the running Job has ended")
			const fromStart = "internal.workflows.kratix.io/run-from-start"
			db, letGo := busy("again")
			db.label(fromStart)
			db.staysAt("instance")
			db.the(Jobs).Has(`spec: {suspend: false}`)
			letGo()
			db.comesToRun("instance", "instance")
			db.losesLabel(fromStart)
			db.reconciles().staysAt("instance", "instance")
		}, func() {
			By("when a pause ends, during which a running Job finishes and no other starts")
			db, letGo := busy("paused")
			db.label(pausedLabel)
			db.Reaches("Reconciled", isUnknown, "PausedReconciliation", "Paused")
			db.GetsEvent("PausedReconciliation").Has(`type: Warning`)
			letGo()
			db.the(Jobs).ComesToHave(`status: {succeeded: 1}`)
			db.staysAt("instance")
			db.unlabel(pausedLabel)
			db.comesToRun("instance", "instance")
			db.reconciles().staysAt("instance", "instance")
		}, func() {
			By("when the interval has passed")
			db := p.request("due").submit().reconciles()
			db.finishedAgo(time.Hour / 2)
			db.staysAt("instance")
			db.finishedAgo(time.Hour - time.Second)
			db.comesToRun("instance", "instance")
			db.reconciles().staysAt("instance", "instance")
		}, func() {
			By("keeping its five newest Jobs")
			db := p.request("often").submit().reconciles()
			oldest := db.the(Jobs)
			for size := range 5 {
				db.Edit(sized("size" + strconv.Itoa(size)))
				db.comesToRun(slices.Repeat([]string{"instance"}, size+2)...)
			}
			db.reconciles()
			oldest.Goes()
			Expect(db.its(Jobs)).To(HaveLen(5))
		})
	})

	It("goes on from its status after a restart, although the Job that has finished is gone", func() {
		p := createPromise(workflow("resource.configure", pipeline("first", "true"), pipeline("second", "true")))
		db, lost := p.request("db"), p.request("lost")
		finishFirst, finishLost := db.hold("first"), lost.hold("first")
		db.submit()
		lost.submit().comesToRun("first")
		db.comesToRun("first")

		WhileControllerIsDown(func() {
			finishFirst()
			db.the(Jobs).ComesToHave(`status: {succeeded: 1}`)
			db.the(Jobs).Remove()
			lost.the(Jobs).Remove()
			Eventually(lost.its).WithArguments(Pods).Should(BeEmpty())
			finishLost()
		})

		db.reconciles().hasRun("first", "second")
		By("running a pipeline again whose Job was deleted before its end")
		lost.reconciles().hasRun("first", "first", "second")
	})

	It("is suspended by a pipeline until the label goes, the spec changes or the time has come", func() {
		const control = ` > /kratix/metadata/workflow-control.yaml`
		worker := createDestination()
		p := createPromise(workflow("resource.configure", pipeline("first", "true"), pipeline("gate", render+`
			if grep -q '^  asked:' /kratix/input/object.yaml; then exit 0; fi
			echo 'asked: true' > /kratix/metadata/status.yaml
			`+ifSize("small", `echo '{suspend: true, message: needs approval}'`+control)+
			ifSize("later", `echo '{suspend: false, retryAfter: 2s}'`+control)), pipeline("last", "true")))
		suspended := func(name string) subject {
			GinkgoHelper()
			db := p.request(name).submit()
			db.Reaches("Reconciled", isUnknown, "WorkflowSuspended", "Suspended")
			db.ComesToHave(`{metadata: {labels: {kratix.io/workflow-suspended: "true"}},
				status: {asked: true, kratix: {workflows: {suspendedGeneration: 1}}}}`)
			db.pipelinesBecome(`{phase: Succeeded}, {name: gate, phase: Suspended, message: needs approval}, {phase: Pending}`)
			return db
		}
		const cleared = `{phase: Succeeded}, {phase: Succeeded, message: null, attempts: null, nextRetryAt: null}, {phase: Succeeded}`
		SideBySide(func() {
			db := suspended("approved")
			db.GetsEvent("PipelineSuspended")
			db.staysAt("first", "gate")
			db.the(works).Has(`metadata: {labels: {kratix.io/pipeline-name: first}}`)
			db.unlabel(suspendedLabel)
			db.reconciles().hasRun("first", "gate", "gate", "last")
			db.pipelinesBecome(cleared)
		}, func() {
			db := suspended("changed")
			db.Edit(sized("large"))
			db.losesLabel(suspendedLabel)
			db.comesToRun("first", "gate", "first")
		}, func() {
			db := suspended("manual")
			db.label(manualLabel)
			db.losesLabel(suspendedLabel)
			db.comesToRun("first", "gate", "first")
		}, func() {
			db := p.request("timed").submit(sized("later"))
			Eventually(db.JSON).WithArguments("status", "kratix", "workflows", "pipelines").
				Should(And(Mention(`"attempts":1`), MatchRegexp(`"nextRetryAt":"[-0-9]+T[:0-9]+Z"`)))
			db.reconciles().hasRun("first", "gate", "gate", "last")
			db.pipelinesBecome(cleared)
			db.losesLabel(suspendedLabel)
		})
		Expect(worker.contents()).To(ContainElements("size:small\n", "size:later\n"))
	})
})
