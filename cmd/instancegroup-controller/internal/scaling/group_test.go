package scaling

import (
	"maps"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/kube"
)

func TestMaxPods(t *testing.T) {
	const custom, prefixes = v1alpha1.AnnotationCustomNetworking, v1alpha1.AnnotationPrefixAssignment
	for want, annotations := range map[int64]map[string]string{
		0:   {prefixes: "true"},
		20:  {custom: "true", v1alpha1.AnnotationHostPods: "many"},
		23:  {custom: "true", v1alpha1.AnnotationHostPods: "5"},
		110: {custom: "true", prefixes: "true"},
	} {
		d := newDecision(t, func(d *decision) { maps.Copy(d.subject.Group.Annotations, annotations) })
		NewWithT(t).Expect(d.maxPods()).To(Equal(want))
		d.config.BootstrapOptions = &v1alpha1.BootstrapOptions{MaxPods: 7}
		NewWithT(t).Expect(d.maxPods()).To(BeEquivalentTo(7))
	}
}

func TestOverridesStartWithThePrimaryTypeAndEndWithWhatStillRuns(t *testing.T) {
	d := newDecision(t, func(d *decision) {
		d.config.MixedInstancesPolicy = &v1alpha1.MixedInstancesPolicy{
			InstanceTypes: []v1alpha1.WeightedType{{Type: "m5.xlarge", Weight: 2}, {Type: "m5.large", Weight: 3}},
		}
		d.group.Instances = []cloud.Instance{{Type: "m4.large"}, {Type: "m5.xlarge"}}
	})
	NewWithT(t).Expect(d.shape(cloud.Source{}).Mixed.Types).To(Equal([]cloud.WeightedType{
		{Name: "m5.large", Weight: 1}, {Name: "m5.xlarge", Weight: 2}, {Name: "m4.large", Weight: 1},
	}))
}

func TestARecommendationOutlastsItsEventButNotAnEdit(t *testing.T) {
	priced := func(price string) func(*decision) { return func(d *decision) { d.config.SpotPrice = price } }
	advised := func(price string, at int64) func(*decision) {
		return func(d *decision) { d.recommendation = &kube.Recommendation{SpotPrice: price, Time: time.Unix(at, 0)} }
	}
	g, first := NewWithT(t), newDecision(t, onConfigurations, priced("0.1"), advised("0.2", 10))
	priceWith := func(edits ...func(*decision)) string {
		return newDecision(t, append([]func(*decision){onConfigurations, priced("0.1"), after(first)}, edits...)...).intent.SpotPrice
	}
	g.Expect(first.plan.Status.UsingSpotRecommendation).To(BeTrue())
	g.Expect(priceWith()).To(Equal("0.2"))
	g.Expect(priceWith(advised("0.3", 5))).To(Equal("0.2"))
	g.Expect(priceWith(advised("", 20))).To(BeEmpty())
	g.Expect(priceWith(priced("0.4"))).To(Equal("0.4"))
	g.Expect(priceWith(func(d *decision) {
		d.plan.Status.SpotRecommendation, d.launches.attached = nil, &cloud.Launch{SpotPrice: "0.7"}
	})).To(Equal("0.7"), "the predecessor's")
}

func TestANameThatSeveralShareResolvesOnlyToTheOneInUse(t *testing.T) {
	g := NewWithT(t)
	all := []cloud.Named{{ID: "sg-1", Name: "Nodes"}, {ID: "sg-2", Name: "nodes"}, {ID: "sg-3", Name: "Web"}}
	g.Expect(nameTable{}.pick("web", all)).To(Equal("sg-3"))
	g.Expect(nameTable{inUse: []string{"sg-2"}}.pick("nodes", all)).To(Equal("sg-2"))
	g.Expect(nameTable{}.pick("nodes", all)).Error().To(MatchError(ContainSubstring("sg-1, sg-2")))
	g.Expect(nameTable{}.pick("db", all)).Error().To(MatchError(ContainSubstring(`"db"`)))
}

func TestATemplateOfAnotherNameIsTakenOnlyAtTakeover(t *testing.T) {
	g, d := NewWithT(t), newDecision(t)
	group := d.subject.Group
	g.Expect(templateCandidates(d.owner, group, "theirs")).To(ContainElement("theirs"))
	group.Status.Launch.Inputs, group.Status.ActiveLaunchTemplateName = "recorded", "prod-b-db-20260102030405"
	g.Expect(templateCandidates(d.owner, group, "theirs")).To(ConsistOf(newTemplateName(d.owner, group)))
}
