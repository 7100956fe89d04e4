package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/sumdb/dirhash"
	"golang.org/x/mod/zip"
)

// pin makes every module require its siblings at the new version, in place of replacing them.
func (w *workspace) pin() error {
	for _, folder := range w.folders() {
		if err := w.pinModule(folder); err != nil {
			return fmt.Errorf("%s: %w", folder, err)
		}
	}
	w.file.Cleanup()
	return w.draft.write("go.work", modfile.Format(w.file.Syntax))
}

func (w *workspace) pinModule(folder string) error {
	if w.sums[folder] != nil {
		return nil
	}
	file := w.modules[folder]
	var sums []string
	for _, sibling := range w.siblings(folder) {
		path := w.path(sibling)
		// Even in a workspace, Go downloads the go.mod of a required version. With go.work pointing it at the folder,
		// the commit builds before its tags are pushed. "go install" never reads go.work.
		err := errors.Join(w.pinModule(sibling), file.AddRequire(path, w.version), file.DropReplace(path, ""),
			w.file.AddReplace(path, w.version, "./"+sibling, ""))
		if err != nil {
			return err
		}
		sums = append(sums, w.sums[sibling]...)
	}
	file.Cleanup()
	if len(file.Replace) > 0 {
		return fmt.Errorf("go.mod replaces %s, and `go install` refuses a module that replaces any", file.Replace[0].Old.Path)
	}
	content := modfile.Format(file.Syntax)
	err := errors.Join(w.draft.write(folder+"/go.mod", content), w.addSums(folder, sums))
	if err == nil {
		w.sums[folder], err = w.sum(folder, content)
	}
	return err
}

// addSums adds lines to a go.sum where `go mod tidy` would put them, in place of any for the same modules.
func (w *workspace) addSums(folder string, sums []string) error {
	if len(sums) == 0 {
		return nil
	}
	content, err := w.draft.read(folder + "/go.sum")
	if err != nil {
		return err
	}
	lines := slices.DeleteFunc(slices.Collect(strings.Lines(string(content))), func(line string) bool {
		return slices.ContainsFunc(sums, func(sum string) bool { return modulePath(sum) == modulePath(line) })
	})
	lines = append(lines, sums...)
	slices.SortStableFunc(lines, func(a, b string) int { return strings.Compare(modulePath(a), modulePath(b)) })
	return w.draft.write(folder+"/go.sum", []byte(strings.Join(lines, "")))
}

func modulePath(sum string) string {
	path, _, _ := strings.Cut(sum, " ")
	return path
}

// sum returns the lines for go.sum of a module as it is in the draft.
func (w *workspace) sum(folder string, goMod []byte) ([]string, error) {
	archive := filepath.Join(w.draft.scratch, "module.zip")
	if err := w.writeZip(archive, folder); err != nil {
		return nil, err
	}
	ofFiles, err := dirhash.HashZip(archive, dirhash.Hash1)
	if err != nil {
		return nil, err
	}
	ofGoMod, err := dirhash.Hash1([]string{"go.mod"}, func(string) (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(goMod)), nil
	})
	name := w.path(folder) + " " + w.version
	return []string{name + " " + ofFiles + "\n", name + "/go.mod " + ofGoMod + "\n"}, err
}

func (w *workspace) writeZip(archive, folder string) error {
	tree, err := w.draft.git(nil, "write-tree")
	if err != nil {
		return err
	}
	// CreateFromVCS takes no linked worktree, so it gets the main one, which has the same objects.
	gitDir, err := w.draft.git(nil, "rev-parse", "--path-format=absolute", "--git-common-dir")
	if err != nil {
		return err
	}
	var content bytes.Buffer
	version := module.Version{Path: w.path(folder), Version: w.version}
	if err := zip.CreateFromVCS(&content, version, filepath.Dir(gitDir), tree, folder); err != nil {
		return err
	}
	return os.WriteFile(archive, content.Bytes(), 0o600)
}
