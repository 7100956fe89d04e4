// Package layout decides which files a store holds for a Destination and its placements, as changes to that store.
// Unless it says otherwise, a path here is relative to the base: the store's path joined with the Destination's.
package layout

import (
	"iter"
	"path"
	"strings"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/workload"
)

// CleanBase returns a store's or a Destination's path in the form in which paths are compared: relative, and "." for
// the top. It fails for a path that leads upwards or into .git.
func CleanBase(directory string) (string, error) {
	relative := path.Clean(strings.TrimLeft(directory, "/"))
	if relative == "." {
		return relative, nil
	}
	return workload.CleanPath(relative)
}

// baseOf returns the base, from the top of the store.
func baseOf(location v1alpha1.Location) string {
	return path.Join(location.StorePath, location.Path)
}

// below returns the rest of a clean path that is below a directory.
func below(directory, name string) (string, bool) {
	if directory == "." {
		return name, name != "."
	}
	return strings.CutPrefix(name, directory+"/")
}

// covers reports whether a clean path is the directory, or below it.
func covers(directory, name string) bool {
	_, isBelow := below(directory, name)
	return isBelow || name == directory
}

// overlap reports whether two clean paths cannot belong to different owners.
func overlap(a, b string) bool {
	return covers(a, b) || covers(b, a)
}

// parents yields the directories above a clean path.
func parents(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range len(name) {
			if name[i] == '/' && !yield(name[:i]) {
				return
			}
		}
	}
}
