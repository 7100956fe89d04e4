// Package output packs the files that a pipeline has left for delivery, within the limits of a Work.
package output

import (
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/adapter/volume"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/workload"
)

const (
	// maxEntries counts directories too, which links could multiply without end.
	maxEntries = 4 * workload.MaxFiles
	// framingBytes is the JSON around each file in a Work.
	framingBytes = len(`{"content":"","filepath":""},`)
)

// Output is all that a pipeline has produced.
type Output struct {
	// Files are in name order, depth first.
	Files []v1alpha1.Workload
	// Directories are those at the top, the empty ones included.
	Directories sets.Set[string]
}

// Read packs every file of a volume. A link counts as what it leads to.
func Read(files *volume.Volume) (Output, error) {
	found := listing{volume: files, directories: sets.New[string]()}
	top, err := files.Top()
	if err != nil {
		return Output{}, found.refuse(".", err)
	}
	if err := found.walk(".", top, nil); err != nil {
		return Output{}, err
	}
	if err := found.checkLimits(); err != nil {
		return Output{}, err
	}
	packed, err := found.pack()
	return Output{Files: packed, Directories: found.directories}, err
}

// listing is what a volume holds, before any of it is read.
type listing struct {
	volume      *volume.Volume
	files       []file
	directories sets.Set[string]
	entries     int
}

type file struct {
	name  string
	entry volume.Entry
}

func (l *listing) refuse(name string, err error) error {
	return fmt.Errorf("%q %w", path.Join(l.volume.Path, name), err)
}

func (l *listing) walk(name string, directory volume.Entry, above []volume.Entry) error {
	if slices.ContainsFunc(above, directory.Is) {
		return l.refuse(name, volume.ErrLoop)
	}
	children, err := l.volume.Names(directory, maxEntries-l.entries+1)
	if err != nil {
		return l.refuse(name, err)
	}
	if l.entries += len(children); l.entries > maxEntries {
		return fmt.Errorf("%s has over %d files and directories, and the limit is %d files; produce fewer",
			l.volume.Path, maxEntries, workload.MaxFiles)
	}
	if len(above) == 1 {
		l.directories.Insert(name)
	}
	above = append(slices.Clip(above), directory)
	slices.Sort(children)
	for _, child := range children {
		childName := path.Join(name, child)
		if err := l.checkName(childName); err != nil {
			return err
		}
		entry, err := l.volume.Find(directory, child)
		if err != nil {
			return l.refuse(childName, err)
		}
		if !entry.IsDir() {
			l.files = append(l.files, file{name: childName, entry: entry})
		} else if err := l.walk(childName, entry, above); err != nil {
			return err
		}
	}
	return nil
}

func (l *listing) checkName(name string) error {
	_, err := workload.CleanPath(name)
	switch {
	case errors.Is(err, workload.ErrGitDirectory):
		return l.refuse(name, errors.New("is Git's own directory, which cannot be delivered; remove it from the output"))
	case err != nil:
		return fmt.Errorf("in %s, %w; rename it", l.volume.Path, err)
	}
	return nil
}

func (l *listing) checkLimits() error {
	if len(l.files) > workload.MaxFiles {
		return fmt.Errorf("%s has %d files, and the limit is %d; split them between pipelines",
			l.volume.Path, len(l.files), workload.MaxFiles)
	}
	var size float64 // The sizes of sparse files could overflow an integer.
	for _, file := range l.files {
		size += float64(file.entry.Size())
	}
	if size > workload.MaxUnpackedBytes {
		return fmt.Errorf("%s holds %.0f bytes, and the limit is %d (%d MiB); split it between pipelines",
			l.volume.Path, size, workload.MaxUnpackedBytes, workload.MaxUnpackedBytes>>20)
	}
	return nil
}

func (l *listing) pack() ([]v1alpha1.Workload, error) {
	var files []v1alpha1.Workload
	var packed meter
	for _, file := range l.files {
		packed.total += len(file.name) + framingBytes
		if err := l.volume.Read(file.entry, func(content io.Reader) error { return workload.PackTo(&packed, content) }); err != nil {
			return nil, l.refuse(file.name, err)
		}
		files = append(files, v1alpha1.Workload{Filepath: file.name, Content: packed.kept.String()})
		packed.kept.Reset()
	}
	if packed.total > workload.MaxPackedBytes {
		return nil, fmt.Errorf("%s takes %d bytes once it is compressed and encoded, and the limit is %d (%d KiB); "+
			"split it between pipelines", l.volume.Path, packed.total, workload.MaxPackedBytes, workload.MaxPackedBytes>>10)
	}
	return files, nil
}

// meter counts all that is written to it, so that a refusal can state the size, but keeps nothing past the limit.
type meter struct {
	kept  strings.Builder
	total int
}

func (m *meter) Write(data []byte) (int, error) {
	if m.total += len(data); m.total <= workload.MaxPackedBytes {
		m.kept.Write(data)
	}
	return len(data), nil
}
