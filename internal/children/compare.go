package children

import "slices"

// listKeys gives the fields that identify an entry, for the lists of built-in kinds that are merged entry by entry.
// Other writers may add to these lists. Any other list has one owner, and is replaced whole.
var listKeys = map[string][]string{
	"containers":       {"name"},
	"env":              {"name"},
	"hostAliases":      {"ip"},
	"imagePullSecrets": {"name"},
	"initContainers":   {"name"},
	"ports":            {"containerPort", "port", "protocol"},
	"volumeMounts":     {"mountPath"},
	"volumes":          {"name"},
}

// contains reports whether a live value, in a field of that name, holds everything that is wanted there.
// What the server has defaulted or another writer has added makes no difference.
func contains(name string, live, wanted any) bool {
	switch wanted := wanted.(type) {
	case fields:
		live, ok := live.(fields)
		if !ok || isSelector(name) && len(live) != len(wanted) {
			return false
		}
		for name, value := range wanted {
			if !contains(name, live[name], value) {
				return false
			}
		}
		return true
	case []any:
		live, _ := live.([]any) // The server stores an empty list as none.
		if listKeys[name] == nil && len(live) != len(wanted) {
			return false
		}
		for _, item := range live {
			if len(wanted) > 0 && contains("", item, wanted[0]) {
				wanted = wanted[1:]
			}
		}
		return len(wanted) == 0
	default:
		return live == wanted
	}
}

// isSelector reports whether one more key would change what a map of that name means.
func isSelector(name string) bool {
	return name == "selector" || name == "nodeSelector"
}

// departures returns the live values that do not contain what is wanted in their place.
func departures(live, wanted fields) fields {
	departed := fields{}
	for name, value := range wanted {
		if contains(name, live[name], value) {
			continue
		}
		departed[name] = live[name]
		liveMap, _ := live[name].(fields)
		if wantedMap, ok := value.(fields); ok && liveMap != nil && !isSelector(name) {
			departed[name] = departures(liveMap, wantedMap)
		}
	}
	return departed
}

// repeatsKey reports whether two entries of a merged list have one key, which server-side apply refuses.
func repeatsKey(name string, value any) bool {
	switch value := value.(type) {
	case fields:
		for name, child := range value {
			if repeatsKey(name, child) {
				return true
			}
		}
	case []any:
		var seen []string
		for _, item := range value {
			if entry, ok := item.(fields); ok && listKeys[name] != nil {
				key := entryKey(entry, listKeys[name])
				if slices.Contains(seen, key) {
					return true
				}
				seen = append(seen, key)
			}
			if repeatsKey("", item) {
				return true
			}
		}
	}
	return false
}

func entryKey(entry fields, names []string) string {
	values := make([]any, 0, len(names))
	for _, name := range names {
		value := entry[name]
		if name == "protocol" && value == nil {
			value = "TCP"
		}
		values = append(values, value)
	}
	return string(mustMarshal(values))
}
