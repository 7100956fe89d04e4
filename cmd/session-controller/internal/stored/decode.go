package stored

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
)

// hugeNumber matches a quantity that would cost minutes or gigabytes to parse or compare.
var hugeNumber = regexp.MustCompile(`"[+-]?[0-9.]+[eE][+-]?[0-9.]{3}|"[+-]?[0-9.]{64}`)

// UnmarshalJSON implements json.Unmarshaler.
func (s *Session) UnmarshalJSON(data []byte) error {
	*s = Session{}
	if !hugeNumber.Match(data) && kjson.Unmarshal(data, &s.AmaltheaSession) == nil {
		return nil
	}
	*s = Session{}
	return kjson.Unmarshal(s.scrub(data, reflect.TypeFor[v1alpha1.AmaltheaSession](), ""), &s.AmaltheaSession)
}

// scrub returns the JSON of a value of that type, with null for each leaf that the type cannot hold.
func (s *Session) scrub(data json.RawMessage, of reflect.Type, path string) json.RawMessage {
	if of.Kind() == reflect.Pointer {
		of = of.Elem()
	}
	var items []json.RawMessage
	var members map[string]json.RawMessage
	isLeaf := reflect.PointerTo(of).Implements(reflect.TypeFor[json.Unmarshaler]())
	switch {
	case isLeaf:
	case of.Kind() == reflect.Slice && json.Unmarshal(data, &items) == nil:
		for i := range items {
			items[i] = s.scrub(items[i], of.Elem(), fmt.Sprintf("%s[%d]", path, i))
		}
		return encode(items)
	case (of.Kind() == reflect.Struct || of.Kind() == reflect.Map) && json.Unmarshal(data, &members) == nil:
		for _, name := range slices.Sorted(maps.Keys(members)) {
			if member := memberType(of, name); member != nil {
				members[name] = s.scrub(members[name], member, strings.TrimPrefix(path+"."+name, "."))
			}
		}
		return encode(members)
	}

	huge := of == reflect.TypeFor[resource.Quantity]() && hugeNumber.Match(data)
	if !huge && json.Unmarshal(data, reflect.New(of).Interface()) == nil {
		return data
	}
	if strings.HasPrefix(path, "spec.") {
		s.Unreadable = append(s.Unreadable, path)
	}
	return json.RawMessage("null")
}

// memberType returns the type of a map's values or of a struct's field, or nil if there is no such field.
func memberType(of reflect.Type, name string) reflect.Type {
	if of.Kind() == reflect.Map {
		return of.Elem()
	}
	for _, field := range reflect.VisibleFields(of) {
		if tagged, _, _ := strings.Cut(field.Tag.Get("json"), ","); tagged == name {
			return field.Type
		}
	}
	return nil
}

func encode[T []json.RawMessage | map[string]json.RawMessage](parts T) json.RawMessage {
	encoded, _ := json.Marshal(parts) //nolint:errchkjson // Its parts are valid JSON.
	return encoded
}
