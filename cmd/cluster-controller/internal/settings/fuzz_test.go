package settings

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func FuzzFirstContainer(f *testing.F) {
	for _, seed := range []string{"- {name: a, image: b}\n", "---\n[]\n---\n- name: a\n  image: b\n", "- name: a\n", "- null", "{"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, manifest string) {
		container, err := firstContainer(strings.NewReader(manifest))
		if err != nil {
			return
		}
		g := NewWithT(t)
		g.Expect([]string{container.Name, container.Image}).NotTo(ContainElement(""))
		g.Expect(firstContainer(strings.NewReader("# Nothing\n---\n" + manifest))).To(Equal(container))
	})
}
