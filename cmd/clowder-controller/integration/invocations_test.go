package integration_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("An invocation", Ordered, ContinueOnFailure, func() {
	BeforeAll(func() {
		createEnvironment()
		createApp("shop", twoJobs).becomesReady()
	})

	It("runs its jobs once, and keeps their verdicts", func() {
		run := invoke("both", `appName: shop, jobs: [migrate, seed]`)
		started := run.starts(2)
		migrate, seed := started[0], started[1]
		Expect(migrate.Name).To(MatchRegexp(`^shop-migrate-[a-z0-9]{7}$`))
		migrate.BelongsTo(run.Object)
		run.Has(`status: {completed: false, jobMap: {` + migrate.Name + `: Invoked}}`)
		run.GetsEvent("ClowdJobInvoked")

		complete(migrate)
		expire(seed)
		verdict := fmt.Sprintf(`
			status:
				completed: true
				jobMap: {%s: Complete, %s: Failed}
				conditions:
				- {type: JobInvocationComplete, status: "True", reason: JobsComplete}
				- {type: ReconciliationFailed, status: "False"}
				- {type: ReconciliationSuccessful, status: "True"}
				- {type: RunFailed, status: "True"}`, migrate.Name, seed.Name)
		run.ComesToHave(verdict)
		run.GetsEvent("ClowdJobInvocationComplete")

		migrate.Remove()
		run.Edit(`spec: {jobs: [migrate]}`)
		run.Keeps(verdict)
		Expect(run.jobs()).To(ConsistOf(seed))

		run.Remove()
		seed.Goes()
	})

	It("counts a Job that is deleted as it runs as failed, and does not start it again", func() {
		run := invoke("cut-short", `appName: shop, jobs: [migrate]`)
		job := run.starts(1)[0]

		job.Remove()

		run.ComesToHave(`status: {completed: true, jobMap: {` + job.Name + `: Failed}}`)
		Expect(run.jobs()).To(BeEmpty())
	})

	It("starts nothing while it is disabled", func() {
		run := invoke("disabled", `appName: shop, jobs: [migrate], disabled: true`)
		run.ComesToHave(`status: {completed: true, jobMap: {}}`)
		Expect(run.jobs()).To(BeEmpty())

		run.Edit(`spec: {disabled: false}`)

		run.starts(1)
		run.Has(`status: {completed: false}`)
	})

	It("waits at each gate, and starts no Job until all are passed", func() {
		run := invocation{reporter{invocations.Named("gated").Create(`spec: {appName: late, jobs: [migrate, seed]}`,
			`metadata: {annotations: {clowder.redhat.com/expected-image-tag: "2"}}`)}}
		waitsFor := func(words ...string) {
			GinkgoHelper()
			run.failsWith(words...)
			run.Has(`status: {completed: false, jobMap: {}}`)
			Expect(run.jobs()).To(BeEmpty())
		}
		waitsFor("late")
		run.GetsEvent("ClowdAppMissing")

		late := createApp("late", twoJobs)
		run.GetsEvent("ImageTagMismatch")
		waitsFor("shop:1")

		late.change(`jobs: [{name: migrate, podSpec: {image: "shop:2"}}]`)
		waitsFor("seed")
		late.GetsEvent("JobNameMissing")

		late.change(strings.ReplaceAll(twoJobs, "shop:1", "shop:2"))
		run.starts(2)[1].Has(runningImage("shop:2"))
	})

	It("waits for an app that is not ready, unless it is told not to", func() {
		blocked := createApp("blocked", twoJobs, `dependencies: [absent]`)
		blocked.failsWith("absent")

		patient := invoke("patient", `appName: blocked, jobs: [migrate]`)
		invoke("eager", `appName: blocked, jobs: [migrate], runOnNotReady: true`).starts(1)
		patient.failsWith("ready")
		blocked.GetsEvent("ClowdAppNotReady")
		Expect(patient.jobs()).To(BeEmpty())

		createApp("absent")
		patient.starts(1)
	})

	It("is complete once a job that it names twice has ended", func() {
		run := invoke("twice", `appName: shop, jobs: [seed, seed]`)
		Eventually(run.jobMap).ShouldNot(BeEmpty())

		for _, job := range run.jobs() {
			complete(job)
		}

		run.ComesToHave(`status: {completed: true}`)
	})

	It("is complete at once if it names no job", func() {
		invoke("empty", `appName: shop`).ComesToHave(`status: {completed: true, jobMap: {}}`)
	})

	It("shortens long names", func() {
		name, job := strings.Repeat("a", 40), strings.Repeat("j", 40)
		createApp(name, fmt.Sprintf(`jobs: [{name: %[1]s-1, podSpec: {image: "shop:1"}},
			{name: %[1]s-2, podSpec: {image: "shop:1"}}]`, job))

		invoke("long", fmt.Sprintf(`appName: %s, jobs: [%[2]s-1, %[2]s-2]`, name, job)).starts(2)

		Eventually(invoke(strings.Repeat("i", 70), `appName: shop, jobs: [seed]`).jobMap).Should(HaveLen(1))
	})
})
