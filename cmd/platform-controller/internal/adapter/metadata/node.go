package metadata

import (
	"fmt"
	"log/slog"
	"maps"
	"math"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// at returns an error about the line of a node.
func at(node *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", node.Line, fmt.Sprintf(format, args...))
}

func isNull(node *yaml.Node) bool {
	return node == nil || node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null"
}

// text returns a scalar as it was written, so that 1.10 and True stay what they are.
func text(node *yaml.Node, what string) (string, error) {
	switch {
	case isNull(node):
		return "", nil
	case node.Kind != yaml.ScalarNode:
		return "", at(node, "%s must be a string", what)
	}
	return node.Value, nil
}

// list decodes each item of a sequence.
func list[T any](node *yaml.Node, what string, decode func(*yaml.Node) (T, error)) ([]T, error) {
	if isNull(node) {
		return nil, nil
	}
	if node.Kind != yaml.SequenceNode {
		return nil, at(node, "%s must be a list", what)
	}
	items := make([]T, 0, len(node.Content))
	for _, child := range node.Content {
		item, err := decode(child)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}

// mapping holds the values of a map by key.
type mapping map[string]*yaml.Node

// newMapping lets the last of two equal keys win, since containers append to these files.
func newMapping(node *yaml.Node, what string) (mapping, error) {
	if isNull(node) {
		return nil, nil
	}
	if node.Kind != yaml.MappingNode {
		return nil, at(node, "%s must be a map", what)
	}
	entries := mapping{}
	for pair := range slices.Chunk(node.Content, 2) {
		switch key, value := pair[0], pair[1]; {
		case key.Kind != yaml.ScalarNode:
			return nil, at(key, "a key must be a string")
		case key.ShortTag() != "!!merge":
			entries[key.Value] = value
		default:
			if err := entries.inherit(value); err != nil {
				return nil, err
			}
		}
	}
	return entries, nil
}

// inherit adds the entries that are missing from the value of a << key.
func (m mapping) inherit(value *yaml.Node) error {
	sources := []*yaml.Node{value}
	if value.Kind == yaml.SequenceNode {
		sources = value.Content
	}
	for _, source := range sources {
		inherited, err := newMapping(source, "the value of <<")
		if err != nil {
			return err
		}
		for key, value := range inherited {
			if m[key] == nil {
				m[key] = value
			}
		}
	}
	return nil
}

// keys are sorted, so that a file with two mistakes always gives the same error.
func (m mapping) keys() []string {
	return slices.Sorted(maps.Keys(m))
}

// record returns the known fields of a map, which may be written in any letter case, and warns of the others.
func record(node *yaml.Node, what string, log *slog.Logger, known ...string) (mapping, error) {
	entries, err := newMapping(node, what)
	fields := mapping{}
	for _, key := range entries.keys() {
		if i := slices.IndexFunc(known, func(name string) bool { return strings.EqualFold(name, key) }); i >= 0 {
			fields[known[i]] = entries[key]
		} else {
			log.Warn("Ignored an unknown key", "line", entries[key].Line, "known", known)
		}
	}
	return fields, err
}

// jsonValue returns a node as a value of an unstructured object.
func jsonValue(node *yaml.Node) (any, error) {
	switch node.Kind {
	case yaml.SequenceNode:
		return list(node, "it", jsonValue)
	case yaml.MappingNode:
		entries, err := newMapping(node, "it")
		if err != nil {
			return nil, err
		}
		return entries.jsonObject()
	default:
		return jsonScalar(node)
	}
}

// jsonObject returns the entries as an unstructured object. The values of the named keys are strings, quoted or not.
func (m mapping) jsonObject(textKeys ...string) (map[string]any, error) {
	object := make(map[string]any, len(m))
	for _, key := range m.keys() {
		var err error
		if slices.Contains(textKeys, key) && !isNull(m[key]) {
			object[key], err = text(m[key], key)
		} else {
			object[key], err = jsonValue(m[key])
		}
		if err != nil {
			return nil, err
		}
	}
	return object, nil
}

func jsonScalar(node *yaml.Node) (any, error) {
	var (
		truth    bool
		integer  int64
		fraction float64
	)
	switch tag := node.ShortTag(); {
	case tag == "!!null":
		return nil, nil
	// As for kubectl, a plain yes, no, on or off is a boolean too.
	case (tag == "!!bool" || node.Style == 0) && node.Decode(&truth) == nil:
		return truth, nil
	case tag != "!!int" && tag != "!!float":
		return node.Value, nil
	case tag == "!!int" && node.Decode(&integer) == nil:
		return integer, nil
	case node.Decode(&fraction) == nil && isExact(node.Value, fraction):
		return fraction, nil
	}
	return nil, at(node, "the number does not fit 64 bits; put it in quotes")
}

// isExact reports whether JSON can hold a number, and it is not an integer that has lost its last digits.
func isExact(written string, number float64) bool {
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return false
	}
	return math.Abs(number) < math.MaxInt64 || strings.ContainsAny(written, ".eE")
}
