package layout

import (
	"path"
	"strings"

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

// within reports whether a clean path is below a directory.
func within(directory, name string) bool {
	return directory == "." || strings.HasPrefix(name, directory+"/")
}
