package integration_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
)

// session is a stored session. Its methods read the cluster afresh, and return nil for an object that is absent.
type session struct {
	name    string
	uid     types.UID
	history history
}

func (s *session) object() *v1alpha1.AmaltheaSession { return find[v1alpha1.AmaltheaSession](s.name) }
func (s *session) statefulSet() *appsv1.StatefulSet  { return find[appsv1.StatefulSet](s.name) }
func (s *session) pod() *corev1.Pod                  { return find[corev1.Pod](s.name + "-0") }
func (s *session) service() *corev1.Service          { return find[corev1.Service](s.name) }
func (s *session) ingress() *networkingv1.Ingress    { return find[networkingv1.Ingress](s.name) }
func (s *session) secret() *corev1.Secret            { return find[corev1.Secret](s.name + "---internal") }

func (s *session) workspace() *corev1.PersistentVolumeClaim {
	return find[corev1.PersistentVolumeClaim](s.name)
}

// children lists the objects of a session that has an Ingress and no data source.
func (s *session) children() []client.Object {
	return []client.Object{s.statefulSet(), s.workspace(), s.service(), s.ingress(), s.secret()}
}

func (s *session) status() status {
	GinkgoHelper()
	object := s.object()
	Expect(object).NotTo(BeNil(), "the session %s is gone", s.name)
	return object.Status
}

// template returns what the next pod will be made from.
func (s *session) template() corev1.PodTemplateSpec {
	GinkgoHelper()
	Eventually(s.statefulSet).ShouldNot(BeNil())
	return s.statefulSet().Spec.Template
}

// becomes waits until the controller reports that state for the current spec, and returns the status that does.
func (s *session) becomes(state v1alpha1.State) status {
	GinkgoHelper()
	var object *v1alpha1.AmaltheaSession
	Eventually(func(g Gomega) {
		object = s.object()
		g.Expect(object).NotTo(BeNil())
		g.Expect(object.Status).To(beIn(state))
		g.Expect(object.Status.ObservedGeneration).To(Equal(object.Generation))
	}).Should(Succeed(), "the session %s", s.name)
	return object.Status
}

// replaces waits until the session runs in a pod other than that one, and returns the new pod.
func (s *session) replaces(old *corev1.Pod) *corev1.Pod {
	GinkgoHelper()
	Eventually(s.pod).Should(And(HaveField("UID", Not(Equal(old.UID))), HaveField("Status.Phase", corev1.PodRunning)))
	s.becomes(running)
	return s.pod()
}

// keeps checks that the session is still in that pod, and that nothing is about to replace it.
func (s *session) keeps(pod *corev1.Pod) {
	GinkgoHelper()
	var set *appsv1.StatefulSet
	Eventually(func() bool {
		set = s.statefulSet()
		return set.Status.ObservedGeneration == set.Generation
	}).Should(BeTrue())
	Expect(set.Spec.Replicas).To(HaveValue(BeEquivalentTo(1)))
	Expect(pod.Labels).To(HaveKeyWithValue(appsv1.StatefulSetRevisionLabel, set.Status.UpdateRevision), "the template changed")
	Expect(s.pod()).To(And(HaveField("UID", pod.UID), HaveField("DeletionTimestamp", BeNil())))
}

func (s *session) edit() draft {
	object := s.object()
	return draft{AmaltheaSession: object.DeepCopy(), stored: object}
}

// hibernate returns once the pod has gone.
func (s *session) hibernate() {
	GinkgoHelper()
	s.edit().hibernated().save()
	s.becomes(hibernated)
	Eventually(s.pod).Should(BeNil())
}

func (s *session) resume() {
	GinkgoHelper()
	s.edit().resumed().save()
	s.becomes(running)
}

// backdate moves one of the times in status into the past, so that a spec need not wait for a deadline.
func (s *session) backdate(field string, by time.Duration) time.Time {
	GinkgoHelper()
	at := ago(by)
	patch := `[{"op": "replace", "path": "/status/` + field + `", "value": "` + at.Format(time.RFC3339) + `"}]`
	Expect(cluster.Client.Status().Patch(ctx, s.object(), client.RawPatch(types.JSONPatchType, []byte(patch)))).
		To(Succeed(), "status.%s must be set", field)
	return at
}

func (s *session) delete(propagation metav1.DeletionPropagation) {
	GinkgoHelper()
	Expect(cluster.Client.Delete(ctx, s.object(), client.PropagationPolicy(propagation))).To(Succeed())
}

// events lists the events about the session.
func (s *session) events() []corev1.Event {
	GinkgoHelper()
	var events corev1.EventList
	Expect(cluster.Client.List(ctx, &events, client.InNamespace(namespace),
		client.MatchingFields{"involvedObject.uid": string(s.uid)})).To(Succeed())
	return events.Items
}
