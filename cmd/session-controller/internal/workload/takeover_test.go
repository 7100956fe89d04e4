package workload

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
)

func TestAnEditIsToldFromAWebhook(t *testing.T) {
	g := NewWithT(t)
	live := withSpec(t, richSpec).podSpec(nil)
	container := &live.Containers[0]
	container.Image = "mirror.example/library/lab:latest@sha256:0123"
	container.Env = append(container.Env, corev1.EnvVar{Name: "HTTP_PROXY", Value: "injected"})

	for edit, edited := range map[string]bool{
		`{}`:                                    false,
		`{resources: {requests: {cpu: "0.5"}}}`: false,
		`{image: "lab:2"}`:                      true,
		`{command: [other]}`:                    true,
		`{env: [{name: X, value: "2"}]}`:        true,
		`{resources: {limits: {memory: 1Gi}}}`:  true,
		`{port: 9000}`:                          true,
	} {
		g.Expect(withSpec(t, richSpec, "session: "+edit).EditedSince(&live)).To(Equal(edited), edit)
	}
	g.Expect(withSpec(t, richSpec, `authentication: {secretRef: {name: other}}`).EditedSince(&live)).To(BeTrue())
}
