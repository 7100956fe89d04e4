package schedule

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"pgregory.net/rapid"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

func TestMain(m *testing.M) {
	// A default only: -rapid.seed on the command line is parsed later.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

var someLabels = rapid.MapOfN(rapid.SampledFrom([]string{"env", "zone"}), rapid.SampledFrom([]string{"a", "b"}), 0, 2)

func drawDestinations(t *rapid.T) []v1alpha1.Destination {
	destinations := make([]v1alpha1.Destination, rapid.IntRange(0, 6).Draw(t, "destinations"))
	for i := range destinations {
		d := &destinations[i]
		d.Name, d.Labels, d.Spec.StrictMatchLabels = fmt.Sprint("d", i), someLabels.Draw(t, "labels"), rapid.Bool().Draw(t, "strict")
		if rapid.Bool().Draw(t, "ready") {
			d.Status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionReady, Status: metav1.ConditionTrue}}
		}
		if rapid.IntRange(0, 5).Draw(t, "deleted") == 5 {
			d.DeletionTimestamp = &metav1.Time{}
		}
	}
	return destinations
}

// drawWork also returns the labels that the Work's one group asks for.
func drawWork(t *rapid.T, resource string) (*v1alpha1.Work, map[string]string) {
	group, wanted := v1alpha1.WorkloadGroup{ID: "5058f"}, map[string]string{}
	for _, source := range []v1alpha1.SelectorSource{"resource-workflow", "promise-workflow", "promise"} {
		labels := someLabels.Draw(t, string(source))
		maps.Copy(wanted, labels)
		group.DestinationSelectors = append(group.DestinationSelectors,
			v1alpha1.SourcedSelector{Source: source, Selector: v1alpha1.Selector{MatchLabels: labels}})
	}
	group.DestinationSelectors = rapid.Permutation(group.DestinationSelectors).Draw(t, "order")
	return &v1alpha1.Work{Spec: v1alpha1.WorkSpec{ResourceName: resource, WorkloadGroups: []v1alpha1.WorkloadGroup{group}}}, wanted
}

// suitable applies the documented rules, without the code under test.
func suitable(destinations []v1alpha1.Destination, wanted map[string]string) (all, ready []string) {
	for _, d := range destinations {
		matches := d.DeletionTimestamp == nil && (len(wanted) > 0 || !d.Spec.StrictMatchLabels || len(d.Labels) == 0)
		for key, value := range wanted {
			matches = matches && d.Labels[key] == value
		}
		if matches {
			if all = append(all, d.Name); len(d.Status.Conditions) > 0 {
				ready = append(ready, d.Name)
			}
		}
	}
	return all, ready
}

func TestEligibilityAndStickiness(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := NewWithT(t)
		work, wanted := drawWork(t, rapid.SampledFrom([]string{"", "db"}).Draw(t, "resource"))
		spread := NewSpread(rand.NewPCG(1, 2))
		situation := Situation{Work: work}
		for range 4 {
			situation.Destinations = drawDestinations(t)
			open, _ := suitable(situation.Destinations, wanted)
			group := situation.Decide(spread.Chooser(types.NamespacedName{})).Groups[0]

			var kept, added []string
			var placements []v1alpha1.WorkPlacement
			for _, target := range group.Targets {
				g.Expect(target.Misplaced).To(Equal(!slices.Contains(open, target.Destination)))
				if target.Placement == nil {
					added = append(added, target.Destination)
				} else {
					kept = append(kept, target.Destination)
				}
				placements = append(placements, *Render(work, group, target))
			}
			g.Expect(kept).To(HaveLen(len(situation.Placements)), "nothing moves")
			g.Expect(open).To(ContainElements(added))
			if work.Spec.ResourceName == "" {
				g.Expect(slices.Concat(kept, added)).To(ContainElements(open))
			} else {
				g.Expect(placements).To(HaveLen(min(1, len(open)+len(kept))))
			}
			situation.Placements = placements
		}
	})
}

func TestEvenSpread(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := NewWithT(t)
		work, wanted := drawWork(t, "db")
		situation := Situation{Work: work, Destinations: drawDestinations(t)}
		open, ready := suitable(situation.Destinations, wanted)
		if len(ready) > 0 {
			open = ready
		}
		spread := NewSpread(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		counts, works := map[string]int{}, rapid.IntRange(1, 40).Draw(t, "works")
		for i := range works {
			name := types.NamespacedName{Name: fmt.Sprint(i)}
			targets := situation.Decide(spread.Chooser(name)).Groups[0].Targets
			g.Expect(situation.Decide(spread.Chooser(name)).Groups[0].Targets).To(Equal(targets), "a choice is repeated")
			for _, target := range targets {
				counts[target.Destination]++
				if rapid.Bool().Draw(t, "seen by the cache") {
					spread.Add(name, "5058f", target.Destination)
				}
			}
		}
		g.Expect(open).To(ContainElements(slices.Collect(maps.Keys(counts))))
		for _, name := range open {
			g.Expect(counts[name] - works/len(open)).To(BeElementOf(0, 1))
		}

		for i := range works {
			spread.Forget(types.NamespacedName{Name: fmt.Sprint(i)})
		}
		g.Expect(spread.load).To(BeEmpty())
	})
}
