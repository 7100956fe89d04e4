package integration_test

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
	. "github.com/quintet-io/quintet/internal/fixture"
)

// aReading bounds the wait for the next reading, which comes every ten seconds.
const aReading = 10*time.Second + Patience

func beIdle() types.GomegaMatcher {
	return And(HaveField("Idle", true), HaveField("IdleSince", Not(BeNil())))
}

// beBusy matches the status of a session that has been measured, and found in use.
func beBusy() types.GomegaMatcher {
	return And(HaveField("Idle", false), HaveField("IdleSince", BeNil()), haveExplainedCondition("IdlenessMeasured", "True"))
}

// Readings are slow, so these sessions start together and share them. A restart brings the next CPU reading forward.
var _ = Describe("Idleness", Ordered, ContinueOnFailure, func() {
	var (
		metrics *metricsAPI

		quiet, atThreshold, noThreshold, young, waking, unmeasured, restarting *session
		visited, abandoned, probed, computing, behindOldProxy, neverMeasured   *session
	)

	BeforeAll(func() {
		metrics = serveMetricsAPI()
		using := func(cpu string, d draft) *session {
			s := d.create()
			metrics.reports(s, cpu)
			return s
		}
		plain := func(name string) draft {
			return aSession().named(name).withCulling(v1alpha1.Culling{MaxIdleDuration: "1h"})
		}
		proxied := func(name string) draft { return plain(name).withAuthentication(v1alpha1.AuthenticationToken) }

		quiet, atThreshold = using("299m", plain("quiet")), using("300m", plain("at-threshold"))
		noThreshold = using("0", aSession().named("no-threshold").
			withCulling(v1alpha1.Culling{CPUIdleThreshold: new(resource.MustParse("0"))}))
		young, waking = using("1m", plain("young")), using("1m", plain("waking"))
		unmeasured, restarting = using("1m", plain("unmeasured")), using("1m", plain("restarting"))
		visited, abandoned = using("10m", proxied("visited")), using("10m", proxied("abandoned"))
		probed, computing = using("10m", proxied("probed")), using("2", proxied("computing"))
		behindOldProxy = using("10m", proxied("behind-old-proxy"))
		neverMeasured = proxied("never-measured").create()

		for s, statistics := range map[*session]string{
			visited:        lastRequest(ago(time.Minute), true),
			abandoned:      lastRequest(ago(31*time.Minute), true),
			probed:         lastRequest(ago(time.Minute), false),
			neverMeasured:  lastRequest(ago(time.Hour), true),
			computing:      lastRequest(ago(time.Hour), false),
			behindOldProxy: fmt.Sprintf(`{"last_request_time": %q}`, ago(time.Minute).Format(time.RFC3339)),
		} {
			s.becomes(running)
			s.proxyReports(statistics)
			s.hasRunForAnHour()
		}
		for _, s := range []*session{quiet, atThreshold, noThreshold, waking, unmeasured, restarting} {
			s.becomes(running)
			s.hasRunForAnHour()
		}
		Expect(shared.Restart(ctx)).To(Succeed())
	})

	It("is CPU use below the threshold, in the session's container alone", func() {
		Eventually(quiet.status, aReading).Should(And(beIdle(), haveExplainedCondition("IdlenessMeasured", "True")))
		quiet.willHibernateAt(quiet.status().IdleSince.Add(time.Hour))
		Eventually(atThreshold.status).Should(And(beBusy(), HaveField("WillHibernateAt", BeNil())))
		Expect(noThreshold.status()).To(HaveField("Idle", false))
	})

	It("hibernates a session an hour after the later of idleSince and lastInteraction", func() {
		interact := func(at time.Time) {
			quiet.edit().with(func(spec *spec) { spec.Culling.LastInteraction = &metav1.Time{Time: at} }).save()
		}
		recently := ago(10 * time.Minute)
		interact(recently)
		since := quiet.backdate("idleSince", 2*time.Hour)

		quiet.willHibernateAt(recently.Add(time.Hour))
		Expect(quiet.status()).To(And(beIdle(), HaveField("IdleSince", beAt(since))))

		interact(ago(almostAnHour))
		quiet.isCulledBy("MaxIdle")

		quiet.resume()
		Expect(quiet.status()).To(And(HaveField("Idle", false), HaveField("IdleSince", BeNil())))
	})

	It("is false, but keeps its clock, while the session is not Running", func() {
		Eventually(restarting.status).Should(beIdle())
		since := restarting.backdate("idleSince", 50*time.Minute)

		restarting.pause(starting)
		restarting.losesReadiness()

		Expect(restarting.becomes(notReady)).
			To(And(HaveField("IdleSince", beAt(since)), HaveField("WillHibernateAt", beAt(since.Add(time.Hour)))))
		restarting.backdate("idleSince", almostAnHour)
		restarting.isCulledBy("MaxIdle")
	})

	It("ends with a reading that is busy, but not with one that is missing", func() {
		Eventually(waking.status).Should(beIdle())
		Eventually(unmeasured.status).Should(beIdle())
		since := unmeasured.status().IdleSince.Time

		metrics.losesTrackOf(unmeasured)
		metrics.reports(waking, "1")

		Eventually(waking.status, aReading).Should(And(beBusy(), HaveField("WillHibernateAt", BeNil())))
		Expect(unmeasured.status().IdleSince).To(beAt(since))
	})

	It("ends with a user's recent request, and with no other", func() {
		Eventually(visited.status, aReading).Should(beBusy())
		Eventually(computing.status).Should(beBusy())
		for _, s := range []*session{abandoned, probed, behindOldProxy} {
			Eventually(s.status).Should(beIdle(), s.name)
		}
		Expect(visited.pastStatuses()).To(HaveEach(HaveField("Idle", false)))
	})

	It("that rests on traffic alone hibernates nothing, even if the pod stops being ready", func() {
		Eventually(neverMeasured.status, aReading).Should(And(beIdle(), haveExplainedCondition("IdlenessMeasured", "False")))
		neverMeasured.edit().withCulling(v1alpha1.Culling{MaxIdleDuration: "1ms"}).save()
		Consistently(neverMeasured.status).Should(beIn(running))

		neverMeasured.pause(starting)
		neverMeasured.losesReadiness()

		Eventually(neverMeasured.status).ShouldNot(beIn(running))
		Consistently(neverMeasured.status).Should(beIn(notReady))
	})

	It("is judged once the container has run for 15 seconds", func() {
		Eventually(young.status, aReading).Should(beIdle())

		started := young.pod().Status.ContainerStatuses[0].State.Running.StartedAt
		Expect(young.status().IdleSince.Time).To(BeTemporally(">=", started.Add(15*time.Second)))
	})

	It("reports a gap in the metrics, keeps its clock through it, and acts only after it", func() {
		metrics.losesTrackOf(unmeasured)
		Expect(shared.Restart(ctx)).To(Succeed())
		Eventually(unmeasured.status).Should(haveExplainedCondition("IdlenessMeasured", "False"))

		since := unmeasured.backdate("idleSince", 2*time.Hour)
		Consistently(unmeasured.status).Should(And(beIn(running), HaveField("IdleSince", beAt(since))))

		metrics.reports(unmeasured, "1m")
		Expect(shared.Restart(ctx)).To(Succeed())
		unmeasured.isCulledBy("MaxIdle")
	})

	It("costs no write when the controller restarts", func() {
		writes := FollowWrites()

		Expect(shared.Restart(ctx)).To(Succeed())

		AwaitIdleness(shared)
		Consistently(writes).ShouldNot(ContainElement(
			HaveField("Name", BeElementOf(atThreshold.name, visited.name, abandoned.name, computing.name, young.name))))
	})

	It("holds up no other work, and keeps its clock, while the metrics API hangs", func() {
		since := abandoned.status().IdleSince.Time
		reads := metrics.hangs()
		Expect(shared.Restart(ctx)).To(Succeed())
		Eventually(reads).ShouldNot(BeZero())

		s := aSession().start()
		s.edit().withCulling(v1alpha1.Culling{MaxAge: "1s"}).save()
		s.isCulledBy("MaxAge")

		Expect(abandoned.status()).To(And(beIn(running), HaveField("IdleSince", beAt(since))))
	})
})

var _ = Describe("With no metrics API", func() {
	It("a session is not idle, and a condition says why", func() {
		s := aSession().withCulling(v1alpha1.Culling{MaxIdleDuration: "1s"}).start()
		s.hasRunForAnHour()

		Expect(shared.Restart(ctx)).To(Succeed())

		Eventually(s.status).Should(And(
			haveExplainedCondition("IdlenessMeasured", "False", "metrics.k8s.io"),
			beIn(running), HaveField("Idle", false), HaveField("WillHibernateAt", BeNil())))
	})
})
