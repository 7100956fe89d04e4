package shard

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	"k8s.io/apimachinery/pkg/util/sets"
)

// Selector is the value of a flag that picks a shard's objects. The zero value picks all.
type Selector struct {
	selector  labels.Selector
	canonical string
}

// Set implements pflag.Value.
func (s *Selector) Set(text string) error {
	requirements, err := labels.ParseToRequirements(text)
	if err != nil {
		return fmt.Errorf(`not a label selector such as "shard=a" or "shard notin (a,b)": %w`, err)
	}
	terms := sets.New[string]()
	for _, requirement := range requirements {
		terms.Insert(spell(requirement))
	}
	s.selector, s.canonical = labels.NewSelector().Add(requirements...), strings.Join(sets.List(terms), ",")
	return nil
}

// spell writes a requirement in one way, of the several that mean the same.
func spell(requirement labels.Requirement) string {
	one, several := "=", "in"
	switch requirement.Operator() {
	case selection.Equals, selection.DoubleEquals, selection.In:
	case selection.NotEquals, selection.NotIn:
		one, several = "!=", "notin"
	default:
		return requirement.String()
	}
	values := requirement.Values().List()
	if len(values) == 1 {
		return requirement.Key() + one + values[0]
	}
	return fmt.Sprintf("%s %s (%s)", requirement.Key(), several, strings.Join(values, ","))
}

// String returns the canonical form, which does not depend on spacing, order or the choice of operator.
func (s *Selector) String() string { return s.canonical }

// Type implements pflag.Value.
func (*Selector) Type() string { return "selector" }

// Empty reports whether it picks all objects.
func (s *Selector) Empty() bool { return s.canonical == "" }

// Lease returns the name of a shard's Lease, given the whole controller's. It must stay the same from release to
// release, or two leaders would act during an upgrade.
func (s *Selector) Lease(whole string) string {
	if s.Empty() {
		return whole
	}
	digest := sha256.Sum256([]byte(s.canonical))
	return fmt.Sprintf("%s-%x", whole, digest[:5])
}
