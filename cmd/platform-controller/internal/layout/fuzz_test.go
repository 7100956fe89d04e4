package layout

import (
	"context"
	"io/fs"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
)

// onlyIndex is a store in which every file has one content.
type onlyIndex struct {
	store.Files
	content []byte
}

func (o onlyIndex) Read(context.Context, string) ([]byte, error) { return o.content, nil }

func FuzzIndexListsOnlyItsOwnFiles(f *testing.F) {
	for _, seed := range []string{
		"files: [base/a.yaml, b/c.yaml]", "files: [../a, /base/../../b, .kratix/x.yaml, base/inner/a, .git/x]", "files: [1, null]", "{",
	} {
		f.Add([]byte(seed))
	}
	site := Site{Location: v1alpha1.Location{Path: "base"}, Inner: []Inner{{Name: "inner", Path: "inner"}}}
	f.Fuzz(func(t *testing.T, content []byte) {
		g, placement := NewWithT(t), &v1alpha1.WorkPlacement{}
		listed, err := site.readIndex(t.Context(), onlyIndex{content: content}, placement)
		g.Expect(err).NotTo(HaveOccurred())
		for name := range listed {
			g.Expect(fs.ValidPath(name)).To(BeTrue(), name)
			g.Expect(name).NotTo(MatchRegexp(`^(\.kratix|\.git|inner)(/|$)`))
		}
		again, err := site.readIndex(t.Context(), onlyIndex{content: site.renderIndex("index", listed).Content}, placement)
		g.Expect(again.UnsortedList(), err).To(ConsistOf(listed.UnsortedList()))
	})
}
