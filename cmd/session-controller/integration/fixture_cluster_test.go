package integration_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// secretContent is in every Secret that a spec makes, and must reach no log.
const secretContent = "correct-horse-battery-staple"

// find returns the object of that name in the spec's namespace, or nil.
func find[T any, P interface {
	*T
	client.Object
}](name string) P {
	GinkgoHelper()
	object := P(new(T))
	err := cluster.Client.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, object)
	if apierrors.IsNotFound(err) {
		return nil
	}
	return must(object, err)
}

func named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: namespace, Name: name}
}

func create(object client.Object, options ...client.CreateOption) {
	GinkgoHelper()
	Expect(cluster.Client.Create(ctx, object, options...)).To(Succeed())
}

func remove(object client.Object) {
	GinkgoHelper()
	Expect(cluster.Client.Delete(ctx, object)).To(Succeed())
}

// patch changes an object as a user or another controller would.
func patch[T client.Object](object T, change func(T)) {
	GinkgoHelper()
	before := client.MergeFrom(object.DeepCopyObject().(T))
	change(object)
	Expect(cluster.Client.Patch(ctx, object, before)).To(Succeed())
}

func patchStatus[T client.Object](object T, change func(T)) {
	GinkgoHelper()
	before := client.MergeFrom(object.DeepCopyObject().(T))
	change(object)
	Expect(cluster.Client.Status().Patch(ctx, object, before)).To(Succeed())
}

func createSecrets(names ...string) {
	GinkgoHelper()
	for _, name := range names {
		create(&corev1.Secret{ObjectMeta: named(name), StringData: map[string]string{"auth": secretContent}})
	}
}

// secretNames lists the Secrets in the spec's namespace.
func secretNames() []string {
	GinkgoHelper()
	var secrets corev1.SecretList
	Expect(cluster.Client.List(ctx, &secrets, client.InNamespace(namespace))).To(Succeed())
	var names []string
	for _, secret := range secrets.Items {
		names = append(names, secret.Name)
	}
	return names
}

// announce records an event about a pod or a StatefulSet, as the scheduler or the kubelet would.
func announce(about client.Object, reason, message string, at time.Time) {
	GinkgoHelper()
	apiVersion, kind := must(cluster.Client.GroupVersionKindFor(about)).ToAPIVersionAndKind()
	eventType := corev1.EventTypeWarning
	if reason == "Scheduled" || reason == "TriggeredScaleUp" {
		eventType = corev1.EventTypeNormal
	}
	create(&corev1.Event{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, GenerateName: about.GetName() + "-"},
		InvolvedObject: corev1.ObjectReference{
			APIVersion: apiVersion, Kind: kind, Namespace: namespace, Name: about.GetName(), UID: about.GetUID(),
		},
		Type: eventType, Reason: reason, Message: message, Count: 1,
		FirstTimestamp: metav1.NewTime(at), LastTimestamp: metav1.NewTime(at),
	})
}

// refusePods has a quota refuse every pod, until it is raised.
func refusePods() (raise func()) {
	GinkgoHelper()
	return exhaustQuota(corev1.ResourcePods, aBarePod())
}

// refuseIngresses has a quota refuse every Ingress, until it is raised.
func refuseIngresses() (raise func()) {
	GinkgoHelper()
	return exhaustQuota("count/ingresses.networking.k8s.io", &networkingv1.Ingress{
		ObjectMeta: named("trial"),
		Spec:       networkingv1.IngressSpec{Rules: []networkingv1.IngressRule{{Host: host}}},
	})
}

func exhaustQuota(counted corev1.ResourceName, trial client.Object) (raise func()) {
	GinkgoHelper()
	quota := &corev1.ResourceQuota{
		ObjectMeta: named("team"),
		Spec:       corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{counted: resource.MustParse("0")}},
	}
	create(quota)
	Eventually(tryToCreate(trial)).Should(MatchError(ContainSubstring("exceeded quota")))
	return func() {
		GinkgoHelper()
		patch(quota, func(quota *corev1.ResourceQuota) { quota.Spec.Hard[counted] = resource.MustParse("10") })
		Eventually(tryToCreate(trial)).Should(Succeed())
	}
}

// tryToCreate tells what admission makes of an object. Admission learns of a new rule only after a moment.
func tryToCreate(trial client.Object) func() error {
	return func() error {
		return cluster.Client.Create(ctx, trial.DeepCopyObject().(client.Object), client.DryRunAll)
	}
}

func aBarePod() *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: named("trial"),
		Spec:       corev1.PodSpec{Containers: []corev1.Container{aContainer("trial")}},
	}
}

func aContainer(name string) corev1.Container {
	return corev1.Container{Name: name, Image: "example.com/" + name + ":1"}
}
