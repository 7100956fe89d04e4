package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
)

func selectorOf(name string) map[string]string {
	return map[string]string{
		"app.kubernetes.io/name":       "AmaltheaSession",
		"app.kubernetes.io/instance":   name,
		"app.kubernetes.io/part-of":    "amaltheasession-operator",
		"app.kubernetes.io/created-by": "controller-manager",
	}
}

func (s *session) ownerReferences() []metav1.OwnerReference {
	return []metav1.OwnerReference{{
		APIVersion: "amalthea.dev/v1alpha1", Kind: "AmaltheaSession", Name: s.name, UID: s.uid,
		Controller: new(true), BlockOwnerDeletion: new(true),
	}}
}

var _ = Describe("The children of a session", func() {
	Context("that has just started", Ordered, ContinueOnFailure, func() {
		var s *session

		BeforeAll(func() {
			d := aSession().withIngress().
				withLabels(map[string]string{"team": "physics", "app.kubernetes.io/instance": "overridden"}).
				withAnnotations(map[string]string{"example.com/project": "muons"})
			d.Labels, d.Annotations = map[string]string{"private": "yes"}, map[string]string{"private": "yes"}
			s = d.start()
		})

		It("include a StatefulSet of one pod", func() {
			set := s.statefulSet().Spec
			Expect(set.Replicas).To(HaveValue(BeEquivalentTo(1)))
			Expect(set.Selector).To(Equal(&metav1.LabelSelector{MatchLabels: selectorOf("notebook")}))
			Expect(set.PodManagementPolicy).To(Equal(appsv1.ParallelPodManagement))
			Expect(set.UpdateStrategy.Type).To(Equal(appsv1.RollingUpdateStatefulSetStrategyType))
			Expect(set.ServiceName).To(BeEmpty())
			Expect(set.VolumeClaimTemplates).To(BeEmpty())
		})

		It("include a workspace of the default size and class", func() {
			claim := s.workspace().Spec
			Expect(claim.AccessModes).To(ConsistOf(corev1.ReadWriteOnce))
			Expect(claim.Resources.Requests.Storage()).To(beQuantity("1Gi"))
			Expect(claim.StorageClassName).To(HaveValue(Equal("standard")))
		})

		It("include a Service for the server and the proxy's statistics", func() {
			service := s.service().Spec
			Expect(service.Type).To(Equal(corev1.ServiceTypeClusterIP))
			Expect(service.Selector).To(Equal(selectorOf("notebook")))
			Expect(service.PublishNotReadyAddresses).To(BeFalse())
			Expect(service.Ports).To(readAs(`[
				{name: amalthea-http, protocol: TCP, port: 80, targetPort: 8000},
				{name: amalthea-http-meta, protocol: TCP, port: 65534, targetPort: 65534}]`))
		})

		It("include an empty internal Secret, and leave the session's own name free", func() {
			Expect(secretNames()).To(ConsistOf("notebook---internal"))
			Expect(s.secret().Data).To(BeEmpty())
		})

		It("are owned by the session alone", func() {
			Expect(s.children()).To(HaveEach(HaveField("OwnerReferences", s.ownerReferences())))
		})

		It("carry the template's metadata under the selector, and none of the session's own", func() {
			for _, child := range append(s.children(), s.pod()) {
				for key, value := range selectorOf("notebook") {
					Expect(child.GetLabels()).To(HaveKeyWithValue(key, value), "%T", child)
				}
				Expect(child.GetLabels()).To(And(HaveKeyWithValue("team", "physics"), Not(HaveKey("private"))), "%T", child)
				Expect(child.GetAnnotations()).
					To(And(HaveKeyWithValue("example.com/project", "muons"), Not(HaveKey("private"))), "%T", child)
			}
		})

		It("name the session and the run, on the StatefulSet and the pod", func() {
			Expect([]client.Object{s.statefulSet(), s.pod()}).To(HaveEach(HaveField("Annotations", And(
				HaveKeyWithValue("renku.io/session_uid", string(s.uid)),
				HaveKeyWithValue("renku.io/run_id", s.status().RunID)))))
		})
	})

	DescribeTable("come back when deleted by hand, within the same run",
		func(strategy v1alpha1.ReconcileStrategy) {
			s := aSession().withIngress().withStrategy(strategy).start()
			before, pod, runID := s.children(), s.pod(), s.status().RunID

			for _, child := range before {
				remove(child)
			}

			for i, old := range before {
				Eventually(func() client.Object { return s.children()[i] }).
					Should(HaveField("UID", Not(Equal(old.GetUID()))), "%T", old)
			}
			Expect(s.replaces(pod).Annotations).To(HaveKeyWithValue("renku.io/run_id", runID))
			Expect(s.status().RunID).To(Equal(runID))
		},
		Entry(nil, v1alpha1.ReconcileAlways),
		Entry(nil, v1alpha1.ReconcileNever),
	)

	It("are put right when someone changes what the spec sets", func() {
		s := aSession().withIngress().start()

		patch(s.service(), func(service *corev1.Service) { service.Spec.Ports[0].TargetPort.IntVal = 1 })
		patch(s.statefulSet(), func(set *appsv1.StatefulSet) { set.Spec.Replicas = new(int32(0)) })

		Eventually(s.service).Should(HaveField("Spec.Ports", ContainElement(HaveField("TargetPort.IntVal", int32(8000)))))
		Eventually(s.statefulSet).Should(HaveField("Spec.Replicas", HaveValue(BeEquivalentTo(1))))
	})

	It("get their labels back when someone removes them", func() {
		s := aSession().withIngress().start()

		for _, child := range s.children() {
			patch(child, func(child client.Object) { child.SetLabels(nil) })
		}

		Eventually(s.children).Should(HaveEach(HaveField("Labels", selectorOf("notebook"))))
		s.becomes(running)
	})

	It("lose the metadata that leaves the spec, and keep what others wrote", func() {
		s := aSession().withIngress().
			withLabels(map[string]string{"team": "physics"}).withAnnotations(map[string]string{"tier": "gold"}).start()
		for _, child := range s.children() {
			patch(child, func(child client.Object) {
				child.GetLabels()["example.com/x"], child.GetAnnotations()["example.com/x"] = "theirs", "theirs"
			})
		}

		s.edit().withLabels(nil).withAnnotations(map[string]string{"tier": "silver"}).save()

		Eventually(s.children).Should(HaveEach(And(
			HaveField("Labels", And(HaveKey("example.com/x"), Not(HaveKey("team")))),
			HaveField("Annotations", And(HaveKey("example.com/x"), HaveKeyWithValue("tier", "silver"))))))
	})

	It("never include a volume that only happens to have the session's name", func() {
		theirs := &corev1.PersistentVolumeClaim{ObjectMeta: named("notebook"), Spec: corev1.PersistentVolumeClaimSpec{
			AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			Resources: corev1.VolumeResourceRequirements{
				Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")},
			},
		}}
		create(theirs)

		s := aSession().create()

		s.reportsFault("PersistentVolumeClaim", "notebook")
		Expect(s.workspace().OwnerReferences).To(BeEmpty())
		Expect(s.statefulSet()).To(BeNil(), "the pod would mount it")
	})

	It("never include an object that someone else controls", func() {
		owner := &corev1.ConfigMap{ObjectMeta: named("another-application")}
		create(owner)
		theirs := &corev1.Service{ObjectMeta: named("notebook"), Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 5432}}}}
		theirs.OwnerReferences = append(theirs.OwnerReferences,
			*metav1.NewControllerRef(owner, corev1.SchemeGroupVersion.WithKind("ConfigMap")))
		create(theirs)

		s := aSession().create()

		s.reportsFault("Service", "notebook")
		Expect(s.service().ResourceVersion).To(Equal(theirs.ResourceVersion))

		remove(theirs)
		Eventually(s.service).Should(HaveField("OwnerReferences", s.ownerReferences()))
		Eventually(s.status).Should(And(beIn(running), haveNoError()))
	})
})
