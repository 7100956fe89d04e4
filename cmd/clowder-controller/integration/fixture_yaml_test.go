package integration_test

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	"sigs.k8s.io/yaml"
)

// tree is decoded YAML.
type tree = map[string]any

// secretContent is in every Secret that a spec makes, and must reach no log.
const secretContent = "correct-horse-battery-staple"

// expand fills in a spec's YAML, which may be indented with tabs.
func expand(text string) string {
	return strings.NewReplacer("\t", "  ", "$NS", namespace, "$SECRET", secretContent).Replace(text)
}

// parse decodes layers of YAML, each of which overrides those before it.
func parse(layers ...string) tree {
	GinkgoHelper()
	result := tree{}
	for _, layer := range layers {
		var parsed tree
		Expect(yaml.UnmarshalStrict([]byte(expand(layer)), &parsed)).To(Succeed(), layer)
		overlay(result, parsed)
	}
	return result
}

func overlay(base, layer tree) {
	for key, value := range layer {
		below, belowIsTree := base[key].(tree)
		if above, isTree := value.(tree); isTree && belowIsTree {
			overlay(below, above)
		} else {
			base[key] = value
		}
	}
}

// have matches a tree that holds at least those fields. A list must have just those items, and null means absent.
func have(fields string) types.GomegaMatcher {
	GinkgoHelper()
	expected := parse(fields)
	return WithTransform(func(actual tree) ([]byte, error) {
		return yaml.Marshal(narrow(actual, expected))
	}, MatchYAML(must(yaml.Marshal(expected))))
}

// narrow drops the fields of a value that a pattern does not mention.
func narrow(value, pattern any) any {
	switch pattern := pattern.(type) {
	case tree:
		if fields, isTree := value.(tree); isTree && len(pattern) > 0 {
			narrowed := tree{}
			for key := range pattern {
				narrowed[key] = narrow(fields[key], pattern[key])
			}
			return narrowed
		}
	case []any:
		if items, isList := value.([]any); isList {
			narrowed := slices.Clone(items)
			for i := range min(len(items), len(pattern)) {
				narrowed[i] = narrow(items[i], pattern[i])
			}
			return narrowed
		}
	}
	return value
}

func mention(words ...string) types.GomegaMatcher {
	matchers := []types.GomegaMatcher{Not(BeEmpty())}
	for _, word := range words {
		matchers = append(matchers, ContainSubstring(expand(word)))
	}
	return And(matchers...)
}

// inPodTemplate puts fields where a Deployment or a Job has its pods' template.
func inPodTemplate(fields string) string {
	return "spec: {template: {" + fields + "}}"
}

func sha256Of(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}
