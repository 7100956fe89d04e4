package defaults

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

const prefix = "spec.eks.configuration."

var ruleKeys = map[rule]string{
	replace: "shared: {replace: [%s]}", merge: "shared: {merge: [%s]}",
	mergeOverride: "shared: {mergeOverride: [%s]}", restricted: "restricted: [%s]",
}

func configMap(boundaries, defaults, conditionals string) *corev1.ConfigMap {
	return &corev1.ConfigMap{Data: map[string]string{"boundaries": boundaries, "defaults": defaults, "conditionals": conditionals}}
}

// setting returns a partial group with one field of the configuration, which is null if the value is empty.
func setting(field, value string) string {
	return fmt.Sprintf("{spec: {provisioner: eks, eks: {configuration: {%s: %s }}}}", field, value)
}

func groupOf(g Gomega, text string) *v1alpha1.InstanceGroup {
	group := &v1alpha1.InstanceGroup{}
	g.Expect(yaml.UnmarshalStrict([]byte(text), group)).To(Succeed())
	group.Annotations = map[string]string{"tier": "gold"}
	return group
}

func apply(g Gomega, config *corev1.ConfigMap, group *v1alpha1.InstanceGroup) *v1alpha1.InstanceGroup {
	platform, err := Parse(config)
	g.Expect(err).NotTo(HaveOccurred())
	before := group.DeepCopy()
	applied, err := platform.Apply(group)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(group).To(Equal(before), "the group itself never changes")
	g.Expect(platform.Apply(group)).To(Equal(applied), "the platform never changes")
	return applied
}

func TestBoundaries(t *testing.T) {
	const (
		theirTags, ourTags = "[{key: a, value: d}, {key: b, value: d}]", "[{key: c}, {key: A, value: o}]"
		theirMap, ourMap   = "{a: d, b: d}", "{a: o, c: o}"
	)
	for name, test := range map[string]struct {
		rule                        rule
		field, byDefault, own, want string
		matches                     []string
	}{
		"replace, unset":         {replace, "image", "d", `""`, "d", nil},
		"replace, set":           {replace, "labels", theirMap, ourMap, ourMap, nil},
		"replace, an empty list": {replace, "subnets", "[d]", "[]", "[d]", nil},
		"restricted":             {restricted, "labels", theirMap, ourMap, theirMap, nil},
		"restricted, no default": {restricted, "keyPairName", "", "o", "", nil},
		"merge a scalar":         {merge, "image", "d", "o", "o", nil},
		"merge a map":            {merge, "labels", theirMap, ourMap, "{a: d, b: d, c: o}", nil},
		"override a map":         {mergeOverride, "labels", theirMap, ourMap, "{a: o, b: d, c: o}", nil},
		"merge tags":             {merge, "tags", theirTags, ourTags, "[{key: a, value: d}, {key: b, value: d}, {key: c}]", nil},
		"override tags in place": {
			mergeOverride, "tags", theirTags, ourTags, "[{key: A, value: o}, {key: b, value: d}, {key: c}]", nil,
		},
		"an entry is whole": {mergeOverride, "volumes", "[{name: a, iops: 100}]", "[{name: a}]", "[{name: a}]", nil},
		"nameless scripts":  {merge, "userData", "[{data: d}]", "[{data: o}]", "[{data: d}, {data: o}]", nil},
		"a union":           {merge, "subnets", "[a, b]", "[c, a]", "[a, b, c]", nil},
		"a union of taints": {merge, "taints", "[{key: a, effect: x}]", "[{key: a, effect: x}]", "[{key: a, effect: x}]", nil},

		"a later match wins":             {restricted, "image", "d", "o", "m2", []string{"m1", "m2", ""}},
		"a match replaces a list":        {replace, "subnets", "[d]", "", "[m]", []string{"[m]"}},
		"a match's entries come first":   {merge, "subnets", "[d]", "[o]", "[m2, m1, d, o]", []string{"[m1]", "[m2]"}},
		"a match wins a key":             {mergeOverride, "labels", theirMap, ourMap, "{a: o, b: m, c: o}", []string{"{a: m, b: m}"}},
		"a merged scalar stays":          {merge, "image", "d", "", "d", []string{"m"}},
		"a merged scalar has no default": {merge, "image", "", "", "m2", []string{"m1", "m2"}},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			var conditionals strings.Builder
			for _, value := range test.matches {
				fmt.Fprintf(&conditionals, "- {annotationSelector: 'tier in (gold)', defaults: %s}\n", setting(test.field, value))
				fmt.Fprintf(&conditionals, "- {annotationSelector: '!tier', defaults: %s}\n", setting(test.field, test.own))
			}
			boundaries := fmt.Sprintf(ruleKeys[test.rule], prefix+test.field)
			config := configMap(boundaries, setting(test.field, test.byDefault), conditionals.String())
			g.Expect(apply(g, config, groupOf(g, setting(test.field, test.own)))).
				To(BeComparableTo(groupOf(g, setting(test.field, test.want))))
		})
	}
}

func TestWhereDefaultsReach(t *testing.T) {
	const defaults = "spec: {eks: {maxSize: 5, configuration: {image: d, labels: {example.com/a: d}}}}"
	for name, test := range map[string]struct{ boundaries, own, want string }{
		"no boundary":     {"", setting("image", ""), setting("image", "")},
		"a missing block": {"restricted: [" + prefix + "image]", "spec: {provisioner: eks}", setting("image", "d")},
		"another provisioner": {
			"restricted: [" + prefix + "image]", "spec: {provisioner: eks-fargate}", "spec: {provisioner: eks-fargate}",
		},
		"one key of a map": {
			"restricted: [" + prefix + "labels.example.com/a]",
			setting("labels", "{example.com/a: o, b: o}"), setting("labels", "{example.com/a: d, b: o}"),
		},
		"restricted comes last": {
			"{restricted: [" + prefix + "image], shared: {replace: [spec.eks]}}", setting("image", "o"), setting("image", "d"),
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			g.Expect(apply(g, configMap(test.boundaries, defaults, ""), groupOf(g, test.own))).To(BeComparableTo(groupOf(g, test.want)))
		})
	}
}

func TestAnErrorNamesTheKeyAndTheCause(t *testing.T) {
	for _, test := range []struct{ key, text, cause string }{
		{"defaults", "spec: [", "line 1"},
		{"defaults", "eks: {}", "starts at spec"},
		{"defaults", "spec: 3", "starts at spec"},
		{"defaults", setting("subnets", "one"), prefix + "subnets has the wrong type"},
		{"defaults", setting("labels", "{a: 1}"), prefix + "labels.a has the wrong type"},
		{"boundaries", "restricted: [spec.eks.tags]", `"spec.eks.tags" is not the path`},
		{"boundaries", "restricted: [" + prefix + "tags.key]", "is not the path"},
		{"boundaries", "restricted: spec.eks", "a list is needed at restricted"},
		{"boundaries", "shared: {override: []}", `unknown field "shared.override"`},
		{"boundaries", "restricted: [" + strings.Repeat("spec,", maxEntries+1) + "]", "the limit is 256"},
		{"conditionals", "{}", "a list is needed"},
		{"conditionals", "[{}, {annotationSelector: 'a in b'}]", "entry 2: annotationSelector"},
		{"conditionals", "[{selector: a}]", `unknown field "selector"`},
		{"conditionals", "[{defaults: {spec: {eks: {minSize: x}}}}]", "spec.eks.minSize has the wrong type"},
	} {
		t.Run(test.cause, func(t *testing.T) {
			NewWithT(t).Expect(Parse(&corev1.ConfigMap{Data: map[string]string{test.key: test.text}})).Error().
				To(MatchError(And(HavePrefix("the key "+test.key), ContainSubstring(test.cause))))
		})
	}
}

func TestDigest(t *testing.T) {
	g, renamed := NewWithT(t), configMap("a", "b", "")
	renamed.ResourceVersion = "2"
	g.Expect(Digest(nil)).To(BeEmpty())
	g.Expect(Digest(configMap("a", "b", ""))).To(And(Equal(Digest(renamed)), Not(Equal(Digest(configMap("ab", "", ""))))))
}

func TestMergedTagsAreTheUnionOfBoth(t *testing.T) {
	pairs := rapid.MapOfN(rapid.StringMatching("[a-e]"), rapid.StringMatching("[a-z]"), 0, 5)
	asTags := func(pairs map[string]string) string {
		var entries []string
		for key, value := range pairs {
			entries = append(entries, fmt.Sprintf("{key: %q, value: %q}", key, value))
		}
		return setting("tags", "["+strings.Join(entries, ",")+"]")
	}
	rapid.Check(t, func(t *rapid.T) {
		g, loser, winner := NewWithT(t), pairs.Draw(t, "loser"), pairs.Draw(t, "winner")
		kind, byDefault, own := merge, winner, loser
		if rapid.Bool().Draw(t, "override") {
			kind, byDefault, own = mergeOverride, loser, winner
		}
		config := configMap(fmt.Sprintf(ruleKeys[kind], prefix+"tags"), asTags(byDefault), "")
		applied := apply(g, config, groupOf(g, asTags(own)))

		maps.Copy(loser, winner)
		g.Expect(applied.Spec.EKS.Configuration.Tags).To(ConsistOf(groupOf(g, asTags(loser)).Spec.EKS.Configuration.Tags))
		g.Expect(apply(g, config, applied)).To(Equal(applied))
	})
}

// FuzzParse checks that a ConfigMap which parses can be applied.
func FuzzParse(f *testing.F) {
	f.Add("restricted: [spec.strategy]\nshared: {merge: [spec.eks, "+prefix+"tags]}", setting("tags", "[{key: a}]"), "")
	f.Add("shared: {mergeOverride: ["+prefix+"labels]}", "spec: &a {}", "- defaults: "+setting("labels", "{a: b}"))
	f.Fuzz(func(t *testing.T, boundaries, defaults, conditionals string) {
		g, config := NewWithT(t), configMap(boundaries, defaults, conditionals)
		if _, err := Parse(config); err != nil {
			g.Expect(err.Error()).To(HavePrefix("the key "))
			return
		}
		apply(g, config, groupOf(g, setting("tags", "[{key: a, value: b}], labels: {a: c}")))
	})
}
