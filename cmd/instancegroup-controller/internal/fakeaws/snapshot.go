package fakeaws

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// Edit changes the account as someone else would, with no checks and no entry in the log. It may add, change and remove
// anything. The function must not call the fake or keep a pointer.
func (a *AWS) Edit(edit func(*State)) {
	a.mu.Lock()
	defer a.mu.Unlock()
	edit(&a.state)
	for _, group := range a.state.Groups {
		a.changed(group)
	}
	a.advance()
}

// Snapshot returns a copy of everything.
func (a *AWS) Snapshot() *State { return snapshot(a, func(s *State) *State { return s }) }

// Group returns a copy of an Auto Scaling group, or nil.
func (a *AWS) Group(name string) *Group {
	return snapshot(a, func(s *State) *Group { return s.Groups[name] })
}

// Templates returns copies of the launch templates whose names start so, in order of name.
func (a *AWS) Templates(prefix string) []*Template {
	return snapshot(a, func(s *State) []*Template {
		return slices.DeleteFunc(sorted(s.Templates), func(t *Template) bool { return !strings.HasPrefix(t.Name, prefix) })
	})
}

// Configurations returns copies of the launch configurations whose names start so.
func (a *AWS) Configurations(prefix string) map[string]*Launch {
	return snapshot(a, func(s *State) map[string]*Launch {
		found := maps.Clone(s.Configurations)
		maps.DeleteFunc(found, func(name string, _ *Launch) bool { return !strings.HasPrefix(name, prefix) })
		return found
	})
}

// Role returns a copy of a role, or nil.
func (a *AWS) Role(name string) *Role {
	return snapshot(a, func(s *State) *Role { return s.Roles[name] })
}

// Profile returns a copy of an instance profile, or nil.
func (a *AWS) Profile(name string) *Profile {
	return snapshot(a, func(s *State) *Profile { return s.Profiles[name] })
}

// Cluster returns a copy of a cluster with its access entries, node groups and Fargate profiles, or nil.
func (a *AWS) Cluster(name string) *Cluster {
	return snapshot(a, func(s *State) *Cluster { return s.Clusters[name] })
}

type watcher struct {
	group string
	see   func(*Group)
}

// Watch shows a copy of the group after each change to one of its instances or to an instance's Node, in order and
// before any call can see the change. The function must not call the fake.
func (a *AWS) Watch(group string, see func(*Group)) (stop func()) {
	return enlist(a, &a.watchers, &watcher{group, see})
}

func (a *AWS) changed(group *Group) {
	for _, w := range a.watchers {
		if w.group == group.Name {
			w.see(clone(group))
		}
	}
}

// enlist adds an item to one of the account's lists, and returns what removes it.
func enlist[T any](a *AWS, list *[]*T, item *T) (remove func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	*list = append(*list, item)
	return func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		*list = without(*list, item)
	}
}

func snapshot[T any](a *AWS, pick func(*State) T) T {
	a.mu.Lock()
	defer a.mu.Unlock()
	return clone(pick(&a.state))
}

// clone copies the exported fields, to any depth.
func clone[T any](original T) (copied T) {
	encoded, err := json.Marshal(original)
	if err == nil {
		err = json.Unmarshal(encoded, &copied)
	}
	if err != nil {
		panic(err)
	}
	return copied
}

func keys[T any](items map[string]T) []string { return slices.Sorted(maps.Keys(items)) }

// sorted returns a map's values in the order of their keys.
func sorted[T any](items map[string]T) []T {
	values := make([]T, 0, len(items))
	for _, key := range keys(items) {
		values = append(values, items[key])
	}
	return values
}

// without returns a new list that lacks some items.
func without[T comparable](list []T, unwanted ...T) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return slices.Contains(unwanted, item) })
}

// with returns a new list that has each added item once.
func with[T comparable](list []T, added ...T) []T { return append(without(list, added...), added...) }
