package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("The metrics", func() {
	series := func(name string, labels ...string) func() float64 {
		return func() float64 { return Scrape().Sum(name, labels...) }
	}

	It("count objects, passes and dependencies, and forget an app that has gone", func() {
		Eventually(series("clowd_app_present_apps")).Should(BeZero())
		createEnvironment()
		createApp("counted", `dependencies: [awaited]`)
		awaited := createApp("awaited", `dependencies: [absent]`)
		awaited.failsWith("absent")
		availability := series("clowder_dependency_availability", `dependency="awaited"`)

		Eventually(series("clowd_app_managed_apps")).Should(Equal(1.0))
		Eventually(series("clowd_env_managed_envs")).Should(Equal(1.0))
		metrics := Scrape()
		Expect(metrics.Sum("clowd_app_present_apps")).To(Equal(2.0))
		Expect(metrics.Sum("clowd_env_present_envs")).To(Equal(1.0))
		Expect(metrics.Sum("clowder_version")).To(Equal(1.0))
		Expect(metrics.Sum("clowder_provider_runtime_count", `source="clowdapp"`)).To(BeNumerically(">", 0))
		Expect(metrics.Sum("clowder_provider_runtime_count", `source="clowdenv"`)).To(BeNumerically(">", 0))
		Expect(metrics.Sum("clowder_reconcile_requests", `type="app"`)).To(BeNumerically(">", 0))
		Expect(metrics.Sum("clowder_app_reconciliation_time_count", Expand(`env="$NS"`))).To(BeNumerically(">", 0))
		Expect(availability()).To(BeZero())

		awaited.change(`dependencies: null`)
		Eventually(availability).Should(Equal(1.0))

		apps.Named("counted").Remove()
		Eventually(Scrape).ShouldNot(HaveKey(ContainSubstring("counted")))
	})
})
