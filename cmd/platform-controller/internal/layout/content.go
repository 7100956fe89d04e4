package layout

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/workload"
)

// Content describes a placement's files without holding them.
type Content struct {
	// Size is their unpacked length.
	Size int
	// Part is what they come to in an aggregated file, in that layout.
	Part *v1alpha1.FilePart
}

// Inspect says why a placement's files cannot be written to the site, whatever the store holds.
func (s Site) Inspect(placement *v1alpha1.WorkPlacement) (Content, error) {
	files, err := unpack(placement)
	if err != nil {
		return Content{}, err
	}
	var content Content
	for _, file := range files {
		content.Size += len(file.Content)
		if s.Mode == v1alpha1.FilepathNone {
			if err := s.permits(file.Path); err != nil {
				return Content{}, err
			}
		}
	}
	if s.Mode == v1alpha1.FilepathAggregated {
		content.Part = new(partOf(join(files)))
	}
	return content, nil
}

// unpack returns a placement's files, by their clean paths within its group.
func unpack(placement *v1alpha1.WorkPlacement) ([]store.File, error) {
	if err := checkSize(placement.Spec.Workloads); err != nil {
		return nil, err
	}
	var files []store.File
	var taken tree
	room := workload.MaxUnpackedBytes
	for _, file := range placement.Spec.Workloads {
		name, err := workload.CleanPath(file.Filepath)
		if err != nil {
			return nil, err
		}
		if taken.overlaps(name) {
			return nil, fmt.Errorf("the path %q is listed twice, or as both a file and a directory", name)
		}
		taken.add(name)
		content, err := workload.Unpack(file.Content, room)
		if errors.Is(err, workload.ErrTooLarge) {
			return nil, fmt.Errorf("%w: %d bytes are taken, and file %q needs over %d", err, workload.MaxUnpackedBytes-room, name, room)
		} else if err != nil {
			return nil, fmt.Errorf("file %q: %w", name, err)
		}
		room -= len(content)
		files = append(files, store.File{Path: name, Content: content})
	}
	return files, nil
}

func checkSize(files []v1alpha1.Workload) error {
	if len(files) > workload.MaxFiles {
		return fmt.Errorf("there are %d files, and the limit is %d", len(files), workload.MaxFiles)
	}
	size := 0
	for _, file := range files {
		size += len(file.Filepath) + len(file.Content)
	}
	if size > workload.MaxPackedBytes {
		return fmt.Errorf("the packed files take %d bytes, and the limit is %d", size, workload.MaxPackedBytes)
	}
	return nil
}

// pathsOf returns those paths of a placement that a file may have.
func pathsOf(placement *v1alpha1.WorkPlacement) []string {
	paths := make([]string, 0, len(placement.Spec.Workloads))
	for _, file := range placement.Spec.Workloads {
		if name, err := workload.CleanPath(file.Filepath); err == nil {
			paths = append(paths, name)
		}
	}
	return paths
}

func join(files []store.File) []byte {
	contents := make([][]byte, len(files))
	for i, file := range files {
		contents[i] = file.Content
	}
	return bytes.Join(contents, separator)
}

func partOf(content []byte) v1alpha1.FilePart {
	sum := sha256.Sum256(content)
	return v1alpha1.FilePart{Size: int64(len(content)), SHA256: hex.EncodeToString(sum[:])}
}

// tree is a set of paths that knows the directories above them.
type tree struct {
	files, directories sets.Set[string]
}

func (t *tree) add(names ...string) {
	if t.files == nil {
		t.files, t.directories = sets.New[string](), sets.New[string]()
	}
	for _, name := range names {
		t.files.Insert(name)
		for parent := range parents(name) {
			t.directories.Insert(parent)
		}
	}
}

func (t *tree) overlaps(name string) bool {
	for parent := range parents(name) {
		if t.files.Has(parent) {
			return true
		}
	}
	return t.files.Has(name) || t.directories.Has(name)
}
