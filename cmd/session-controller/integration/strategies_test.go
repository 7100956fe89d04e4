package integration_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
)

// withEveryChildChanged asks something new of each child.
func (d draft) withEveryChildChanged() draft {
	d.Spec.Session.Port, d.Spec.Ingress.PathPrefix = 9000, "/moved"
	return d.withImage(secondImage).withStorage("2Gi").withLabels(map[string]string{"edited": "yes"})
}

func (s *session) hasEveryChildChanged() {
	GinkgoHelper()
	Expect(s.children()).To(HaveEach(HaveField("Labels", HaveKey("edited"))))
	Expect(s.template().Spec.Containers[0].Image).To(Equal(secondImage))
	Expect(s.workspace().Spec.Resources.Requests.Storage()).To(beQuantity("2Gi"))
	Expect(s.service().Spec.Ports[0].TargetPort.IntValue()).To(Equal(9000))
	Expect(s.ingress().Spec.Rules[0].HTTP.Paths[0].Path).To(Equal("/moved/"))
}

func (s *session) hasNoChildChanged() {
	GinkgoHelper()
	Expect(s.children()).To(HaveEach(HaveField("Labels", Not(HaveKey("edited")))))
	Expect(s.template().Spec.Containers[0].Image).To(Equal(firstImage))
	Expect(s.workspace().Spec.Resources.Requests.Storage()).To(beQuantity("1Gi"))
	Expect(s.service().Spec.Ports[0].TargetPort.IntValue()).To(Equal(8000))
	Expect(s.ingress().Spec.Rules[0].HTTP.Paths[0].Path).To(Equal("/"))
}

var _ = Describe("The reconcile strategy", func() {
	Context("always", func() {
		It("carries an edit to every child at once, within the same run", func() {
			s := aSession().withIngress().start()
			pod, runID := s.pod(), s.status().RunID

			s.edit().withEveryChildChanged().save()

			s.hasEveryChildChanged()
			Expect(s.replaces(pod).Spec.Containers[0].Image).To(Equal(secondImage))
			Expect(s.status()).To(And(HaveField("RunID", runID), lackCondition("UpdatePending")))
			Expect(s.pastStates()).NotTo(ContainElement(failed))
		})

		It("restarts nothing for an edit that does not concern the pod", func() {
			createSecrets("credentials")
			s := aSession().withAuthentication(v1alpha1.AuthenticationToken).start()
			pod := s.pod()

			patch(find[corev1.Secret]("credentials"), func(secret *corev1.Secret) { secret.Data["auth"] = []byte("new") })
			s.edit().withIngress().withStorage("3Gi").
				withCulling(v1alpha1.Culling{MaxAge: "8h", LastInteraction: new(metav1.Now())}).
				with(func(spec *spec) { spec.Authentication.SecretRef.Adopt = true }).save()

			s.keeps(pod)
		})
	})

	Context("never", func() {
		It("holds an edit back through failure, hibernation and resume, and says so", func() {
			s := aSession().withIngress().withStrategy(v1alpha1.ReconcileNever).start()
			pod := s.pod()

			s.edit().withEveryChildChanged().save()
			s.hasNoChildChanged()
			s.keeps(pod)
			Expect(s.status()).To(haveExplainedCondition("UpdatePending", "True"))

			s.crashes()()
			s.hibernate()
			s.resume()
			Expect(s.pod().Spec.Containers[0].Image).To(Equal(firstImage))
			Expect(s.service().Spec.Ports[0].TargetPort.IntValue()).To(Equal(8000))

			s.edit().withStrategy(v1alpha1.ReconcileAlways).save()
			s.hasEveryChildChanged()
		})
	})

	Context("whenFailedOrHibernated", func() {
		var s *session

		BeforeEach(func() {
			s = aSession().withIngress().withStrategy(v1alpha1.ReconcileWhenFailedOrHibernated).start()
		})

		It("holds an edit back while the session runs, and applies it once it fails", func() {
			pod := s.pod()
			s.edit().withEveryChildChanged().withCulling(v1alpha1.Culling{LastInteraction: new(metav1.Now())}).save()
			s.hasNoChildChanged()
			s.keeps(pod)
			Expect(s.status()).To(haveExplainedCondition("UpdatePending", "True"))

			heal := s.pause(starting)
			s.podReportsUnready(waiting("CrashLoopBackOff", "back-off 10s"))
			Eventually(s.template).Should(HaveField("Spec.Containers", ContainElement(HaveField("Image", secondImage))))
			heal()

			s.replaces(pod)
			s.hasEveryChildChanged()
			Expect(s.status()).To(lackCondition("UpdatePending"))
		})

		It("applies the patch that resumes a session before its pod starts", func() {
			create(&corev1.ServiceAccount{ObjectMeta: named("researcher")})
			s.hibernate()
			pods := followPods()

			s.edit().resumed().withEveryChildChanged().with(func(spec *spec) {
				spec.ImagePullSecrets = []v1alpha1.SecretReference{{Name: "registry"}}
				spec.ServiceAccountName = "researcher"
				spec.Session.RunAsGroup = new(int64(2000))
			}).save()

			s.becomes(running)
			s.hasEveryChildChanged()
			Eventually(pods).Should(HaveExactElements(HaveField("Spec", And(
				HaveField("Containers", HaveExactElements(HaveField("Image", secondImage))),
				HaveField("ImagePullSecrets", beNamed("registry")),
				HaveField("ServiceAccountName", "researcher"),
				HaveField("SecurityContext.FSGroup", HaveValue(BeEquivalentTo(2000)))))))
		})

		It("drops a service account that leaves the spec", func() {
			s.hibernate()
			s.edit().with(func(spec *spec) { spec.ServiceAccountName = "researcher" }).save()
			Expect(s.template().Spec.ServiceAccountName).To(Equal("researcher"))

			s.edit().with(func(spec *spec) { spec.ServiceAccountName = "" }).save()
			Expect(s.template().Spec.ServiceAccountName).To(BeEmpty())
		})

		It("lets an edit replace a pod that cannot start", func() {
			pod := s.pod()
			heal := s.crashes()

			s.edit().withImage(secondImage).save()

			Eventually(s.pod).Should(HaveField("UID", Not(Equal(pod.UID))))
			heal()
			Expect(s.replaces(pod).Spec.Containers[0].Image).To(Equal(secondImage))
		})

		It("does not slip a held edit in when the controller restarts", func() {
			pod := s.pod()
			s.edit().withEveryChildChanged().save()

			Expect(shared.Restart(ctx)).To(Succeed())
			s.edit().withCulling(v1alpha1.Culling{LastInteraction: &metav1.Time{Time: ago(time.Minute)}}).save()

			s.hasNoChildChanged()
			s.keeps(pod)
		})
	})

	DescribeTable("does not hold back where the pod is placed",
		func(strategy v1alpha1.ReconcileStrategy) {
			s := aSession().withStrategy(strategy).start()
			pod := s.pod()

			s.edit().withImage(secondImage).with(func(spec *spec) {
				spec.NodeSelector = map[string]string{"pool": "gpu"}
				spec.Tolerations = []corev1.Toleration{{Key: "gpu", Operator: corev1.TolerationOpExists}}
				spec.Affinity = aPreferenceFor("gpu")
				spec.PriorityClassName = "system-cluster-critical"
			}).save()

			Expect(s.replaces(pod).Spec).To(And(
				HaveField("NodeSelector", HaveKey("pool")),
				HaveField("Tolerations", ContainElement(HaveField("Key", "gpu"))),
				HaveField("Affinity", aPreferenceFor("gpu")),
				HaveField("PriorityClassName", "system-cluster-critical"),
				HaveField("Containers", HaveExactElements(HaveField("Image", firstImage)))))

			s.edit().with(func(spec *spec) {
				spec.NodeSelector, spec.Tolerations, spec.Affinity, spec.PriorityClassName = nil, nil, nil, ""
			}).save()

			Expect(s.template().Spec).To(And(
				HaveField("NodeSelector", BeEmpty()), HaveField("Tolerations", BeEmpty()),
				HaveField("Affinity", BeNil()), HaveField("PriorityClassName", "")))
		},
		Entry(nil, v1alpha1.ReconcileNever),
		Entry(nil, v1alpha1.ReconcileWhenFailedOrHibernated),
	)
})
