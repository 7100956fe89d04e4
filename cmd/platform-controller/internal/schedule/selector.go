// Package schedule decides which Destinations the groups of a Work go to.
package schedule

import (
	"cmp"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

// precedence lists the sources from the weakest. One that is not listed is weaker still.
var precedence = []v1alpha1.SelectorSource{
	v1alpha1.SourceResourceWorkflow, v1alpha1.SourcePromiseWorkflow, v1alpha1.SourcePromise,
}

// merge joins a group's selectors. A stronger source's key hides what weaker ones require of that key. Within a source
// the earliest label wins, and every expression holds.
func merge(selectors []v1alpha1.SourcedSelector) (labels.Selector, error) {
	rank := func(selector v1alpha1.SourcedSelector) int { return slices.Index(precedence, selector.Source) }
	selectors = slices.SortedStableFunc(slices.Values(selectors), func(a, b v1alpha1.SourcedSelector) int {
		return cmp.Compare(rank(b), rank(a))
	})
	ranks := map[string]int{}
	visible := func(key string, in v1alpha1.SourcedSelector) bool {
		if _, known := ranks[key]; !known {
			ranks[key] = rank(in)
		}
		return ranks[key] == rank(in)
	}

	// Labels become expressions, in order, so that the first fault of a bad selector is always the same one.
	var merged metav1.LabelSelector
	labelled := sets.New[string]()
	for _, selector := range selectors {
		for _, key := range sets.List(sets.KeySet(selector.MatchLabels)) {
			if visible(key, selector) && !labelled.Has(key) {
				labelled.Insert(key)
				merged.MatchExpressions = append(merged.MatchExpressions, metav1.LabelSelectorRequirement{
					Key: key, Operator: metav1.LabelSelectorOpIn, Values: []string{selector.MatchLabels[key]},
				})
			}
		}
		for _, expression := range selector.MatchExpressions {
			if visible(expression.Key, selector) {
				merged.MatchExpressions = append(merged.MatchExpressions, expression)
			}
		}
	}
	selector, err := metav1.LabelSelectorAsSelector(&merged)
	if err != nil {
		return nil, fmt.Errorf("its selector is not valid: %w", err)
	}
	return selector, nil
}

func eligible(work *v1alpha1.Work, selector labels.Selector, destination *v1alpha1.Destination) bool {
	switch {
	case destination.DeletionTimestamp != nil:
		return false
	case isDryRun(work) || isDryRun(destination):
		return isDryRun(work) && isDryRun(destination)
	case selector.Empty():
		return !destination.Spec.StrictMatchLabels || len(destination.Labels) == 0
	default:
		return selector.Matches(labels.Set(destination.Labels))
	}
}

func isDryRun(object metav1.Object) bool {
	return object.GetLabels()[v1alpha1.LabelDryRun] == "true"
}

// Alters reports whether a change to a Destination alters its eligibility for a group of the Work. Before its creation
// and after its deletion a Destination is nil.
func Alters(work *v1alpha1.Work, before, after *v1alpha1.Destination) bool {
	return slices.ContainsFunc(work.Spec.WorkloadGroups, func(group v1alpha1.WorkloadGroup) bool {
		selector, err := merge(group.DestinationSelectors)
		return err == nil &&
			(before != nil && eligible(work, selector, before)) != (after != nil && eligible(work, selector, after))
	})
}
