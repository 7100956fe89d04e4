package defaults

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// rule says how a default and a group's own value combine. Rules apply in this order.
type rule int

const (
	replace rule = iota
	merge
	mergeOverride
	restricted
)

type boundary struct {
	rule rule
	path []string
}

func (p *Platform) readBoundaries(data []byte) error {
	var given struct {
		Restricted []string `json:"restricted"`
		Shared     struct {
			Replace       []string `json:"replace"`
			Merge         []string `json:"merge"`
			MergeOverride []string `json:"mergeOverride"`
		} `json:"shared"`
	}
	if err := decode(data, &given); err != nil {
		return err
	}
	for kind, paths := range [][]string{
		replace: given.Shared.Replace, merge: given.Shared.Merge,
		mergeOverride: given.Shared.MergeOverride, restricted: given.Restricted,
	} {
		if len(paths) > maxEntries {
			return fmt.Errorf("a list has %d paths, and the limit is %d", len(paths), maxEntries)
		}
		for _, dotted := range paths {
			path, known := resolve(dotted)
			if !known {
				return fmt.Errorf("%q is not the path of a field, such as spec.eks.configuration.tags", dotted)
			}
			p.boundaries = append(p.boundaries, boundary{rule: rule(kind), path: path})
		}
	}
	return nil
}

// resolve splits a path into the names of fields. What follows a map is one key, whose dots are its own.
func resolve(dotted string) (path []string, known bool) {
	within, segments := reflect.TypeFor[partial](), strings.Split(dotted, ".")
	for i, segment := range segments {
		if within.Kind() == reflect.Pointer {
			within = within.Elem()
		}
		if segment == "" || within.Kind() != reflect.Struct && within.Kind() != reflect.Map {
			return nil, false
		}
		if within.Kind() == reflect.Map {
			return append(path, strings.Join(segments[i:], ".")), true
		}
		fields := reflect.VisibleFields(within)
		found := slices.IndexFunc(fields, func(field reflect.StructField) bool {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			return name == segment
		})
		if found < 0 {
			return nil, false
		}
		within, path = fields[found].Type, append(path, segment)
	}
	return path, true
}
