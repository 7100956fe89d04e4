package random

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
)

// mutate changes one thing somewhere in a value, and may do so in place.
func (s *source) mutate(value any, shape *schema, field string) any {
	switch value := value.(type) {
	case object:
		s.mutateObject(value, shape, field)
		return value
	case []any:
		if len(value) == 0 {
			break
		}
		switch at := s.IntN(len(value)); s.IntN(12) {
		case 0:
			return slices.Delete(value, at, at+1)
		case 1:
			return append(value, runtime.DeepCopyJSONValue(value[at]))
		case 2:
			return append(value, s.value(itemOf(shape), field, 2))
		default:
			value[at] = s.mutate(value[at], itemOf(shape), field)
			return value
		}
	case string:
		if shape.Type == "" && !shape.XIntOrString && s.chance(0.8) {
			return s.text(shape, field)
		}
	}
	return s.value(shape, field, 1)
}

// mutateObject picks a member by its size. Otherwise most changes would be to the few fields at the top, which are the
// first that a controller checks.
func (s *source) mutateObject(value object, shape *schema, field string) {
	const additions = 2
	var lots []string
	for _, name := range keys(value) {
		lots = append(lots, name)
		walk(value[name], func(object, string) { lots = append(lots, name) })
	}
	if s.IntN(len(lots)+additions) < additions {
		name := s.key(field)
		if len(shape.Properties) > 0 {
			name = pick(s, keys(shape.Properties))
		}
		value[name] = s.value(memberOf(shape, name), name, 1)
	} else if name := pick(s, lots); !slices.Contains(shape.Required, name) && s.chance(0.05) {
		delete(value, name)
	} else {
		value[name] = s.mutate(value[name], memberOf(shape, name), name)
	}
}

// walk visits each member of each object in a value, in a fixed order.
func walk(value any, visit func(parent object, name string)) {
	switch value := value.(type) {
	case object:
		for _, name := range keys(value) {
			visit(value, name)
			walk(value[name], visit)
		}
	case []any:
		for _, item := range value {
			walk(item, visit)
		}
	}
}
