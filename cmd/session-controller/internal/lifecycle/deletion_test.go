package lifecycle

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
)

func TestEveryKindOfReferenceAdopts(t *testing.T) {
	w := starting(t, `
session: {remoteSecretRef: {name: a, adopt: true}}
ingress: {host: h, tlsSecret: {name: b, adopt: true}}
authentication: {type: token, secretRef: {name: c, key: k, adopt: true}}
dataSources: [{secretRef: {name: d, adopt: true}}]
codeRepositories: [{configSecretRef: {name: e, adopt: true}, cloningConfigSecretRef: {name: f, adopt: true}}]
imagePullSecrets: [{name: g, adopt: true}, {name: shared}, {name: ../pods/x, adopt: true}, {name: "", adopt: true}]`)
	w.Expect(w.status().AdoptedSecrets).To(HaveExactElements("a", "b", "c", "d", "e", "f", "g"))

	w = starting(t, `authentication: {enabled: false, type: token, secretRef: {name: c, adopt: true}}`)
	w.Expect(w.status().AdoptedSecrets).To(BeEmpty())
}

func TestASecretStaysAdoptedUntilItIsReleased(t *testing.T) {
	w := starting(t, `imagePullSecrets: [{name: a, adopt: true}]`)
	w.Expect(w.edit(`imagePullSecrets: [{name: b, adopt: true}]`).pass().status().AdoptedSecrets).To(ConsistOf("a", "b"))
	w.Expect(w.edit(`imagePullSecrets: [{name: a, adopt: false}]`).pass().status().AdoptedSecrets).To(ConsistOf("b"))
}

func TestSecretsGoOnlyAfterThePod(t *testing.T) {
	w := running(t, `imagePullSecrets: [{name: a, adopt: true}]`)
	w.Session.Finalizers = []string{v1alpha1.SecretsFinalizer}
	podOf := func(session string) Remains {
		annotations := map[string]string{v1alpha1.AnnotationSessionUID: session}
		return Remains{Pods: []*corev1.Pod{{ObjectMeta: metav1.ObjectMeta{Annotations: annotations}}}}
	}

	stop := w.Deletion(Remains{})
	w.Expect(stop.Release).To(BeFalse())
	w.Children = stop.Stop.Keep
	w.Expect(w.statefulSet()).To(BeNil())
	w.Expect(w.Deletion(podOf("uid")).Release).To(BeFalse())
	w.Expect(w.Deletion(podOf("another"))).To(And(HaveField("Release", true), HaveField("Secrets", ConsistOf("a"))))
	w.Expect(w.Deletion(Remains{Orphaned: true})).To(And(HaveField("Release", true), HaveField("Secrets", BeEmpty())))
}
