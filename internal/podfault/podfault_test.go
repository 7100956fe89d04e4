package podfault

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"
)

func step(fields string) string {
	return "initContainerStatuses: [{name: make, image: tool, " + fields + "}]"
}

func TestOf(t *testing.T) {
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
		{step(`ready: true, state: {running: {}}, lastState: {terminated: {exitCode: 1}}`), ""},
	} {
		var pod corev1.Pod
		NewWithT(t).Expect(yaml.UnmarshalStrict([]byte(c.status), &pod.Status)).To(Succeed())
		NewWithT(t).Expect(Of(&pod).Text).To(Equal(c.fault), c.status)
	}
}
