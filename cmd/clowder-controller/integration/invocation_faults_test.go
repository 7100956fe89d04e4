package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("An invocation that meets a fault", func() {
	BeforeEach(func() {
		createEnvironment()
		createApp("shop", twoJobs).becomesReady()
	})

	It("has one Job after a crash between creating it and recording it", func() {
		allow := refuseToRecordJobs()
		run := invoke("once", `appName: shop, jobs: [migrate]`)
		Eventually(run.jobs).Should(HaveLen(1))
		job := run.jobs()[0]

		crash()
		Expect(run.jobMap()).To(BeEmpty())
		allow()
		Restart()

		Expect(run.starts(1)).To(ConsistOf(job))
	})

	It("retries the Job that a quota refused, and is not complete without it", func() {
		lift := Limit("count/jobs.batch", 1)
		run := invoke("both", `appName: shop, jobs: [migrate, seed]`)
		run.failsWith("exceeded quota")
		admitted := run.starts(1)[0]
		complete(admitted)
		run.ComesToHave(`status: {completed: false, jobMap: {` + admitted.Name + `: Complete}}`)

		lift()

		Expect(run.starts(2)).To(ContainElement(admitted))
		run.Has(`status: {completed: false, pendingJobs: null, conditions: [{status: "False"}, {status: "False"}, {status: "True"}]}`)
	})
})
