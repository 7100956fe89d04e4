package git_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
)

// predict is what an update does to a plain map of files, and its outcome.
func predict(before, write files, remove string) (files, types.GomegaMatcher) {
	after := maps.Clone(before)
	maps.Copy(after, write)
	delete(after, remove)
	for file := range after {
		for other := range after {
			if strings.HasPrefix(other, file+"/") {
				return before, failed("cannot be written")
			}
		}
	}
	return after, changed(!maps.Equal(before, after))
}

var _ = It("A Git store holds what a plain map would, after any batches of updates", func() {
	random := rand.New(rand.NewPCG(1, 2))
	somePath := func() string {
		names := make([]string, 1+random.IntN(3))
		for i := range names {
			names[i] = []string{"a", "a.b", "a0"}[random.IntN(3)]
		}
		return strings.Join(names, "/")
	}
	b, _ := overHTTPS()
	backends := []store.Backend{b.connect(), b.connect()}
	model := files{}
	for range 15 {
		var updates []store.Update
		var expected []types.GomegaMatcher
		for i := range 12 {
			write, remove := files{}, somePath()
			for range random.IntN(3) {
				write[somePath()] = fmt.Sprint(random.IntN(2))
			}
			var outcome types.GomegaMatcher
			model, outcome = predict(model, write, remove)
			updates, expected = append(updates, put(fmt.Sprint(i), write, remove)), append(expected, outcome)
		}
		Expect(apply(backends[random.IntN(2)], updates...)).To(HaveExactElements(expected))
		Expect(b.files()).To(Equal(model))
	}
})
