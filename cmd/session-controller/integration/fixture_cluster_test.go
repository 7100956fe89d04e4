package integration_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/quintet-io/quintet/internal/fixture"
)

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
	return Must(object, err)
}

func named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: namespace, Name: name}
}

func create(object client.Object) {
	GinkgoHelper()
	Expect(cluster.Client.Create(ctx, object)).To(Succeed())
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
		create(&corev1.Secret{ObjectMeta: named(name), StringData: map[string]string{"auth": SecretContent}})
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
	apiVersion, kind := Must(cluster.Client.GroupVersionKindFor(about)).ToAPIVersionAndKind()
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

func aContainer(name string) corev1.Container {
	return corev1.Container{Name: name, Image: "example.com/" + name + ":1"}
}
