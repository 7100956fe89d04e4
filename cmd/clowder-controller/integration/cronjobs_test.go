package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("A job with a schedule", func() {
	It("has a CronJob for as long as it is enabled, whatever else has its name", func() {
		withJob := func(fields string) string {
			return `jobs: [{name: report, podSpec: {image: "first:1"}}, {name: manual, podSpec: {image: "shop:1"}},
				{name: report, suspend: true, podSpec: {image: "second:1", terminationGracePeriodSeconds: 5}, ` + fields + `}]`
		}
		createEnvironment()
		shop, cronJob := createApp("shop", withJob(`schedule: "0 3 * * *", parallelism: 2`)), cronJobs.Named("shop-report")
		shop.becomesReady()
		Expect(cronJobs.All()).To(ConsistOf(cronJob))
		cronJob.Has(`spec: {concurrencyPolicy: Allow, jobTemplate: {spec: {parallelism: 2, template: {spec: {
			serviceAccountName: shop-app, restartPolicy: Never, terminationGracePeriodSeconds: 5, containers: [{image: "second:1"}]}}}}}`)

		shop.change(withJob(`schedule: sometimes`))
		shop.failsWith("schedule")
		cronJob.Has(`spec: {schedule: "0 3 * * *"}`)

		shop.change(withJob(`schedule: "0 4 * * *"`))
		cronJob.ComesToHave(`spec: {schedule: "0 4 * * *", jobTemplate: {spec: {parallelism: null}}}`)

		shop.change(withJob(`schedule: "0 4 * * *", disabled: true`))
		cronJob.Goes()
	})
})
