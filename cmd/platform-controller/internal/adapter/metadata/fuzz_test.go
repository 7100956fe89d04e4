package metadata

import (
	"encoding/json"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func FuzzFilesAreReadWithoutBeingQuoted(f *testing.F) {
	for _, seed := range []string{
		"message: @\nconditions: [{type: Ready, status: 'True', lastTransitionTime: 2026-01-31 09:30:00Z}]", "a: .inf", "? [@]\n: 1",
		"- {directory: a, matchLabels: {a: @}, matchExpressions: [{key: a, operator: @}]}", "- directory: ../@", "a: !!int @",
		"suspend: true\nretryAfter: @", "a: *@", "&a [*a]", "<<: {a: 1}\n@: 1\n@: 2", "a: 1\n---\n@",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		directory := newFixture(t)
		for _, name := range []string{StatusFile, SelectorsFile, ControlFile} {
			meaning, err := directory.with(name, strings.ReplaceAll(text, "@", secret)).decode(name)
			if err != nil {
				directory.Expect(err.Error()).To(And(ContainSubstring(name), Not(ContainSubstring(secret))))
			} else if status, isStatus := meaning.(Status); isStatus {
				directory.Expect(json.Marshal(status.AppliedTo(nil))).Error().NotTo(HaveOccurred())
			}
		}
		directory.Expect(directory.log.String()).NotTo(ContainSubstring(secret))
	})
}
