package layout

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/yaml"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/naming"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/workload"
)

const (
	indexDirectory = ".kratix"
	// longestIndexStem leaves room for the extension in a file's name.
	longestIndexStem = 250
)

// index lists a placement's files in mode none, by their paths below the store's own.
type index struct {
	Files []string `json:"files"`
}

func indexOf(placement *v1alpha1.WorkPlacement) string {
	stem := placement.Namespace + "-" + placement.Name
	if len(stem) > longestIndexStem {
		stem = naming.MD5(stem)
	}
	return path.Join(indexDirectory, stem+".yaml")
}

// readIndex returns the paths in an index, or nil if it is missing or mangled. Anyone who can push may have written it,
// so paths that a Work could not have are left out.
func (s Site) readIndex(ctx context.Context, files store.Files, placement *v1alpha1.WorkPlacement) (sets.Set[string], error) {
	content, err := files.Read(ctx, s.full(indexOf(placement)))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var stored index
	if yaml.Unmarshal(content, &stored) != nil || stored.Files == nil {
		return nil, nil
	}
	listed, own := sets.New[string](), sets.New(pathsOf(placement)...)
	for _, entry := range stored.Files {
		name, err := workload.CleanPath(trimBase(s.Path, entry, own))
		if err == nil && s.permits(name) == nil {
			listed.Insert(name)
		}
	}
	return listed, nil
}

// trimBase takes the Destination's path off an entry. Older indexes do not have it, so an entry that only makes
// sense as one of the placement's own paths is left whole.
func trimBase(base, entry string, own sets.Set[string]) string {
	if rest, isBelow := below(base, strings.TrimPrefix(entry, "/")); isBelow && (own.Has(rest) || !own.Has(entry)) {
		return rest
	}
	return entry
}

func (s Site) renderIndex(name string, listed sets.Set[string]) store.File {
	stored := index{Files: sets.List(listed)}
	for i, file := range stored.Files {
		stored.Files[i] = path.Join(s.Path, file)
	}
	content, _ := yaml.Marshal(stored) // Strings always encode.
	return store.File{Path: s.full(name), Content: content}
}
