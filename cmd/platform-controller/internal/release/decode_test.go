package release

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"
)

const manifest = `apiVersion: platform.kratix.io/v1alpha1
kind: Promise
metadata:
  name: cache
  labels: {kratix.io/promise-version: v1}
spec:
  dependencies:
    - data:
        script: |
          one
          ---
          two
`

func TestAManifestMeansTheSameHoweverItIsSaved(t *testing.T) {
	clean, err := decode([]byte(manifest))
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	NewWithT(t).Expect(clean.Spec.Dependencies[0].Raw).To(MatchJSON(`{"data": {"script": "one\n---\ntwo\n"}}`))
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(manifest)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())

	for name, text := range map[string]string{
		"CRLF":            strings.ReplaceAll("---\n"+manifest+"---\n", "\n", "\r\n"),
		"a BOM":           "\uFEFF---\n" + manifest,
		"UTF-16":          wide,
		"empty documents": "# A licence\n---\n--- # The Promise\n" + manifest + "---\n# The end\n---\n",
		"an end marker":   manifest + "...\n",
		"a directive":     "%YAML 1.1\n---\n" + manifest,
		"an alias":        "unused: &name cache\n" + strings.Replace(manifest, "cache", "*name", 1),
		"JSON with a BOM": "\uFEFF{\r\n\t" + `"apiVersion": "platform.kratix.io\/v1alpha1", "kind": "Promise",
			"metadata": {"name": "cache", "labels": {"kratix.io/promise-version": "v1"}},
			"spec": {"dependencies": [{"data":{"script":"one\n---\ntwo\n"}}]}}`,
	} {
		t.Run(name, func(t *testing.T) { NewWithT(t).Expect(decode([]byte(text))).To(Equal(clean)) })
	}
}

func TestABadBodyIsExplainedButNotQuoted(t *testing.T) {
	with := func(old, replacement string) string { return strings.Replace(manifest, old, replacement, 1) }
	for name, test := range map[string]struct{ body, cause string }{
		"nothing":          {"", "it is empty"},
		"only comments":    {"# hunter2\n---\n", "it is empty"},
		"two documents":    {manifest + "---\nhunter2: 1\n", "more than one document"},
		"a web page":       {"<html>hunter2</html>", "not of kind Promise"},
		"another kind":     {with("Promise", "hunter2"), "not of kind Promise"},
		"another group":    {with("platform.kratix.io", "hunter2"), "not of kind Promise"},
		"bad syntax":       {"a: 1\nb: hunter2: 2\n", "near line 2"},
		"an unknown alias": {"a: *hunter2\n", "not valid YAML"},
		"a list as a key":  {"[hunter2]: 1\n", "no equivalent in JSON"},
		"no name":          {with("name: cache", "generateName: hunter2"), "no metadata.name"},
		"a bare number":    {with("version: v1", "version: 1.10"), "metadata.labels has a value of the wrong type"},
		"a bad time":       {with("name: cache", "creationTimestamp: hunter2"), "timestamps"},
		"deep nesting":     {strings.Repeat("[", 100_000), "not valid YAML"},
		"endless values":   {"[" + strings.Repeat("a,", maxMarks) + "]", "too many values"},
		"a repeated alias": {"a: &a " + strings.Repeat("x", 1<<16) + "\nb: [" + strings.Repeat("*a,", 1000) + "]", "4 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			NewWithT(t).Expect(decode([]byte(test.body))).Error().
				To(MatchError(And(ContainSubstring(test.cause), Not(ContainSubstring("hunter2")))))
		})
	}
}
