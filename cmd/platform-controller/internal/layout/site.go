package layout

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/workload"
)

var shortID = regexp.MustCompile(`^[a-z0-9][-a-z0-9]{3}[a-z0-9]`)

// ShortID returns the start of a group's id, which names its directory and ends the names of its placements.
func ShortID(id string) (string, error) {
	if short := shortID.FindString(id); short != "" {
		return short, nil
	}
	return "", fmt.Errorf("the group id %.64q does not start with five lower-case letters or digits", id)
}

// For narrows a Destination's site to one of its placements.
func (s Site) For(placement *v1alpha1.WorkPlacement) (Site, error) {
	var err error
	switch s.Mode {
	case v1alpha1.FilepathAggregated:
		s.Entry = s.Aggregate
	case v1alpha1.FilepathNone:
		s.Entry = indexOf(placement)
	case v1alpha1.FilepathNested:
		if s.Entry, err = directoryOf(placement); err == nil {
			err = s.permits(s.Entry)
		}
	}
	return s, err
}

// Write returns the change that makes the site hold a placement's files.
func (s Site) Write(
	ctx context.Context, files store.Files, placement *v1alpha1.WorkPlacement, peers Peers,
) (store.Change, error) {
	switch s.Mode {
	case v1alpha1.FilepathAggregated:
		return s.aggregate(ctx, files, peers)
	case v1alpha1.FilepathNone:
		return s.writeFlat(ctx, files, placement, peers)
	default:
		return s.writeNested(ctx, files, placement, peers)
	}
}

// Remove returns the change that takes a placement's files out of the site. One that a live placement wants there is
// left to it, so that it is never absent.
func (s Site) Remove(
	ctx context.Context, files store.Files, placement *v1alpha1.WorkPlacement, peers Peers,
) (store.Change, error) {
	switch s.Mode {
	case v1alpha1.FilepathAggregated:
		return s.removeAggregated(ctx, files, placement, peers)
	case v1alpha1.FilepathNone:
		return s.removeFlat(ctx, files, placement, peers)
	default:
		return s.removeNested(ctx, files, peers)
	}
}

// permits says why a path is not for a Work to have.
func (s Site) permits(name string) error {
	if covers(indexDirectory, name) {
		return fmt.Errorf("the path %q is kept for indexes", name)
	}
	for _, canary := range s.canaries() {
		if overlap(canary.Path, name) {
			return fmt.Errorf("the path %q is kept for a canary file", name)
		}
	}
	for _, inner := range s.Inner {
		if overlap(inner.Path, name) {
			return fmt.Errorf("the path %q overlaps the directory of Destination %q", name, inner.Name)
		}
	}
	return nil
}

// full returns a path from the top of the store.
func (s Site) full(names ...string) string {
	return path.Join(baseOf(s.Location), path.Join(names...))
}

// directoryOf returns the directory that a placement has to itself in the nested layout.
func directoryOf(placement *v1alpha1.WorkPlacement) (string, error) {
	short, err := ShortID(placement.Spec.ID)
	if err != nil {
		return "", err
	}
	names := []string{"dependencies", placement.Spec.PromiseName}
	if placement.Spec.ResourceName != "" {
		namespace := cmp.Or(placement.Annotations[v1alpha1.AnnotationRequestNamespace], placement.Namespace)
		names = []string{"resources", namespace, placement.Spec.PromiseName, placement.Spec.ResourceName}
	}
	names = append(names, placement.Labels[v1alpha1.LabelPipelineName], short)
	for _, name := range names {
		if name == "." || name == ".." || strings.Contains(name, "/") {
			return "", fmt.Errorf("the name %.64q cannot be that of a directory", name)
		}
	}
	return workload.CleanPath(path.Join(names...))
}
