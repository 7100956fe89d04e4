package integration_test

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

func scrape() testbed.Metrics {
	GinkgoHelper()
	return Must(shared.Metrics(ctx))
}

func (s *session) gauge(name string) string {
	return fmt.Sprintf(`amalthea_session_%s{name=%q,namespace=%q}`, name, s.name, namespace)
}

func (s *session) stateGauge(state v1alpha1.State) string {
	return fmt.Sprintf(`amalthea_session_state{name=%q,namespace=%q,state=%q}`, s.name, namespace, state)
}

var _ = Describe("Metrics", Ordered, ContinueOnFailure, func() {
	var awake, asleep *session

	BeforeAll(func() {
		asleep = aSession().named("asleep").hibernated().create()
		awake = aSession().named("awake").withCulling(v1alpha1.Culling{MaxAge: "8h"}).start()
		asleep.becomes(hibernated)
	})

	It("give each session a series for every state", func() {
		Eventually(scrape).Should(HaveKeyWithValue(awake.stateGauge(running), 1.0))
		for _, state := range []v1alpha1.State{notReady, failed, hibernated, succeeded, v1alpha1.StateRunningDegraded} {
			Expect(scrape()).To(HaveKeyWithValue(awake.stateGauge(state), 0.0))
		}
	})

	It("mirror status, with zero for a time that is not set", func() {
		metrics := scrape()
		for name, value := range map[string]float64{
			"idle":                               0,
			"container_ready":                    1,
			"container_total":                    1,
			"idle_duration_seconds":              0,
			"failing_duration_seconds":           0,
			"hibernated_duration_seconds":        0,
			"failed_scheduling_duration_seconds": 0,
			"will_hibernate_at":                  float64(awake.status().WillHibernateAt.Unix()),
		} {
			Expect(metrics).To(HaveKeyWithValue(awake.gauge(name), value))
		}
		Expect(metrics).To(HaveKeyWithValue(asleep.gauge("will_hibernate_at"), 0.0))
	})

	It("count sessions by state", func() {
		metrics := scrape()
		for _, state := range []v1alpha1.State{running, hibernated} {
			label := fmt.Sprintf("state=%q", state)
			Expect(metrics).To(HaveKeyWithValue("amalthea_sessions_total{"+label+"}",
				And(BeNumerically(">", 0), Equal(metrics.Sum("amalthea_session_state", label)))))
		}
	})

	It("advance durations while nothing happens", func() {
		series := asleep.gauge("hibernated_duration_seconds")
		asleep.backdate("hibernatedSince", time.Hour)
		Eventually(scrape).Should(HaveKeyWithValue(series, BeNumerically(">=", 3600)))

		Eventually(scrape).Should(HaveKeyWithValue(series, BeNumerically(">", scrape()[series])))
	})

	It("leave with their session", func() {
		awake.delete(metav1.DeletePropagationBackground)

		Eventually(scrape).ShouldNot(HaveKey(Mention(`name="awake"`, namespace)))
		Expect(scrape()).To(HaveKey(asleep.stateGauge(hibernated)))
	})
})
