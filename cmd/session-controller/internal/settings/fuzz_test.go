package settings

import (
	"regexp"
	"testing"

	. "github.com/onsi/gomega"
)

func FuzzResourceListReadsWhatItPrints(f *testing.F) {
	for _, seed := range []string{"", "cpu=20m,memory=16Mi", " cpu=0.5, cpu=1e3", "memory=-1", "gpu=1", "cpu"} {
		f.Add(seed)
	}
	// Kubernetes' own parser takes for ever over such an exponent.
	huge := regexp.MustCompile(`[eE][+-]?\d{3}`)
	f.Fuzz(func(t *testing.T, text string) {
		var first, second resourceList
		if huge.MatchString(text) || first.Set(text) != nil {
			return
		}
		g := NewWithT(t)
		g.Expect(second.Set(first.String())).To(Succeed())
		g.Expect(second).To(HaveLen(len(first)))
		for name, quantity := range first {
			g.Expect(quantity.Cmp(second[name])).To(BeZero())
		}
	})
}
