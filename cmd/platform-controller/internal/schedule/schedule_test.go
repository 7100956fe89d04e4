package schedule

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	NewWithT(t).Expect(yaml.UnmarshalStrict([]byte(text), &value)).To(Succeed())
	return value
}

func first(_ string, candidates []string) string { return candidates[0] }

func TestMerge(t *testing.T) {
	const notEU = `matchExpressions: [{key: zone, operator: NotIn, values: [eu]}]`
	for name, c := range map[string]struct{ selectors, want string }{
		"sources add up": {
			`[{source: promise, matchLabels: {env: dev}}, {source: resource-workflow, matchLabels: {zone: eu}}]`,
			"env in (dev),zone in (eu)",
		},
		"the Promise beats its workflow, in any order": {
			`[{source: promise-workflow, matchLabels: {zone: us}}, {source: promise, matchLabels: {zone: eu}}]`, "zone in (eu)",
		},
		"that beats a request's": {
			`[{source: resource-workflow, matchLabels: {zone: us}}, {source: promise-workflow, matchLabels: {zone: eu}}]`, "zone in (eu)",
		},
		"the earliest label of one source wins": {
			`[{source: promise, matchLabels: {zone: eu}}, {source: promise, matchLabels: {zone: us}}]`, "zone in (eu)",
		},
		"a label hides a weaker expression": {
			`[{source: promise, matchLabels: {zone: eu}}, {source: resource-workflow, ` + notEU + `}]`, "zone in (eu)",
		},
		"an expression hides a weaker label": {
			`[{source: promise, ` + notEU + `}, {source: resource-workflow, matchLabels: {zone: eu}}]`, "zone notin (eu)",
		},
		"one source's expressions all hold": {
			`[{` + notEU + `}, {matchExpressions: [{key: zone, operator: Exists}]}]`, "zone notin (eu),zone",
		},
	} {
		t.Run(name, func(t *testing.T) {
			selector, err := merge(decode[[]v1alpha1.SourcedSelector](t, c.selectors))
			NewWithT(t).Expect(selector.String(), err).To(Equal(c.want))
		})
	}
}

func TestBadGroups(t *testing.T) {
	for groups, want := range map[string]string{
		`[{id: abc}]`:                  "five",
		`[{id: ../../x}]`:              "five",
		`[{id: abcde1}, {id: abcde2}]`: "earlier group",
		`[{id: abcde, destinationSelectors: [{matchExpressions: [{key: zone, operator: Near}]}]}]`: `"Near" is not a valid`,
	} {
		work := &v1alpha1.Work{Spec: v1alpha1.WorkSpec{WorkloadGroups: decode[[]v1alpha1.WorkloadGroup](t, groups)}}
		plan := Situation{Work: work, Destinations: make([]v1alpha1.Destination, 1)}.Decide(first)
		last := plan.Groups[len(plan.Groups)-1]
		NewWithT(t).Expect(last.Err).To(MatchError(ContainSubstring(want)), groups)
		NewWithT(t).Expect(last.Targets).To(BeEmpty())
	}
}

func TestAGroupKeepsItsPlacementIfOnlyTheEndOfItsIDChanges(t *testing.T) {
	plan := Situation{
		Work:       decode[*v1alpha1.Work](t, `spec: {workloadGroups: [{id: group-2}]}`),
		Placements: decode[[]v1alpha1.WorkPlacement](t, `[{spec: {id: group-1}}]`),
	}.Decide(first)
	NewWithT(t).Expect(plan.Obsolete).To(BeEmpty())
	NewWithT(t).Expect(plan.Groups[0].Targets).To(ConsistOf(HaveField("Placement.Spec.ID", "group-1")))
}

func TestAlters(t *testing.T) {
	g := NewWithT(t)
	work := decode[*v1alpha1.Work](t, `spec: {workloadGroups: [{destinationSelectors: [{matchLabels: {zone: eu}}]}]}`)
	labelled := func(labels string) *v1alpha1.Destination {
		return decode[*v1alpha1.Destination](t, `metadata: {labels: {`+labels+`}}`)
	}
	g.Expect(Alters(work, nil, labelled("zone: eu"))).To(BeTrue())
	g.Expect(Alters(work, labelled("zone: eu"), labelled("zone: us"))).To(BeTrue())
	g.Expect(Alters(work, labelled("zone: eu"), labelled(`zone: eu, kratix.io/dry-run: "true"`))).To(BeTrue())
	g.Expect(Alters(work, labelled("zone: eu"), labelled("zone: eu, env: dev"))).To(BeFalse())
	g.Expect(Alters(work, labelled("zone: us"), nil)).To(BeFalse())
}

func TestRenderFitsAnyName(t *testing.T) {
	g := NewWithT(t)
	group := Group{WorkloadGroup: &v1alpha1.WorkloadGroup{ID: "abcde and more"}}
	for length := 50; length <= 251; length++ {
		long := strings.Repeat("a", length/2) + "." + strings.Repeat("b", length-length/2)
		placement := Render(&v1alpha1.Work{ObjectMeta: metav1.ObjectMeta{Name: long}}, group, Target{Destination: long})
		g.Expect(validation.IsDNS1123Subdomain(placement.Name)).To(BeEmpty())
		for _, value := range placement.Labels {
			g.Expect(validation.IsValidLabelValue(value)).To(BeEmpty())
		}
	}
}
