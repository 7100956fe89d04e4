package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// repository runs programs in a checkout.
type repository struct {
	root string
	env  []string
}

func (r repository) output(input []byte, program string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...) //nolint:noctx // Ctrl-C reaches it too.
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stderr = r.root, append(os.Environ(), r.env...), bytes.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w\n%s", program, args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, nil
}

// git returns what Git prints, without the last newline.
func (r repository) git(input []byte, args ...string) (string, error) {
	out, err := r.output(input, "git", args...)
	return strings.TrimSuffix(string(out), "\n"), err
}

func (r repository) checkClean() error {
	changes, err := r.git(nil, "status", "--porcelain", "--untracked-files=normal")
	if changes != "" {
		return fmt.Errorf("a release is made from HEAD, so commit or remove these changes first:\n%s", changes)
	}
	return err
}

func (r repository) checkUnused(tags []string) error {
	existing, err := r.git(nil, append([]string{"tag", "--list"}, tags...)...)
	if existing != "" {
		return fmt.Errorf("these tags exist, so choose another version:\n%s", existing)
	}
	return err
}

// tag makes all of the tags or none.
func (r repository) tag(commit string, tags []string) error {
	var transaction []byte
	for _, tag := range tags {
		transaction = fmt.Appendf(transaction, "create refs/tags/%s %s\n", tag, commit)
	}
	_, err := r.git(transaction, "update-ref", "--stdin")
	return err
}

// draft is HEAD's files with edits. It has an index of its own, so the checkout never shows them.
type draft struct {
	repository
	parent  string
	scratch string
}

func (r repository) newDraft() (*draft, error) {
	parent, err := r.git(nil, "rev-parse", "HEAD")
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "quintet-release-")
	if err != nil {
		return nil, err
	}
	r.env = []string{"GIT_INDEX_FILE=" + filepath.Join(scratch, "index")}
	d := &draft{repository: r, parent: parent, scratch: scratch}
	if _, err := d.git(nil, "read-tree", parent); err != nil {
		d.discard()
		return nil, err
	}
	return d, nil
}

func (d *draft) discard() {
	_ = os.RemoveAll(d.scratch)
}

func (d *draft) read(path string) ([]byte, error) {
	return d.output(nil, "git", "cat-file", "blob", ":"+path)
}

func (d *draft) write(path string, content []byte) error {
	blob, err := d.git(content, "hash-object", "-w", "--stdin")
	if err != nil {
		return err
	}
	_, err = d.git(nil, "update-index", "--add", "--cacheinfo", "100644", blob, path)
	return err
}

func (d *draft) commit(message string) (string, error) {
	tree, err := d.git(nil, "write-tree")
	if err != nil {
		return "", err
	}
	return d.git([]byte(message+"\n"), "commit-tree", "-p", d.parent, tree)
}
