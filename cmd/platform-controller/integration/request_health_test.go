package integration_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("Health records", func() {
	about := func(request subject, state string) string {
		return fmt.Sprintf(`data: {promiseRef: {name: %s}, resourceRef: {name: %s, namespace: $NS}, state: %s, lastRun: 1700000000}`,
			request.promise, request.Name, state)
	}

	It("show in the status of their own request, and the worst one counts", func() {
		redis, postgres := aPromise("$NS-redis").install(), aPromise("$NS-postgres").install()
		cache, db := redis.request("db"), postgres.request("db").submit()
		early := healthRecords.Named("early").Create(about(cache, "healthy"), `data: {details: {hits: 7}}`)
		sick := healthRecords.Named("sick").Create(about(db, "unhealthy"))

		const justEarly = `status: {healthStatus: {state: healthy,
			healthRecords: [{state: healthy, lastRun: 1700000000, details: {hits: 7}, source: {name: early, namespace: $NS}}]}}`
		cache.submit().ComesToHave(justEarly)
		cache.GetsEvent("HealthRecord").Has(`type: Normal`)
		db.ComesToHave(`status: {healthStatus: {state: unhealthy, healthRecords: [{details: null, source: {name: sick}}]}}`)
		db.GetsEvent("HealthRecord").Has(`type: Warning`)
		db.reconciles()

		remote := healthRecords.Named("remote").In(Must(cluster.Namespace(ctx))).Create(about(cache, "unknown"))
		cache.ComesToHave(`status: {healthStatus: {state: unknown}}`)
		early.Edit(`data: {state: degraded}`)
		cache.ComesToHave(`status: {healthStatus: {state: degraded}}`)
		early.Edit(`data: {state: healthy}`)
		remote.Remove()
		remote.Goes()
		cache.ComesToHave(justEarly)

		sick.Remove()
		sick.Goes()
		Eventually(db.JSON).WithArguments("status", "healthStatus").ShouldNot(MatchRegexp("sick|early|unhealthy"))

		By("letting a record go whose Promise has gone, with the finalizer that it may have")
		early.Edit(`metadata: {finalizers: [kratix.io/health-record-cleanup]}`)
		redis.Remove()
		redis.Goes()
		early.Remove()
		early.Goes()
	})
})
