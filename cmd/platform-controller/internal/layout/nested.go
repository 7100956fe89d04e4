package layout

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
)

func (s Site) writeNested(
	ctx context.Context, files store.Files, placement *v1alpha1.WorkPlacement, peers Peers,
) (store.Change, error) {
	rivals, err := s.rivals(ctx, peers, claimDirectory, s.Entry)
	if err != nil {
		return store.Change{}, err
	}
	holds := peers.Record(placement).has(s.Entry)
	for _, rival := range rivals {
		directory, _ := directoryOf(rival) // It was found by its directory.
		if rival.UID != placement.UID && yields(placement, rival, holds, peers.Record(rival).has(directory)) {
			return store.Change{}, conflict(s.Entry, rival)
		}
	}

	var change store.Change
	if change.Write, err = unpack(placement); err != nil {
		return store.Change{}, err
	}
	present, err := files.List(ctx, s.full(s.Entry))
	if err != nil {
		return store.Change{}, err
	}
	stale := sets.New(present...)
	for i, file := range change.Write {
		change.Write[i].Path = s.full(s.Entry, file.Path)
		stale.Delete(change.Write[i].Path)
	}
	change.Remove = sets.List(stale)
	return change, nil
}

func (s Site) removeNested(ctx context.Context, files store.Files, peers Peers) (store.Change, error) {
	heirs, err := s.rivals(ctx, peers, claimDirectory, s.Entry)
	if err != nil {
		return store.Change{}, err
	}
	var kept []string
	for _, heir := range heirs {
		directory, _ := directoryOf(heir) // It was found by its directory.
		kept = append(kept, s.full(directory))
	}
	for _, inner := range s.Inner {
		// Below an inner base the directory is still this placement's, since it was there first.
		if covers(s.Entry, inner.Path) {
			kept = append(kept, s.full(inner.Path))
		}
	}
	present, err := files.List(ctx, s.full(s.Entry))
	return store.Change{Remove: slices.DeleteFunc(present, func(name string) bool {
		return slices.ContainsFunc(kept, func(directory string) bool { return covers(directory, name) })
	})}, err
}
