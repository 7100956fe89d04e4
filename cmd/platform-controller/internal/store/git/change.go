package git

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"

	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
)

// Git reads these files itself, under any name that some file system takes for theirs, and finds a commit corrupt if
// it dislikes them.
var (
	modulesFile    = regexp.MustCompile(`(?i)(^|/)(\.gitmodules|gitmod~[1-4]|gi7eba~[1-9])[. ]*(:|/|$)`)
	attributesFile = regexp.MustCompile(`(?i)(^|/)(\.gitattributes|gitatt~[1-4]|gi7d29~[1-9])[. ]*(:[^/]*)?(/|$)`)
)

const maxAttributesLine = 2047

// step is a path, and the entry that it had before.
type step struct {
	path   string
	before entry
}

// apply makes the whole of an update's change, or none of it.
func (d *draft) apply(ctx context.Context, update store.Update) (changed bool, err error) {
	change, err := update.Plan(ctx, d)
	if err != nil {
		return false, err
	}
	steps, err := d.edit(change)
	if err != nil {
		for _, each := range slices.Backward(steps) {
			d.root = d.root.with(each.path, each.before)
		}
		return false, err
	}
	return len(steps) > 0, nil
}

// edit removes first, which within one commit comes to the same, and lets a file and a directory trade places.
func (d *draft) edit(change store.Change) (steps []step, err error) {
	set := func(path string, before, after entry) {
		d.root, steps = d.root.with(path, after), append(steps, step{path, before})
	}
	write, remove := netEffect(change)
	for _, path := range remove {
		// Whatever is there may go, however oddly someone else named it.
		if before := d.get(path); before.exists() && !before.isDirectory() {
			set(path, before, entry{})
		} else if err := store.CheckPath(path); err != nil {
			return steps, err
		}
	}
	for _, file := range write {
		if err := checkFile(file); err != nil {
			return steps, err
		}
		before, at := d.find(file.Path)
		if before.exists() && (at != file.Path || before.isDirectory() || before.mode == filemode.Submodule) {
			return steps, fmt.Errorf("%q cannot be written, because %q is %s in the repository", file.Path, at, before.describe())
		}
		id := plumbing.ComputeHash(plumbing.BlobObject, file.Content)
		if before.isFile() && before.hash == id {
			continue
		}
		if d.blobs[id] == nil {
			d.blobs[id] = newObject(plumbing.BlobObject, file.Content)
		}
		after := entry{filemode.Regular, d.blobs[id]}
		if before.mode == filemode.Executable {
			after.mode = before.mode
		}
		set(file.Path, before, after)
	}
	return steps, nil
}

// netEffect leaves each path with the last thing that a change does to it.
func netEffect(change store.Change) (write []store.File, remove []string) {
	final := map[string][]byte{}
	for _, file := range change.Write {
		final[file.Path] = file.Content
	}
	for _, path := range change.Remove {
		delete(final, path)
	}
	for _, file := range change.Last {
		final[file.Path] = file.Content
	}
	for _, path := range slices.Sorted(maps.Keys(final)) {
		write = append(write, store.File{Path: path, Content: final[path]})
	}
	return write, slices.DeleteFunc(slices.Clone(change.Remove), func(path string) bool {
		_, written := final[path]
		return written
	})
}

func checkFile(file store.File) error {
	if err := store.CheckPath(file.Path); err != nil {
		return err
	}
	if len(file.Content) > maxObjectBytes {
		return fmt.Errorf("%q is larger than the limit of %d MiB", file.Path, maxObjectBytes>>20)
	}
	visible := strings.Join(strings.FieldsFunc(file.Path, func(r rune) bool { return unicode.Is(unicode.Cf, r) }), "")
	attributes := attributesFile.FindString(visible)
	if modulesFile.MatchString(visible) || strings.HasSuffix(attributes, "/") {
		return fmt.Errorf("%q has a name that Git keeps for itself", file.Path)
	}
	if attributes != "" {
		for line := range bytes.SplitSeq(file.Content, []byte("\n")) {
			if len(line) > maxAttributesLine {
				return fmt.Errorf("%q has a line that is longer than Git's limit of %d bytes", file.Path, maxAttributesLine)
			}
		}
	}
	return nil
}

func (e entry) describe() string {
	switch e.mode {
	case filemode.Dir:
		return "a directory"
	case filemode.Symlink:
		return "a symbolic link"
	case filemode.Submodule:
		return "a submodule"
	default:
		return "a file"
	}
}
