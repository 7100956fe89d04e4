package integration_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

// failsWith waits until the configure workflow has failed, and says so with those words.
func (s subject) failsWith(words ...string) {
	GinkgoHelper()
	s.Reaches(configureCompleted, isFalse, "ConfigureWorkflowFailed", words...)
	s.Reaches("Reconciled", isFalse, "ConfigureWorkflowFailed", "Failing")
}

var _ = Describe("A pipeline that goes wrong", func() {
	const complain = `echo 'the disk is full' > /dev/termination-log; exit 3`

	It("stops the workflow, keeps what was delivered, and explains itself", func() {
		worker := createDestination()
		script := render + "\necho 'applied: true' > /kratix/metadata/status.yaml\n" + ifSize("broken", complain) +
			ifSize("huge", "head -c 5000000 /dev/urandom > /kratix/output/noise") +
			ifSize("linked", "ln -s ../input/object.yaml /kratix/output/link") +
			ifSize("nested", "echo '[{directory: a/b, matchLabels: {a: b}}]' > /kratix/metadata/destination-selectors.yaml") +
			ifSize("reserved", "echo 'kratix: {}' > /kratix/metadata/status.yaml") +
			ifSize("undated", "echo 'retryAfter: soon' > /kratix/metadata/workflow-control.yaml")
		p := createPromise(workflow("resource.configure", pipeline("instance", script, withoutRetries), pipeline("after", "true")))
		refused := func(size string, words ...string) func() {
			return func() {
				db := p.request(size).submit(sized(size))
				db.failsWith(words...)
				db.hasRun("instance")
			}
		}
		other := func(name, script string, layers ...string) subject {
			GinkgoHelper()
			return aPromise(name).install(workflow("resource.configure", pipeline("instance", script, layers...))).request("db")
		}
		SideBySide(func() {
			By("a container that exits after an earlier success")
			db := p.request("db").submit().reconciles()
			succeededAt := db.Text("status", "lastSuccessfulConfigureWorkflowTime")
			db.Edit(sized("broken"))
			db.failsWith("instance", "author", "3", "the disk is full")
			db.pipelinesBecome(`{name: instance, phase: Failed}, {name: after, phase: Pending}`)
			db.Has(`status: {workflowsFailed: 1, workflowsSucceeded: 0, lastSuccessfulConfigureWorkflowTime: "` + succeededAt + `"}`)
			db.GetsEvent("ConfigureWorkflowFailed").Has(`type: Warning`)
			db.staysAt("instance", "after", "instance")
			Expect(worker.files()).To(HaveKeyWithValue(Expand("resources/$NS/$NS/db/instance/5058f/size.yaml"), "size:small\n"))
		}, func() {
			By("a failure is tried again at the interval")
			db := p.request("retried").submit(sized("broken"))
			db.failsWith("the disk is full")
			db.Has(`status: {applied: null}`)
			Expect(db.its(works)).To(BeEmpty())
			db.finishedAgo(11 * time.Hour)
			db.comesToRun("instance", "instance")
		}, func() {
			By("a container that is restarted in place, until the Job controller deletes its pod")
			db := other("$NS-looping", complain, `spec: {jobOptions: {backoffLimit: 1}}`).submit()
			db.failsWith("author", "3", "the disk is full")
			Eventually(db.its).WithArguments(Pods).Should(BeEmpty())
			Consistently(db.Conditions).Should(HoldCondition(configureCompleted, isFalse, "ConfigureWorkflowFailed", "the disk is full"))
		}, func() {
			By("a container that succeeds when it is restarted")
			db := other("$NS-flaky", `test -e /kratix/metadata/tried || { touch /kratix/metadata/tried; exit 1; }`).submit()
			db.reconciles().pipelinesBecome(`{phase: Succeeded, message: null}`)
		}, func() {
			By("a container that hangs past the deadline")
			db := other("$NS-hung", "true", `spec: {jobOptions: {activeDeadlineSeconds: 1}}`)
			db.hold("instance")
			db.submit().failsWith("instance", "eadline")
		}, func() {
			By("a Job that someone suspends")
			db := p.request("stopped")
			db.hold("instance")
			db.submit().comesToRun("instance")
			db.the(Jobs).Edit(`spec: {suspend: true}`)
			db.failsWith("instance", "suspend")
		},
			refused("huge", "limit", "iB"), refused("linked", "link"), refused("nested", "destination-selectors.yaml", "nested"),
			refused("reserved", "status.yaml", "kratix"), refused("undated", "workflow-control.yaml", "retryAfter"),
		)
	})

	DescribeTable("says why it cannot start, and starts once it can", func(resource string, trial Object, fields string) {
		p := createPromise(workflow("resource.configure", pipeline("instance", "true")))
		allow := Refuse("CREATE", resource, "true", func() error { return trial.In(namespace).Try(fields) })

		db := p.request("db").submit()

		db.Reaches(configureCompleted, isFalse, "ConfigureWorkflowNotStarted", Refusal)
		event := db.GetsEvent("ConfigureWorkflowNotStarted")
		event.Has(`type: Warning`)
		Expect(event.Text("message")).To(Mention(Refusal))
		allow()
		db.comesToRun("instance")
		Eventually(db.Conditions).ShouldNot(ContainElement(HaveField("Reason", "ConfigureWorkflowNotStarted")))
	},
		Entry("for a refused Job", "jobs", Jobs.Named("trial"),
			`spec: {template: {spec: {restartPolicy: Never, containers: [{name: trial, image: trial}]}}}`),
		Entry("for a refused Role", "roles", Roles.Named("trial"), `rules: []`),
	)
})
