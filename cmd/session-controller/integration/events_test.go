package integration_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const noNodeFits = "0/3 nodes are available: 3 Insufficient cpu."

var _ = Describe("A session whose pod fits no node", func() {
	var (
		s        *session
		schedule func()
	)

	BeforeEach(func() {
		s, schedule = aSession().createPaused(scheduling)
		s.becomes(notReady)
	})

	failScheduling := func() {
		GinkgoHelper()
		announce(s.pod(), "FailedScheduling", noNodeFits, time.Now())
		Eventually(s.status).Should(HaveField("FailedSchedulingSince", Not(BeNil())))
	}

	It("waits for the timeout, then fails, and can still recover", func() {
		pod := s.pod()
		failScheduling()

		final := s.becomes(failed)
		Expect(final.Error).To(HavePrefix("failed scheduling: " + noNodeFits))
		Expect(final.FailingSince.Time).To(BeTemporally(">=", final.FailedSchedulingSince.Add(schedulingTimeout)))
		s.keeps(pod)

		schedule()
		Expect(s.becomes(running)).To(haveNoError())
	})

	It("warns with the scheduler's message meanwhile", func() {
		s.podReports(func(status *corev1.PodStatus) {
			status.Conditions = []corev1.PodCondition{{
				Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Reason: corev1.PodReasonUnschedulable, Message: noNodeFits,
			}}
		})

		Eventually(s.status).Should(And(
			beIn(notReady), HaveField("Error", HavePrefix("the session cannot be scheduled due to:")), haveError(noNodeFits)))
	})

	It("understands the events that a current scheduler sends", func() {
		create(&eventsv1.Event{
			ObjectMeta: named("notebook-0.1"),
			Regarding: corev1.ObjectReference{
				APIVersion: "v1", Kind: "Pod", Namespace: namespace, Name: "notebook-0", UID: s.pod().UID,
			},
			EventTime: metav1.NowMicro(), ReportingController: "default-scheduler", ReportingInstance: "default-scheduler-1",
			Type: corev1.EventTypeWarning, Action: "Scheduling", Reason: "FailedScheduling", Note: noNodeFits,
		})

		Eventually(s.status).Should(HaveField("FailedSchedulingSince", Not(BeNil())))
	})

	It("has not failed while the cluster scales up", func() {
		failScheduling()
		s.becomes(failed)

		announce(s.pod(), "TriggeredScaleUp", "pod triggered scale-up", time.Now().Add(time.Second))

		Expect(s.becomes(notReady).FailedSchedulingSince).To(BeNil())
	})

	It("stops the clock once the pod has a node, although it has yet to start", func() {
		failScheduling()
		s.pause(starting)

		schedule()

		Eventually(s.status).Should(And(beIn(notReady), HaveField("FailedSchedulingSince", BeNil())))
	})

	It("starts afresh after hibernation", func() {
		failScheduling()
		s.becomes(failed)
		s.hibernate()

		s.edit().resumed().save()

		Eventually(s.pod).ShouldNot(BeNil())
		Consistently(s.status).Should(And(beIn(notReady), HaveField("FailedSchedulingSince", BeNil()), haveNoError()))
	})
})

var _ = Describe("A session whose pod is refused", func() {
	It("fails at once on a quota, and forgets that at the next attempt", func() {
		raise := refusePods()
		s := aSession().create()
		Expect(s.becomes(failed)).To(HaveField("Error", HavePrefix("Quota exceeded:")))

		s.hibernate()
		Expect(s.status()).To(haveNoError())
		raise()
		s.resume()

		Expect(s.pastStates()).To(Or(
			HaveExactElements(notReady, failed, hibernated, notReady, running),
			HaveExactElements(failed, hibernated, notReady, running)))
	})

	It("fails again if the quota still stands at the next attempt", func() {
		refusePods()
		s := aSession().create()
		s.becomes(failed)
		s.hibernate()

		s.edit().resumed().save()

		Expect(s.becomes(failed)).To(HaveField("Error", HavePrefix("Quota exceeded:")))
	})

	It("recovers by itself when the quota is raised, and is not haunted when its pod is replaced", func() {
		raise := refusePods()
		s := aSession().create()
		s.becomes(failed)

		raise()
		Expect(s.becomes(running)).To(haveNoError())
		before, pod := len(s.pastStates()), s.pod()

		remove(pod)
		s.replaces(pod)
		Expect(s.pastStates()[before:]).NotTo(ContainElement(failed))
	})

	It("leaves nothing for the next session of its name to inherit", func() {
		raise := refusePods()
		old := aSession().create()
		old.becomes(failed)
		old.delete(metav1.DeletePropagationForeground)
		Eventually(old.object).Should(BeNil())
		raise()

		s := aSession().start()

		Expect(s.pastStatuses()).To(HaveEach(haveNoError()))
	})

	It("quotes Pod Security's refusal until the pod exists", func() {
		relax := restrictPods()
		s := aSession().create()
		Eventually(s.status).Should(haveError(`violates PodSecurity "restricted`))

		s.pause(starting)
		relax()

		Eventually(s.pod).ShouldNot(BeNil())
		Eventually(s.status).Should(And(beIn(notReady), haveNoError()))
	})

	It("names a service account that does not exist", func() {
		s := aSession().with(func(spec *spec) { spec.ServiceAccountName = "researcher" }).create()
		Eventually(s.status).Should(haveError(`"researcher" not found`))

		create(&corev1.ServiceAccount{ObjectMeta: named("researcher")})
		Expect(s.becomes(running)).To(haveNoError())
	})
})

var _ = DescribeTable("A session whose volume is not ready stays NotReady, with a warning until it runs",
	func(reason, message string) {
		s, resume := aSession().createPaused(starting)

		announce(s.pod(), reason, message, time.Now())
		Eventually(s.status).Should(haveError(message))

		resume()
		Expect(s.becomes(running)).To(haveNoError())
		Expect(s.pastStates()).NotTo(ContainElement(failed))
	},
	Entry("to attach", "FailedAttachVolume", `Multi-Attach error for volume "pvc-1"`),
	Entry("to mount", "FailedMount", `MountVolume.SetUp failed for volume "keys": secret "keys" not found`),
)
