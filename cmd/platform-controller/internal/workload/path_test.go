package workload

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func TestCleanPathShortens(t *testing.T) {
	deepest, longest := strings.Repeat("d/", maxDepth-1)+"f", strings.Repeat("n", maxNameBytes)
	for name, want := range map[string]string{
		"a.yaml":            "a.yaml",
		"./a//b/../c.yaml":  "a/c.yaml",
		"..a/b..":           "..a/b..",
		".gitignore":        ".gitignore",
		".github/x.git/a":   ".github/x.git/a",
		"with space/größe:": "with space/größe:",
		deepest:             deepest,
		longest:             longest,
	} {
		NewWithT(t).Expect(CleanPath(name)).To(Equal(want))
	}
}

func TestCleanPathRefuses(t *testing.T) {
	for cause, names := range map[string][]string{
		"names no file":       {"", ".", "a/.."},
		"leads outside":       {"/a", "..", "../a", "a/../../b"},
		"leads into .git":     {".git", "a/.git/config", ".GIT/x", "git~1/x", ".git. /x", ".git::$DATA/x", ".g\u200cit/x"},
		"a control character": {`a\b`, "a\nb", "a\x00", "\xff"},
		"limit of 32 levels":  {strings.Repeat("d/", maxDepth) + "f"},
		"limit of 255 bytes":  {strings.Repeat("n", maxNameBytes+1)},
		"limit of 512 bytes":  {strings.Repeat(strings.Repeat("n", 200)+"/", 3)},
	} {
		for _, name := range names {
			_, err := CleanPath(name)
			NewWithT(t).Expect(err).To(MatchError(ContainSubstring(cause)), "%q", name)
		}
	}
}
