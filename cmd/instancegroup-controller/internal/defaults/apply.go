package defaults

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

// listKeys gives the field that tells a list's entries apart, for the lists that have one.
var listKeys = map[string]string{"tags": "key", "volumes": "name", "lifecycleHooks": "name", "userData": "name"}

// Apply returns a copy of a group with the defaults. A nil Platform has none.
func (p *Platform) Apply(group *v1alpha1.InstanceGroup) (*v1alpha1.InstanceGroup, error) {
	result := group.DeepCopy()
	if p == nil || len(p.boundaries) == 0 {
		return result, nil
	}
	own, err := convert[object](partial{Spec: group.Spec})
	if err != nil {
		return nil, err
	}
	var matches []object
	for _, conditional := range p.conditionals {
		if conditional.selector.Matches(labels.Set(group.Annotations)) {
			matches = append(matches, conditional.defaults)
		}
	}
	for _, b := range p.boundaries {
		own = with(own, b.path, b.choose(b.defaultOf(p.defaults, matches), valueAt(own, b.path)))
	}
	applied, err := convert[partial](own)
	if err != nil {
		return nil, err
	}
	result.Spec = applied.Spec
	dropForeignBlocks(&result.Spec, group.Spec)
	return result, nil
}

// defaultOf returns the default at a boundary for a group that matches those conditionals, or nil.
func (b boundary) defaultOf(defaults object, matches []object) any {
	plain := valueAt(defaults, b.path)
	value := plain
	for _, match := range matches {
		switch over := valueAt(match, b.path); {
		case over == nil:
		case b.rule == replace || b.rule == restricted || value == nil:
			value = over
		case isCollection(over):
			value = b.combine(over, value, false)
		case plain == nil:
			value = over
		}
	}
	return value
}

// choose returns a field's value, given its default and the group's own. Nil is unset.
func (b boundary) choose(byDefault, own any) any {
	switch {
	case b.rule == restricted || own == nil:
		return byDefault
	case b.rule == replace || byDefault == nil || !isCollection(own):
		return own
	}
	return b.combine(byDefault, own, b.rule == mergeOverride)
}

// combine merges two lists or two maps, one level deep, and changes neither.
func (b boundary) combine(first, second any, secondWins bool) any {
	if list, isList := first.([]any); isList {
		more, _ := second.([]any)
		return combineLists(list, more, listKeys[b.path[len(b.path)-1]], secondWins)
	}
	if secondWins {
		first, second = second, first
	}
	winner, _ := first.(object)
	loser, _ := second.(object)
	merged := object{}
	maps.Copy(merged, loser)
	for key, value := range winner {
		if value != nil || merged[key] == nil {
			merged[key] = value
		}
	}
	return merged
}

func combineLists(first, second []any, key string, secondWins bool) []any {
	positions := map[string]int{}
	for i, entry := range first {
		positions[identity(entry, key)] = i
	}
	merged := slices.Clone(first)
	for _, entry := range second {
		if i, shared := positions[identity(entry, key)]; !shared {
			merged = append(merged, entry)
		} else if secondWins {
			merged[i] = entry
		}
	}
	return merged
}

// identity is an entry's key in any case or, if it has none, all of it.
func identity(entry any, key string) string {
	fields, _ := entry.(object)
	if name, _ := fields[key].(string); name != "" {
		return "key " + strings.ToLower(name)
	}
	return fmt.Sprintf("%#v", entry)
}

func isCollection(value any) bool {
	switch value.(type) {
	case object, []any:
		return true
	}
	return false
}

func valueAt(in object, path []string) any {
	value, _, _ := unstructured.NestedFieldNoCopy(in, path...)
	return value
}

// with returns a copy of an object with a value at a path, or without the field if the value is nil.
func with(in object, path []string, value any) object {
	if value == nil && valueAt(in, path) == nil {
		return in
	}
	out := object{}
	maps.Copy(out, in)
	switch child, _ := in[path[0]].(object); {
	case len(path) > 1:
		out[path[0]] = with(child, path[1:], value)
	case value == nil:
		delete(out, path[0])
	default:
		out[path[0]] = value
	}
	return out
}

// dropForeignBlocks keeps the defaults for one provisioner out of the groups of another.
func dropForeignBlocks(spec *v1alpha1.InstanceGroupSpec, own v1alpha1.InstanceGroupSpec) {
	if own.EKS == nil && !strings.EqualFold(spec.Provisioner, v1alpha1.ProvisionerEKS) {
		spec.EKS = nil
	}
	if own.Managed == nil && !strings.EqualFold(spec.Provisioner, v1alpha1.ProvisionerManaged) {
		spec.Managed = nil
	}
	if own.Fargate == nil && !strings.EqualFold(spec.Provisioner, v1alpha1.ProvisionerFargate) {
		spec.Fargate = nil
	}
}

func convert[To, From object | partial](from From) (to To, err error) {
	data, err := json.Marshal(from)
	if err == nil {
		err = kjson.Unmarshal(data, &to)
	}
	if err != nil {
		return to, fmt.Errorf("the platform's defaults do not fit the spec: %w", err)
	}
	return to, nil
}
