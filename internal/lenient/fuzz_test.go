package lenient

import (
	"encoding/json"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
)

func FuzzBadValueCostsOnlyItself(f *testing.F) {
	for _, seed := range []string{
		`"1Gi"`, `" 1e-999999999"`, `"1e1.5"`, `null`, `[{}]`, `{"port":1e30}`, `99999999999`, `"\ud800"`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		if !json.Valid([]byte(value)) {
			return
		}
		pod, unreadable, err := Decode[corev1.Pod]([]byte(`{"metadata":{"name":"kept"},"spec":{"hostname":"kept",` +
			`"priority":` + value + `,"overhead":{"cpu":` + value + `},"containers":[{"name":"kept","ports":` + value + `}]}}`))
		g := NewWithT(t)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect([]string{pod.Name, pod.Spec.Hostname, pod.Spec.Containers[0].Name}).To(HaveEach("kept"))
		if value[0] == '"' {
			g.Expect(unreadable).To(ContainElement("spec.priority"))
		}
	})
}
