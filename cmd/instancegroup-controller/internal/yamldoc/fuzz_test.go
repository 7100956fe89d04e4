package yamldoc

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func FuzzMeaningSurvivesAnEditor(f *testing.F) {
	for _, seed := range []string{
		"", "a: 1\nb: [yes, 010]\n", "---\n---\n- &a x\n- *a\n---\n", "a: |\n  b\n", "&a [*a]", "a\n---\nb",
	} {
		f.Add(seed, "A comment")
	}
	f.Add("a: 1\nb: 2\n", "Pasted\u2028")
	f.Fuzz(func(t *testing.T, text, comment string) {
		plain, err := Parse(text)
		if err != nil || strings.ContainsAny(text, "\r\uFEFF") {
			return
		}
		if alone, err := Parse("# " + comment); err != nil || alone.Node != nil || strings.ContainsAny(comment, "\r\n") {
			return
		}
		saved, err := Parse("\uFEFF" + strings.ReplaceAll("# "+comment+"\n"+text, "\n", "\r\n"))
		NewWithT(t).Expect(string(saved.JSON), err).To(Equal(string(plain.JSON)))
	})
}
