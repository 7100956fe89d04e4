package layout

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/workload"
)

// ErrNoStore means that a Destination names a store that does not exist.
var ErrNoStore = errors.New("does not exist; create it, or change the Destination's spec.stateStoreRef")

// Store is what the layout depends on of a state store.
type Store struct {
	// Address is the same for stores that are the same branch or bucket.
	Address string
	Path    string
	// Revision changes with the store's spec.
	Revision string
}

// Atlas holds all Destinations and stores.
type Atlas struct {
	Destinations []v1alpha1.Destination
	Stores       map[v1alpha1.StateStoreRef]Store
}

// Site is a location, and the Destinations that are there now.
type Site struct {
	v1alpha1.Location
	// Occupant is the Destination that has this base and this layout, if any does.
	Occupant string
	// Aggregate is the occupant's one file, in that layout.
	Aggregate string
	// Inner are the Destinations whose bases are below this one.
	Inner []Inner
}

// Inner is a Destination inside another's directory.
type Inner struct {
	Name, Path string
}

// ModeOf returns a Destination's layout.
func ModeOf(destination *v1alpha1.Destination) v1alpha1.FilepathMode {
	return cmp.Or(destination.Spec.Filepath.Mode, v1alpha1.FilepathNested)
}

// Home returns the site of a Destination, or says why it has none.
func (a Atlas) Home(destination *v1alpha1.Destination) (Site, error) {
	location, err := a.locate(destination)
	if err != nil {
		return Site{}, err
	}
	site, first := a.survey(location)
	if first != nil && first.Name != destination.Name {
		return Site{}, fmt.Errorf("the older Destination %q has the same path in the store; change spec.path of Destination %q",
			first.Name, destination.Name)
	}
	if location.Mode == v1alpha1.FilepathAggregated {
		if site.Aggregate, err = aggregateOf(destination); err == nil {
			err = site.permits(site.Aggregate)
		}
		if err != nil {
			return Site{}, fmt.Errorf("change spec.filepath.filename of Destination %q: %w", destination.Name, err)
		}
	}
	return site, nil
}

// At returns the site of a location that was recorded.
func (a Atlas) At(location v1alpha1.Location) Site {
	site, _ := a.survey(location)
	return site
}

// Around returns the names of the Destinations whose sites depend on this one.
func (a Atlas) Around(destination *v1alpha1.Destination) []string {
	names := []string{destination.Name}
	if location, err := a.locate(destination); err == nil {
		a.visit(location.Store, func(other *v1alpha1.Destination, base string) {
			if other.Name != destination.Name && covers(base, baseOf(location)) {
				names = append(names, other.Name)
			}
		})
	}
	return names
}

func (a Atlas) locate(destination *v1alpha1.Destination) (v1alpha1.Location, error) {
	ref := destination.Spec.StateStoreRef
	if ref == nil {
		return v1alpha1.Location{}, fmt.Errorf("the store of Destination %q %w", destination.Name, ErrNoStore)
	}
	store, exists := a.Stores[*ref]
	if !exists {
		return v1alpha1.Location{}, fmt.Errorf("%s %q %w", ref.Kind, ref.Name, ErrNoStore)
	}
	storePath, err := CleanBase(store.Path)
	if err != nil {
		return v1alpha1.Location{}, fmt.Errorf("change spec.path of %s %q: %w", ref.Kind, ref.Name, err)
	}
	ownPath, err := CleanBase(destination.Spec.Path)
	if err != nil {
		return v1alpha1.Location{}, fmt.Errorf("change spec.path of Destination %q: %w", destination.Name, err)
	}
	return v1alpha1.Location{Store: *ref, StorePath: storePath, Path: ownPath, Mode: ModeOf(destination)}, nil
}

// survey also returns the oldest Destination that has the location's base.
func (a Atlas) survey(location v1alpha1.Location) (site Site, first *v1alpha1.Destination) {
	site.Location = location
	own := baseOf(location)
	a.visit(location.Store, func(other *v1alpha1.Destination, base string) {
		if rest, isBelow := below(own, base); isBelow {
			site.Inner = append(site.Inner, Inner{Name: other.Name, Path: rest})
		} else if base == own && (first == nil || older(other, first)) {
			first = other
		}
	})
	slices.SortFunc(site.Inner, func(a, b Inner) int { return strings.Compare(a.Name, b.Name) })
	if first != nil && ModeOf(first) == location.Mode {
		site.Occupant = first.Name
		site.Aggregate, _ = aggregateOf(first) // With a bad name it has no file.
	}
	return site, first
}

// visit calls a function with each Destination that is in the same branch or bucket as the store.
func (a Atlas) visit(store v1alpha1.StateStoreRef, each func(destination *v1alpha1.Destination, base string)) {
	for i := range a.Destinations {
		destination := &a.Destinations[i]
		if location, err := a.locate(destination); err == nil && a.Stores[location.Store].Address == a.Stores[store].Address {
			each(destination, baseOf(location))
		}
	}
}

func aggregateOf(destination *v1alpha1.Destination) (string, error) {
	return workload.CleanPath(cmp.Or(destination.Spec.Filepath.Filename, "aggregated.yaml"))
}

func older(a, b metav1.Object) bool {
	return cmp.Or(a.GetCreationTimestamp().Compare(b.GetCreationTimestamp().Time),
		strings.Compare(a.GetNamespace(), b.GetNamespace()), strings.Compare(a.GetName(), b.GetName())) < 0
}
