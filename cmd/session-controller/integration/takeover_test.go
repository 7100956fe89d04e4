package integration_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
	. "github.com/quintet-io/quintet/internal/fixture"
)

func variable(name string) corev1.EnvVar {
	return corev1.EnvVar{Name: name, Value: "set"}
}

func (s *session) hasOurTemplate() {
	GinkgoHelper()
	pod := s.pod().Spec
	Expect(pod.Containers[1].Image).NotTo(Equal(predecessorProxy))
	Expect(pod.Containers[0].ReadinessProbe.InitialDelaySeconds).To(BeNumerically("<", 10))
	Expect(pod.SecurityContext.FSGroupChangePolicy).To(HaveValue(Equal(corev1.FSGroupChangeOnRootMismatch)))
	Eventually(s.status).Should(And(lackCondition("UpdatePending"), haveNoError()))
}

var _ = Describe("Taking over from the predecessor", Ordered, ContinueOnFailure, func() {
	var (
		since time.Time
		pods  map[*session]*corev1.Pod

		withRunID, withoutRunID, held, editedBefore, editedInTheGap, asleep, deleted *session
	)

	BeforeAll(func() {
		since, pods = ago(time.Hour), map[*session]*corev1.Pod{}
		WhileControllerIsDown(func() {
			withRunID = aLegacySession("with-run-id").leftByPredecessor(predecessorRunID, since)
			withoutRunID = aLegacySession("without-run-id").leftByPredecessor("", since)
			held = aLegacySession("held").withStrategy(v1alpha1.ReconcileWhenFailedOrHibernated).
				leftByPredecessor(predecessorRunID, since)
			editedBefore = aLegacySession("edited-before").withStrategy(v1alpha1.ReconcileWhenFailedOrHibernated).
				withImage(secondImage).withDataSources("results").leftByPredecessor(predecessorRunID, since)
			editedInTheGap = aLegacySession("edited-in-the-gap").withImage(secondImage).leftByPredecessor(predecessorRunID, since)
			asleep = aLegacySession("asleep").hibernated().leftByPredecessor("", since)
			deleted = aLegacySession("deleted").hibernated().leftByPredecessor("", since)
			deleted.delete(metav1.DeletePropagationBackground)

			for _, s := range []*session{withRunID, withoutRunID, held, editedBefore} {
				Eventually(s.statefulSet).Should(HaveField("Status.ReadyReplicas", int32(1)))
				s.hasRunForAnHour()
				pods[s] = s.pod()
			}
		})
	})

	It("restarts no pod and no clock, and says that a new template is pending", func() {
		for s, pod := range pods {
			Expect(s.becomes(running)).To(And(
				HaveField("IdleSince", beAt(since)), HaveField("NeverRan", false),
				HaveField("Conditions", ContainElement(
					And(HaveField("Type", "Ready"), HaveField("LastTransitionTime.Time", BeTemporally("==", since))))),
				haveExplainedCondition("UpdatePending", "True"), haveNoError()), s.name)
			s.keeps(pod)
			Expect(s.statefulSet().Generation).To(BeEquivalentTo(1), s.name)
			Expect(s.pastStates()).To(HaveEach(running), s.name)
		}
		Expect(withRunID.status().RunID).To(Equal(predecessorRunID))
	})

	It("carries out an edit that was made while neither operator ran", func() {
		Eventually(editedInTheGap.pod).Should(HaveField("Spec.Containers", ContainElement(HaveField("Image", secondImage))))
		editedInTheGap.becomes(running)
	})

	It("releases a session that was waiting on the finalizer", func() {
		Eventually(deleted.object).Should(BeNil())
		Expect(secretNames()).NotTo(ContainElement(deleted.name))
	})

	It("leaves a hibernated session hibernated, and removes the Ingress that it had kept", func() {
		Expect(asleep.becomes(hibernated).HibernatedSince).To(beAt(since))
		Eventually(asleep.ingress).Should(BeNil())
		Eventually(asleep.status).Should(haveExplainedCondition("RoutingReady", "False"))
	})

	It("has nothing left to write at the next start", func() {
		for s := range pods {
			Eventually(s.status).Should(haveExplainedCondition("IdlenessMeasured", "False"))
		}
		writes := FollowWrites()

		Expect(shared.Restart(ctx)).To(Succeed())

		AwaitIdleness(shared)
		Consistently(writes).Should(BeEmpty())
	})

	It("carries an edit to the other children without touching the pod", func() {
		withoutRunID.edit().withStorage("2Gi").with(func(spec *spec) {
			spec.Ingress.Annotations, spec.Culling.LastInteraction = nil, new(metav1.Now())
		}).save()

		Expect(withoutRunID.workspace().Spec.Resources.Requests.Storage()).To(beQuantity("2Gi"))
		Expect(withoutRunID.ingress().Annotations).NotTo(HaveKey("nginx.ingress.kubernetes.io/proxy-body-size"))
		withoutRunID.keeps(pods[withoutRunID])
	})

	It("brings in our template with the first edit to the pod, and drops what the predecessor had set", func() {
		s := withRunID

		s.edit().withEnv(variable("KEPT")).withLabels(nil).withDataSources("results").
			with(func(spec *spec) { spec.Session.Args = nil }).save()

		pod := s.replaces(pods[s])
		s.hasOurTemplate()
		Expect(pod.Spec.Containers[0]).To(And(HaveField("Env", beNamed("KEPT")), HaveField("Args", BeEmpty())))
		Expect(append(s.children(), pod)).To(HaveEach(HaveField("Labels", Not(HaveKey("team")))))
		Expect(s.mountedStores()).To(Equal(map[string]string{"/data/results": "results"}))
		Eventually(claims).ShouldNot(ContainElement(HaveField("Name", "amalthea-with-run-id-ds-0")))
	})

	It("follows a change of placement alone, where the strategy holds the rest", func() {
		held.edit().with(func(spec *spec) { spec.NodeSelector = map[string]string{"pool": "gpu"} }).save()

		pod := held.replaces(pods[held])
		Expect(pod.Spec.NodeSelector).To(HaveKey("pool"))
		Expect(pod.Spec.Containers[1].Image).To(Equal(predecessorProxy))
	})

	It("brings in our template at a resume", func() {
		asleep.resume()

		asleep.hasOurTemplate()
		Expect(asleep.pod().Annotations).To(HaveKeyWithValue("renku.io/run_id", MatchRegexp(aULID)))
		Expect(asleep.ingress()).NotTo(BeNil())
	})

	It("applies, at the next resume, an edit that the predecessor had held back", func() {
		s := editedBefore
		Expect(s.mountedStores()).To(Equal(map[string]string{"/data/archive": "archive", "/data/results": "results"}))
		Expect(find[corev1.PersistentVolumeClaim]("amalthea-edited-before-ds-0").DeletionTimestamp).To(BeNil())

		s.hibernate()
		s.resume()

		s.hasOurTemplate()
		Expect(s.pod().Spec.Containers[0].Image).To(Equal(secondImage))
		Expect(s.mountedStores()).To(Equal(map[string]string{"/data/results": "results"}))
	})
})
