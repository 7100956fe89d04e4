package decide

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/quintet-io/quintet/internal/children"
	"github.com/quintet-io/quintet/internal/status"
)

// Changes returns one event for each kind of child of which a pass has created or deleted any.
func Changes(before, after children.Set) []status.Event {
	present := func(set children.Set) sets.Set[children.Key] {
		keys := sets.New[children.Key]()
		for _, child := range set {
			if child.GetDeletionTimestamp() == nil {
				keys.Insert(children.KeyOf(child))
			}
		}
		return keys
	}
	was, is := present(before), present(after)
	return append(batched("Create", is.Difference(was)), batched("Delete", was.Difference(is))...)
}

func batched(verb string, keys sets.Set[children.Key]) (events []status.Event) {
	const listed = 5
	names := map[string][]string{}
	for key := range keys {
		kind := key.Kind
		if kind != "Service" && kind != "PodGroup" { // What pods need is told with them, as it always was.
			kind = "Pod"
		}
		names[kind] = append(names[kind], key.String())
	}
	for _, kind := range slices.Sorted(maps.Keys(names)) {
		all := slices.Sorted(slices.Values(names[kind]))
		message := verb + "d " + strings.Join(all[:min(len(all), listed)], ", ")
		if len(all) > listed {
			message += fmt.Sprintf(" and %d more", len(all)-listed)
		}
		if verb == "Delete" && kind == "PodGroup" {
			events = append(events, status.Event{Reason: "ClusterTerminated", Message: "The cluster has stopped, so its PodGroup goes"})
		}
		events = append(events, status.Event{Reason: "Successful" + verb + kind, Message: message})
	}
	return events
}
