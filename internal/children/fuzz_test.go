package children

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
)

func FuzzRecord(f *testing.F) {
	for _, seed := range []string{
		`{"pod":{"digest":"a","inputs":"b","rewritten":"c"}}`, "", "null", `{"a":null}`, `{"a":{},"b":1}`,
	} {
		f.Add(seed)
	}
	read := func(text string) record {
		child := &corev1.Secret{}
		child.SetAnnotations(map[string]string{Annotation: text})
		return recordOf(child)
	}
	f.Fuzz(func(t *testing.T, text string) {
		stored := read(text)
		NewWithT(t).Expect(read(stored.String())).To(Equal(stored))
	})
}
