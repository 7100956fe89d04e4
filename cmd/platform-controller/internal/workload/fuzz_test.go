package workload

import (
	"io/fs"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func FuzzCleanPathStaysInside(f *testing.F) {
	for _, seed := range []string{"a/b.yaml", "./a//b/", "a/../../b", "/a", "a/.GIT/config", ".g\u200cit", `a\b`, "\xff", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		cleaned, err := CleanPath(name)
		if err != nil {
			return
		}
		g := NewWithT(t)
		g.Expect(fs.ValidPath(cleaned)).To(BeTrue())
		g.Expect(strings.Split(strings.ToLower(cleaned), "/")).NotTo(ContainElement(BeElementOf(".", ".git")))
		g.Expect(CleanPath(cleaned)).To(Equal(cleaned))
	})
}

func FuzzUnpackKeepsToItsRoom(f *testing.F) {
	for _, seed := range []string{"", "a: b\n", Pack([]byte("a: b\n")), Pack(make([]byte, 1<<16)), "H4sI"} {
		f.Add(seed, uint16(5))
	}
	f.Fuzz(func(t *testing.T, text string, room uint16) {
		g := NewWithT(t)
		content, _ := Unpack(text, int(room))
		g.Expect(len(content)).To(BeNumerically("<=", room))
		if content, err := Unpack(Pack([]byte(text)), int(room)); len(text) > int(room) {
			g.Expect(err).To(MatchError(ErrTooLarge))
		} else {
			g.Expect(string(content), err).To(Equal(text))
		}
	})
}
