package pbs

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

const (
	serverObject = "server"
	queuePrefix  = "queue "
	defaultQueue = "workq"
	// typeResource holds a node's replica type, and ties a queue to the nodes of one type.
	typeResource = "replica_type"
	gpuResource  = "ngpus"

	queueNameLimit = 15
	valueLimit     = 4096
)

// layout holds attributes, by their object as qmgr names it: "server" or "queue NAME".
type layout map[string]map[string]string

// attributeName is an attribute, or an attribute and one of its resources.
var attributeName = regexp.MustCompile(`^[A-Za-z][\w-]{0,99}(\.[A-Za-z][\w-]{0,99})?$`)

// layoutOf adds to a user's settings those that the cluster needs. The pods of a domain may register their nodes.
func layoutOf(settings batch.Settings, domain string) (layout, error) {
	queue := map[string]string{"queue_type": "Execution", "enabled": "True", "started": "True"}
	want := layout{
		serverObject:               {"scheduling": "True", "default_queue": defaultQueue, "node_fail_requeue": failRequeueSeconds},
		queuePrefix + defaultQueue: maps.Clone(queue),
	}
	if err := want.add(serverObject, settings.Cluster); err != nil {
		return nil, err
	}
	want[serverObject]["managers"] = strings.TrimSuffix("root@*."+domain+","+want[serverObject]["managers"], ",")
	for _, name := range slices.Sorted(maps.Keys(settings.Partitions)) {
		if len(name) > queueNameLimit {
			return nil, refusal("the queue name %q is longer than PBS's %d characters: rename the replica type", name, queueNameLimit)
		}
		want[queuePrefix+name] = maps.Clone(queue)
		want[queuePrefix+name]["default_chunk."+typeResource] = name
		if err := want.add(queuePrefix+name, settings.Partitions[name]); err != nil {
			return nil, err
		}
	}
	return want, nil
}

func (l layout) add(target string, settings map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		switch value := strings.TrimSpace(settings[name]); {
		case !attributeName.MatchString(name):
			return refusal("%s: %.100q is not the name of an attribute", target, name)
		case value == "":
			return refusal("%s: %s has no value: remove it to unset it", target, name)
		case len(value) > valueLimit:
			return refusal("%s: the value of %s is longer than %d bytes", target, name, valueLimit)
		case strings.ContainsFunc(value, unicode.IsControl):
			return refusal("%s: the value of %s has a line break or another control character", target, name)
		case strings.Contains(value, `"`) && strings.Contains(value, `'`):
			return refusal("%s: the value of %s has both kinds of quotation mark, which qmgr cannot take", target, name)
		default:
			l[target][name] = value
		}
	}
	return nil
}

func refusal(format string, arguments ...any) error {
	return &batch.RefusedError{Cause: fmt.Sprintf(format, arguments...)}
}

// quote makes a value text to qmgr, which has no escape character.
func quote(value string) string {
	if strings.Contains(value, `"`) {
		return `'` + value + `'`
	}
	return `"` + value + `"`
}

// step is a qmgr directive, and the one that takes it back. Its subject names it without its value.
type step struct {
	subject, do, undo string
}

// steps leads from one layout to another, but deletes no queue, which could not be taken back.
func steps(have, want layout) []step {
	var unsets, sets []step
	// Queues sort before the server, whose attributes may name them.
	for _, target := range slices.Sorted(maps.Keys(want)) {
		if have[target] == nil && target != serverObject {
			sets = append(sets, step{target, "create " + target, "delete " + target})
		}
		both := map[string]string{}
		maps.Copy(both, have[target])
		maps.Copy(both, want[target])
		for _, name := range slices.SortedFunc(maps.Keys(both), typeFirst) {
			was, is := have[target][name], want[target][name]
			change := step{target + ": " + name, assignment(target, name, is), assignment(target, name, was)}
			if is == "" {
				unsets = append(unsets, change)
			} else if is != was {
				sets = append(sets, change)
			}
		}
	}
	// Some attributes exclude others, so the old ones go first.
	return append(unsets, sets...)
}

// typeFirst puts queue_type before the rest, because a queue cannot be enabled without it.
func typeFirst(a, b string) int {
	return strings.Compare(strings.TrimPrefix(a, "queue_type"), strings.TrimPrefix(b, "queue_type"))
}

func assignment(target, name, value string) string {
	if value == "" {
		return "unset " + target + " " + name
	}
	return "set " + target + " " + name + " = " + quote(value)
}
