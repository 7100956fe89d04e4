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

func TestFaultOf(t *testing.T) {
	for _, c := range []struct{ status, fault string }{
		{step(`state: {waiting: {reason: PodInitializing}}`), ""},
		{step(`state: {terminated: {exitCode: 0}}, lastState: {terminated: {exitCode: 1}}`), ""},
		{
			step(`state: {terminated: {exitCode: 3, reason: Error, message: "no disk\n"}}`),
			`container "make" exited with code 3: no disk`,
		},
		{
			step(`state: {running: {}}, lastState: {terminated: {exitCode: 137, reason: OOMKilled}}`),
			`container "make" exited with code 137: OOMKilled`,
		},
		{step(`state: {waiting: {reason: ImagePullBackOff}}`), `container "make" cannot pull the image tool`},
		{
			step(`state: {waiting: {reason: CreateContainerConfigError, message: no Secret}}`),
			`container "make" cannot start: no Secret`,
		},
		{
			`conditions: [{type: PodScheduled, reason: Unschedulable, message: no node}]`,
			"its pod cannot be scheduled: no node",
		},
		{`{phase: Failed, message: evicted}`, "its pod has failed: evicted"},
	} {
		NewWithT(t).Expect(faultOf(pod(t, c.status))).To(Equal(c.fault), c.status)
	}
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
