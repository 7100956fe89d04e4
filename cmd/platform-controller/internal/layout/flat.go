package layout

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
)

// writeFlat lists a file in the index before writing it, and until it has been removed. A bucket that fails halfway
// then holds no file that nobody would clean up.
func (s Site) writeFlat(
	ctx context.Context, files store.Files, placement *v1alpha1.WorkPlacement, peers Peers,
) (store.Change, error) {
	listed, err := s.readIndex(ctx, files, placement)
	if err != nil {
		return store.Change{}, err
	}
	if err := s.checkFlat(ctx, files, placement, listed, peers); err != nil {
		return store.Change{}, err
	}
	contents, err := unpack(placement)
	if err != nil {
		return store.Change{}, err
	}
	wanted := sets.New(pathsOf(placement)...)
	stale := listed.Difference(wanted)
	change, err := s.release(ctx, files, placement, stale, peers)
	if err != nil {
		return store.Change{}, err
	}
	if listed == nil || !listed.IsSuperset(wanted) {
		change.Write = append(change.Write, s.renderIndex(s.Entry, wanted.Union(listed)))
	}
	for _, file := range contents {
		change.Write = append(change.Write, store.File{Path: s.full(file.Path), Content: file.Content})
	}
	if len(stale) > 0 {
		change.Last = []store.File{s.renderIndex(s.Entry, wanted)}
	}
	return change, nil
}

// checkFlat fails if another placement holds the index, or one of the paths.
func (s Site) checkFlat(
	ctx context.Context, files store.Files, placement *v1alpha1.WorkPlacement, listed sets.Set[string], peers Peers,
) error {
	hasWritten := peers.Record(placement).has(s.Entry)
	namesakes, err := s.rivals(ctx, peers, claimIndex, s.Entry)
	if err != nil {
		return err
	}
	for _, rival := range namesakes {
		if rival.UID != placement.UID && yields(placement, rival, hasWritten, peers.Record(rival).has(s.Entry)) {
			return conflict(s.Entry, rival)
		}
	}

	wanted := pathsOf(placement)
	rivals, err := s.rivals(ctx, peers, claimFile, wanted...)
	if err != nil {
		return err
	}
	for _, rival := range rivals {
		if rival.UID == placement.UID {
			continue
		}
		held, err := s.holdings(ctx, files, rival, peers)
		if err != nil {
			return err
		}
		var theirs tree
		theirs.add(held.UnsortedList()...)
		for _, name := range wanted {
			if yields(placement, rival, listed.Has(name) || (listed == nil && hasWritten), theirs.overlaps(name)) {
				return conflict(name, rival)
			}
		}
	}
	return nil
}

// holdings returns what a placement's index lists. If that was lost, or has not moved here yet, its spec stands in.
func (s Site) holdings(
	ctx context.Context, files store.Files, placement *v1alpha1.WorkPlacement, peers Peers,
) (sets.Set[string], error) {
	listed, err := s.readIndex(ctx, files, placement)
	if err == nil && listed == nil && peers.Record(placement).has(indexOf(placement)) {
		listed = sets.New(slices.DeleteFunc(pathsOf(placement), func(name string) bool { return s.permits(name) != nil })...)
	}
	return listed, err
}

func (s Site) removeFlat(
	ctx context.Context, files store.Files, placement *v1alpha1.WorkPlacement, peers Peers,
) (store.Change, error) {
	namesakes, err := s.rivals(ctx, peers, claimIndex, s.Entry)
	if err != nil || len(namesakes) > 0 {
		return store.Change{}, err
	}
	held, err := s.readIndex(ctx, files, placement)
	if err == nil && held == nil && peers.Record(placement).isAt(s.Location) {
		held, err = s.recognize(ctx, files, placement)
	}
	if err != nil {
		return store.Change{}, err
	}
	change, err := s.release(ctx, files, placement, held, peers)
	change.Remove = append(change.Remove, s.full(s.Entry))
	return change, err
}

// recognize stands in for a lost index. It returns the paths that have the placement's content, since a file with other
// content may be someone else's.
func (s Site) recognize(ctx context.Context, files store.Files, placement *v1alpha1.WorkPlacement) (sets.Set[string], error) {
	found := sets.New[string]()
	contents, _ := unpack(placement) // Bad content was never written.
	for _, file := range contents {
		if s.permits(file.Path) != nil {
			continue
		}
		present, err := files.Read(ctx, s.full(file.Path))
		if err == nil && bytes.Equal(present, file.Content) {
			found.Insert(file.Path)
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return found, nil
}

// release removes files, except that one which another placement wants passes to that placement's index.
func (s Site) release(
	ctx context.Context, files store.Files, placement *v1alpha1.WorkPlacement, names sets.Set[string], peers Peers,
) (store.Change, error) {
	heirs, err := s.rivals(ctx, peers, claimFile, names.UnsortedList()...)
	if err != nil {
		return store.Change{}, err
	}
	holdings := make([]sets.Set[string], len(heirs))
	for i, heir := range heirs {
		if heir.UID == placement.UID {
			continue
		}
		if holdings[i], err = s.holdings(ctx, files, heir, peers); err != nil {
			return store.Change{}, err
		}
		names = names.Difference(holdings[i])
	}
	var change store.Change
	for i, heir := range heirs {
		if passed := names.Intersection(sets.New(pathsOf(heir)...)); heir.UID != placement.UID && len(passed) > 0 {
			change.Write = append(change.Write, s.renderIndex(indexOf(heir), passed.Union(holdings[i])))
			names = names.Difference(passed)
		}
	}
	for _, name := range sets.List(names) {
		change.Remove = append(change.Remove, s.full(name))
	}
	return change, nil
}
