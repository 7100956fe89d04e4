package release

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func FuzzBodyIsReadWithoutBeingQuoted(f *testing.F) {
	const head = "apiVersion: platform.kratix.io/v1alpha1\nkind: Promise\n"
	for _, seed := range []string{
		head + "metadata: {name: a}", "---\n" + head + "metadata: {name: a, creationTimestamp: @}", head + "spec: @", head + "a: *@",
		`{"apiVersion":"platform.kratix.io/v1alpha1","kind":"Promise","metadata":{"name":"a"}}`, "&a [*a]", "\xff\xfe@", "<html>@",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		g := NewWithT(t)
		if promise, err := decode([]byte(strings.ReplaceAll(body, "@", "hunter2"))); err != nil {
			g.Expect(err.Error()).NotTo(ContainSubstring("hunter2"))
		} else {
			g.Expect(promise.Kind).To(Equal("Promise"))
			g.Expect(promise.Name).NotTo(BeEmpty())
		}
	})
}
