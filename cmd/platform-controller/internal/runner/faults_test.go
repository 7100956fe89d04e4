package runner

import (
	"testing"

	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

func pod(t *testing.T, status string) *corev1.Pod {
	t.Helper()
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{
		UID: "pod", OwnerReferences: []metav1.OwnerReference{{UID: "job", Controller: new(true)}},
	}}
	NewWithT(t).Expect(yaml.UnmarshalStrict([]byte(status), &pod.Status)).To(Succeed())
	return pod
}

func step(fields string) string {
	return "initContainerStatuses: [{name: make, image: tool, " + fields + "}]"
}

func TestAFaultOutlivesItsPod(t *testing.T) {
	g, job := NewWithT(t), &batchv1.Job{ObjectMeta: metav1.ObjectMeta{UID: "job"}}
	var known faults
	failing, killed := pod(t, step(`state: {terminated: {exitCode: 3}}`)), pod(t, step(`state: {terminated: {exitCode: 143}}`))
	killed.DeletionTimestamp = new(metav1.Now())
	g.Expect([]bool{known.note(failing), known.note(failing), known.note(killed)}).To(Equal([]bool{true, false, false}))
	g.Expect(known.of(job)).To(HaveSuffix("code 3"))

	g.Expect(known.note(pod(t, step(`state: {terminated: {exitCode: 0}}`)))).To(BeTrue())
	g.Expect(known.of(job)).To(BeEmpty())
}
