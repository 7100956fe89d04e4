package userdata

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/pelletier/go-toml/v2"
)

// maxDepth is far beyond any of Bottlerocket's settings. Writing a table costs the square of its depth.
const maxDepth = 16

var startsWithHeader = regexp.MustCompile(`^(?:\s|#.*\n)*\[`)

// table is a TOML table, whose shape is up to the user.
type table = map[string]any

// writeBottlerocket merges the fragments of the first stage, our settings and those of the second. Later values win.
func (in *inputs) writeBottlerocket() (string, error) {
	settings := table{}
	if err := in.mergeFragments(settings, in.pre); err != nil {
		return "", err
	}
	merge(settings, table{"kubernetes": in.kubernetesSettings(), "autoscaling": table{"should-wait": true}})
	if err := in.mergeFragments(settings, in.post); err != nil {
		return "", err
	}
	text, err := toml.Marshal(table{"settings": settings})
	if err != nil {
		return "", errors.New("the settings in userData cannot be written as TOML: simplify them")
	}
	return in.openSeal() + string(text), nil
}

func (in *inputs) kubernetesSettings() table {
	settings := table{"cluster-name": in.cluster, "api-server": in.endpoint, "cluster-certificate": in.ca}
	if in.maxPods > 0 {
		settings["max-pods"] = in.maxPods
	}
	for key, value := range in.labels {
		merge(settings, table{"node-labels": table{key: value}})
	}
	taints := map[string][]string{}
	for _, t := range in.taints {
		taints[t.key] = append(taints[t.key], t.value+":"+t.effect)
		merge(settings, table{"node-taints": table{t.key: taints[t.key]}})
	}
	return settings
}

func (in *inputs) mergeFragments(settings table, fragments stage) error {
	for _, fragment := range fragments {
		var parsed table
		if err := toml.Unmarshal([]byte(fragment.text), &parsed); err != nil {
			// The parser's message can quote the text.
			if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
				line, column := syntax.Position()
				return fmt.Errorf("%s is not valid TOML at line %d, column %d: correct it", fragment.field, line, column)
			}
			return fmt.Errorf("%s is not valid TOML: look for a key or a table that it defines twice", fragment.field)
		}
		if depth(parsed) > maxDepth {
			return fmt.Errorf("%s is nested more than %d deep: flatten it", fragment.field, maxDepth)
		}
		if own, ok := parsed["settings"].(table); ok {
			merge(settings, own)
			delete(parsed, "settings")
		}
		// instance-manager joined the fragments, so such keys continued the table before them, and may be taints.
		if len(parsed) > 0 && !startsWithHeader.MatchString(fragment.text) {
			return fmt.Errorf("%s has keys before any header: start it with their table, such as [settings.kubernetes.node-taints]",
				fragment.field)
		}
		if len(parsed) > 0 {
			in.note("%s has keys outside settings, which have no effect: start it with a header such as [settings.kubernetes]",
				fragment.field)
		}
	}
	return nil
}

func merge(into, from table) {
	for key, value := range from {
		existing, wasTable := into[key].(table)
		if more, isTable := value.(table); wasTable && isTable {
			merge(existing, more)
		} else {
			into[key] = value
		}
	}
}

func depth(value any) int {
	deepest := 0
	switch value := value.(type) {
	case table:
		for _, inner := range value {
			deepest = max(deepest, depth(inner))
		}
	case []any:
		for _, inner := range value {
			deepest = max(deepest, depth(inner))
		}
	default:
		return 0
	}
	return deepest + 1
}
