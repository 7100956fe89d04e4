package random

import (
	"maps"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/utils/ptr"
)

type (
	schema = apiextensionsv1.JSONSchemaProps
	// object is a JSON object. A value is one, or a []any, string, int64, float64, bool or nil.
	object = map[string]any
)

var (
	oddTexts = []string{
		"", " ", "-", ".", "..", "/", "//", "../up", "/rooted", "a/b/", "*", "0", "-1", "1e999", "100%", "true", "null", "~",
		"UPPER", "under_score", "dotted.name", "-dash-", " padded ", "two\nlines", "cr\r\n", "\t", "\x00", "\x1b[2J", "\uFEFFmarked",
		"ünï✓𝄞", "\u2028", "\u202Eright", "'", `"`, `\`, "`", "$(HOME)", "${", "{{", "}}", "%s%!d", "%zz", "a=b,c", "a: b", "#", "[",
		"<&>", strings.Repeat("x", 63), strings.Repeat("y", 64), strings.Repeat("z", 254), strings.Repeat("é", 20_000),
	}
	plainNumbers = []int64{0, 1, 1, 2, 3, 30, 8080}
	oddNumbers   = []int64{
		-1, 0, 5000, 65535, 65536, math.MaxInt32, math.MinInt32, math.MaxInt64 / 1_000_000_000, math.MaxInt64, math.MinInt64,
	}
	quantities = []string{"1", "100m", "64Mi", "1Gi", "50%", "0", "-1", "1n", "0.1", "8Ei", "1e30", "1e1.5", "1e-999999999"}
	formats    = map[string][]string{
		"duration":  {"0s", "1ns", "1s", "1h", "14d", "3 weeks", "-1h", "2562047h", "99999999h", "1.5d", "1h and a bit"},
		"date-time": {"2020-01-01T00:00:00Z", "0001-01-01T00:00:00Z", "9999-12-31T23:59:59-23:59", "2020-01-01t00:00:00.5z"},
	}
)

// source makes values that fit a schema. It leaves rules in CEL to the API server.
type source struct {
	*rand.Rand
	// words holds the values that make sense in a field, by its name.
	words map[string][]string
	// names are those of the objects, which is how they come to refer to one another.
	names []string
	// oddness is the share of values that are extreme.
	oddness float64
}

func pick[T any](s *source, from []T) T { return from[s.IntN(len(from))] }

func keys[V any](of map[string]V) []string { return slices.Sorted(maps.Keys(of)) }

func (s *source) chance(share float64) bool { return s.Float64() < share }

// value makes one for a field of that name. Optional fields thin out with depth.
func (s *source) value(shape *schema, field string, depth int) any {
	switch {
	case len(shape.Enum) > 0:
		var chosen any
		_ = json.Unmarshal(pick(s, shape.Enum).Raw, &chosen) // It was read from JSON.
		return chosen
	case shape.XIntOrString && s.chance(0.7):
		return pick(s, matching(shape, quantities))
	case shape.XIntOrString, shape.Type == "integer", shape.Type == "number":
		return s.number(shape)
	case shape.Type == "string":
		return s.text(shape, field)
	case shape.Type == "boolean":
		return s.chance(0.5)
	case shape.Type == "array":
		list := make([]any, max(int64(pick(s, []int{0, 1, 1, 1, 2, 3})), ptr.Deref(shape.MinItems, 0)))
		for i := range list {
			list[i] = s.value(itemOf(shape), field, depth+1)
		}
		return list
	case shape.Type == "object":
		return s.object(shape, field, depth)
	case s.chance(0.1):
		return nil
	}
	return s.value(&schema{Type: pick(s, []string{"object", "array", "string", "integer", "boolean"})}, field, depth+1)
}

func (s *source) object(shape *schema, field string, depth int) object {
	made := object{}
	for _, name := range keys(shape.Properties) {
		switch {
		case slices.Contains(shape.Required, name), s.chance(1 / (1.2 + float64(depth+len(shape.Properties)/8))):
			made[name] = s.value(memberOf(shape, name), name, depth+1)
		case s.chance(s.oddness / 4):
			made[name] = nil
		}
	}
	if len(shape.Properties) == 0 {
		for range s.IntN(3) {
			key := s.key(field)
			made[key] = s.value(memberOf(shape, key), key, depth+1)
		}
	}
	return made
}

// key makes one for a map.
func (s *source) key(field string) string { return s.text(&schema{}, field+"{}") }

func (s *source) number(shape *schema) int64 {
	number := pick(s, plainNumbers)
	if s.chance(s.oddness) {
		number = pick(s, oddNumbers)
	}
	if shape.Format == "int32" {
		number = min(max(number, math.MinInt32), math.MaxInt32)
	}
	if shape.Minimum != nil {
		number = max(number, int64(*shape.Minimum))
	}
	if shape.Maximum != nil {
		number = min(number, int64(*shape.Maximum))
	}
	return number
}

func (s *source) text(shape *schema, field string) string {
	if formatted := formats[shape.Format]; formatted != nil {
		return pick(s, formatted)
	}
	pool := s.words[field]
	switch refers := strings.HasSuffix(strings.ToLower(field), "name"); {
	case s.chance(s.oddness):
		pool = oddTexts
	case len(pool) == 0, refers && s.chance(0.3):
		pool = s.names
	}
	if pool = matching(shape, pool); len(pool) == 0 {
		pool = append(matching(shape, s.words[field]), "plain")
	}
	return pick(s, pool)
}

func matching(shape *schema, texts []string) []string {
	pattern := regexp.MustCompile(shape.Pattern)
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool {
		length := int64(len(text))
		return !pattern.MatchString(text) || length < ptr.Deref(shape.MinLength, 0) || length > ptr.Deref(shape.MaxLength, length)
	})
}

// memberOf returns the schema of an object's member. An empty one allows anything.
func memberOf(shape *schema, name string) *schema {
	if shape.AdditionalProperties != nil && shape.AdditionalProperties.Schema != nil {
		return shape.AdditionalProperties.Schema
	}
	return new(shape.Properties[name])
}

func itemOf(shape *schema) *schema {
	if shape.Items == nil {
		return &schema{}
	}
	return shape.Items.Schema
}
