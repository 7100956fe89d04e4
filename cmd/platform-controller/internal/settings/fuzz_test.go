package settings

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func FuzzEmptyDocumentsChangeNothing(f *testing.F) {
	for _, seed := range []string{"", "numberOfJobsToKeep: 1\n---\nlogging: {level: debug}", "workflows: []", "telemetry: {}", "{"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if plain, err := parse(text + "\n"); err == nil && !strings.HasPrefix(text, "---") {
			NewWithT(t).Expect(parse("# Nothing\n---\n" + text + "\n---\n")).To(Equal(plain))
		}
	})
}
