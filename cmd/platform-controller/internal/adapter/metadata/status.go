package metadata

import (
	"log/slog"
	"maps"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/runtime"
)

// Status is what a pipeline adds to its object's status.
type Status struct {
	// fields replace those of the same name. One that is nil removes it.
	fields     map[string]any
	conditions []condition
}

// condition may lack any field of a metav1.Condition but the type, and may have others.
type condition = map[string]any

// Status reads status.yaml. A Promise takes only its message.
func (d Directory) Status(forPromise bool) (Status, error) {
	return load(d, StatusFile, func(document *yaml.Node, log *slog.Logger) (Status, error) {
		entries, err := newMapping(document, "the file")
		if err != nil {
			return Status{}, err
		}
		if node := entries["kratix"]; node != nil {
			return Status{}, at(node, "the key kratix belongs to the controller; remove it")
		}
		for _, key := range entries.keys() {
			if forPromise && key != "message" {
				log.Warn("Ignored a key, since a Promise's status takes only message", "line", entries[key].Line)
				delete(entries, key)
			}
		}
		return decodeStatus(entries)
	})
}

func decodeStatus(entries mapping) (Status, error) {
	conditions, err := list(entries["conditions"], "conditions", decodeCondition)
	if err != nil {
		return Status{}, err
	}
	conditions = slices.DeleteFunc(conditions, func(entry condition) bool { return entry == nil })
	delete(entries, "conditions")
	fields, err := entries.jsonObject("message")
	return Status{fields: fields, conditions: conditions}, err
}

// decodeCondition refuses what would keep the controller, or any other client, from reading the object's conditions.
// It returns nil for one without a type.
func decodeCondition(node *yaml.Node) (condition, error) {
	entries, err := newMapping(node, "a condition")
	if err != nil {
		return nil, err
	}
	decoded, err := entries.jsonObject("type", "status", "reason", "message", "lastTransitionTime")
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(decoded, func(key string, value any) bool {
		return value == nil || value == "" && key == "lastTransitionTime"
	})
	if typeOf(decoded) == "" {
		return nil, nil
	}
	if since, ok := decoded["lastTransitionTime"].(string); ok {
		since = strings.Replace(since, " ", "T", 1) // Python and date(1) write a space, which Kubernetes does not read.
		decoded["lastTransitionTime"] = since
		if _, err := time.Parse(time.RFC3339, since); err != nil {
			return nil, at(entries["lastTransitionTime"], "lastTransitionTime must be a time such as 2026-01-31T09:30:00Z")
		}
	}
	if _, ok := decoded["observedGeneration"].(int64); !ok && decoded["observedGeneration"] != nil {
		return nil, at(entries["observedGeneration"], "observedGeneration must be an integer")
	}
	return decoded, nil
}

// AppliedTo returns a copy of an object's status with the pipeline's changes.
func (s Status) AppliedTo(before map[string]any) map[string]any {
	status := map[string]any{}
	maps.Copy(status, runtime.DeepCopyJSON(before))
	for key, value := range s.fields {
		status[key] = value
		if value == nil {
			delete(status, key)
		}
	}
	if len(s.conditions) > 0 {
		existing, _ := status["conditions"].([]any)
		status["conditions"] = mergeConditions(existing, s.conditions)
	}
	return status
}

func mergeConditions(merged []any, added []condition) []any {
	places := map[string]int{}
	for i, existing := range merged {
		fields, _ := existing.(condition)
		places[typeOf(fields)] = i
	}
	for _, entry := range added {
		if i, ok := places[typeOf(entry)]; ok {
			merged[i] = entry
		} else {
			places[typeOf(entry)] = len(merged)
			merged = append(merged, entry)
		}
	}
	return merged
}

func typeOf(entry condition) string {
	name, _ := entry["type"].(string)
	return name
}
