package layout

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

// Peers finds placements as they are at the moment when a change is planned.
type Peers interface {
	// Claiming returns the placements of a Destination that have one of these Claims and are not being deleted, by
	// name and then namespace.
	Claiming(ctx context.Context, destination string, claims []string) ([]*v1alpha1.WorkPlacement, error)
	// Record returns what is known of a placement's writes.
	Record(placement *v1alpha1.WorkPlacement) Record
}

// Record says what a placement has written.
type Record struct {
	Locations []v1alpha1.Location
	Part      *v1alpha1.FilePart
	// Inherited says that another controller wrote its files, and kept no record of where.
	Inherited bool
}

// has reports whether the placement has written that entry, here or where its Destination was before.
func (r Record) has(entry string) bool {
	return r.Inherited || slices.ContainsFunc(r.Locations, func(location v1alpha1.Location) bool { return location.Entry == entry })
}

func (r Record) isAt(location v1alpha1.Location) bool {
	return r.Inherited || slices.Contains(r.Locations, location)
}

// ConflictError means that a placement cannot be written until another one changes or goes.
type ConflictError struct {
	reason string
}

func (e *ConflictError) Error() string { return e.reason }

func conflict(name string, holder *v1alpha1.WorkPlacement) error {
	return &ConflictError{fmt.Sprintf("conflict: the path %q belongs to WorkPlacement %s/%s; use another path, or delete that Work",
		name, holder.Namespace, holder.Name)}
}

// yields reports whether a placement must leave a path to a rival. If both have written it, the older keeps it.
func yields(placement, rival *v1alpha1.WorkPlacement, holds, rivalHolds bool) bool {
	return rivalHolds && (!holds || older(rival, placement))
}

// A claim is a kind, and then either = and a path that is wanted, or / and a directory that has one below it.
const (
	claimMember    = "member"
	claimDirectory = "directory"
	claimFile      = "file"
	claimIndex     = "index"
)

// claimDepth bounds the memory that a file's claims take. Files that differ only further down are found as rivals, and
// told apart by their indexes.
const claimDepth = 3

func claimOf(kind, name string) string {
	if names := strings.SplitN(name, "/", claimDepth+1); kind == claimFile && len(names) > claimDepth {
		return strings.Join(names[:claimDepth], "/")
	}
	return name
}

// Claims returns keys to index a placement by. They cover every layout, since a placement does not say which it has.
func Claims(placement *v1alpha1.WorkPlacement) []string {
	claims := sets.New(claimMember, claimIndex+"="+indexOf(placement))
	add := func(kind string, names ...string) {
		for _, name := range names {
			name = claimOf(kind, name)
			claims.Insert(kind + "=" + name)
			for parent := range parents(name) {
				claims.Insert(kind + "/" + parent)
			}
		}
	}
	if directory, err := directoryOf(placement); err == nil {
		add(claimDirectory, directory)
	}
	if checkSize(placement.Spec.Workloads) == nil {
		add(claimFile, pathsOf(placement)...)
	}
	return claims.UnsortedList()
}

// rivals returns the placements at the site that may want a path which overlaps one of these.
func (s Site) rivals(ctx context.Context, peers Peers, kind string, names ...string) ([]*v1alpha1.WorkPlacement, error) {
	claims := sets.New[string]()
	for _, name := range names {
		name = claimOf(kind, name)
		claims.Insert(kind+"="+name, kind+"/"+name)
		for parent := range parents(name) {
			claims.Insert(kind + "=" + parent)
		}
	}
	return peers.Claiming(ctx, s.Occupant, claims.UnsortedList())
}
