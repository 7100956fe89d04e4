package main

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// workspace is the modules of a draft's go.work, on their way to a version.
type workspace struct {
	draft   *draft
	version string
	file    *modfile.WorkFile
	// modules holds each go.mod by its folder.
	modules map[string]*modfile.File
	// sums holds the lines for go.sum of each module that is pinned, by its folder.
	sums map[string][]string
}

func readWorkspace(d *draft, version string) (*workspace, error) {
	content, err := d.read("go.work")
	if err != nil {
		return nil, err
	}
	w := &workspace{draft: d, version: version, modules: map[string]*modfile.File{}, sums: map[string][]string{}}
	if w.file, err = modfile.ParseWork("go.work", content, nil); err != nil {
		return nil, err
	}
	for _, use := range w.file.Use {
		name := path.Join(use.Path, "go.mod")
		if content, err = d.read(name); err != nil {
			return nil, err
		}
		if w.modules[path.Dir(name)], err = modfile.Parse(name, content, nil); err != nil {
			return nil, err
		}
	}
	return w, nil
}

func (w *workspace) folders() []string {
	return slices.Sorted(maps.Keys(w.modules))
}

func (w *workspace) path(folder string) string {
	return w.modules[folder].Module.Mod.Path
}

// siblings returns the folders of the workspace's modules that one requires.
func (w *workspace) siblings(folder string) []string {
	return slices.DeleteFunc(w.folders(), func(other string) bool {
		return !slices.ContainsFunc(w.modules[folder].Require, func(r *modfile.Require) bool { return r.Mod.Path == w.path(other) })
	})
}

// programs returns the chosen folders, or else all that people install from.
func (w *workspace) programs(chosen []string) []string {
	if len(chosen) > 0 {
		return chosen
	}
	return slices.DeleteFunc(w.folders(), func(folder string) bool { return !strings.HasPrefix(folder, "cmd/") })
}

// tags returns those of the chosen modules and what they require. With none chosen, it returns those of every module,
// and the bare version, which is for people to check out.
func (w *workspace) tags(chosen []string) ([]string, error) {
	var tags []string
	if len(chosen) == 0 {
		chosen, tags = w.folders(), []string{w.version}
	}
	for _, folder := range chosen {
		if w.modules[folder] == nil {
			return nil, fmt.Errorf("%q is not one of the modules %s", folder, strings.Join(w.folders(), ", "))
		}
		for _, needed := range append(w.siblings(folder), folder) {
			tags = append(tags, needed+"/"+w.version)
		}
	}
	slices.Sort(tags)
	return slices.Compact(tags), nil
}

// checkStandAlone refuses a module that builds only in the workspace, since a published version cannot be mended.
func checkStandAlone(root string, folders []string) error {
	for _, folder := range folders {
		alone := repository{root: filepath.Join(root, folder), env: []string{"GOWORK=off"}}
		if _, err := alone.output(nil, "go", "list", "-mod=readonly", "-deps", "./..."); err != nil {
			return fmt.Errorf("%s does not load without the workspace, so run `make tidy`: %w", folder, err)
		}
	}
	return nil
}
