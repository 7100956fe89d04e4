package yamldoc

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func TestTheWayATextIsSavedDoesNotMatter(t *testing.T) {
	const clean = "a: yes\nb: |\n  one\n  two\n"
	for name, text := range map[string]string{
		"clean":           clean,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"a BOM":           "\uFEFF---\n" + clean,
		"comments":        "# above\n" + clean + "# below\n",
		"empty documents": "---\n# nothing\n---\n" + clean + "---\n...\n",
		"a directive":     "%YAML 1.1\n---\n" + clean,
	} {
		t.Run(name, func(t *testing.T) {
			NewWithT(t).Expect(Parse(text)).To(HaveField("JSON", MatchJSON(`{"a": true, "b": "one\ntwo\n"}`)))
		})
	}
}

func TestRefusals(t *testing.T) {
	var laughs strings.Builder
	laughs.WriteString("a0: &a0 x\n")
	for i := range 12 {
		fmt.Fprintf(&laughs, "a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
	}
	for name, test := range map[string]struct{ text, cause string }{
		"two documents":   {"a: 1\n---\nb: 2\n", "a second document starts at line 2"},
		"bad syntax":      {"a: 1\nb: [\n", "line 2"},
		"nested aliases":  {laughs.String(), "over 4 MiB"},
		"a long alias":    {"- &a " + strings.Repeat("x", 1<<16) + strings.Repeat("\n- *a", 100), "over 4 MiB"},
		"an alias's loop": {"&a [*a]", "nested more than 32 deep"},
		"depth":           {strings.Repeat("[", 40) + strings.Repeat("]", 40), "nested more than 32 deep"},
	} {
		t.Run(name, func(t *testing.T) {
			NewWithT(t).Expect(Parse(test.text)).Error().To(MatchError(ContainSubstring(test.cause)))
		})
	}
}
