package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/quintet-io/quintet/internal/fixture"
)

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
	lift := Limit(string(counted), 0)
	Eventually(tryToCreate(trial)).Should(MatchError(ContainSubstring("exceeded quota")))
	return func() {
		GinkgoHelper()
		lift()
		Eventually(tryToCreate(trial)).Should(Succeed())
	}
}

// restrictPods enforces the restricted Pod Security level, until it is relaxed.
func restrictPods() (relax func()) {
	GinkgoHelper()
	enforce := func(level string) {
		patch(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}, func(namespace *corev1.Namespace) {
			namespace.Labels = map[string]string{"pod-security.kubernetes.io/enforce": level}
		})
	}
	enforce("restricted")
	Eventually(tryToCreate(aBarePod())).Should(MatchError(ContainSubstring("violates PodSecurity")))
	return func() { enforce("baseline") }
}

// refuseToDelete has a policy refuse the deletion of anything of that object's resource, until it is allowed.
func refuseToDelete(resource string, trial client.Object) (allow func()) {
	GinkgoHelper()
	return Refuse("DELETE", resource, "true", func() error { return cluster.Client.Delete(ctx, trial, client.DryRunAll) })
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
