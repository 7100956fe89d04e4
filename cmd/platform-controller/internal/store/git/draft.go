package git

import (
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"

	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
)

// draft is the next commit's tree. It shares with the tip whatever it has not touched, and its own directories have
// no hash until it is sealed.
type draft struct {
	base *object
	root entry
	// blobs are the contents that it has added.
	blobs map[plumbing.Hash]*object
}

func newDraft(base *object) *draft {
	d := &draft{base: base, blobs: map[plumbing.Hash]*object{}}
	if base != nil {
		d.root = entry{filemode.Dir, base}
	}
	return d
}

// find follows directories, and never a link or a submodule. It returns the last entry that it reached, and its path.
func (d *draft) find(path string) (found entry, at string) {
	found, end := d.root, -1
	for name := range strings.SplitSeq(path, "/") {
		if !found.isDirectory() {
			break
		}
		found, end = found.entries[name], end+1+len(name)
	}
	return found, path[:max(end, 0)]
}

func (d *draft) get(path string) entry {
	if found, at := d.find(path); at == path {
		return found
	}
	return entry{}
}

// with returns a directory in which a path has an entry, or none. Git has no empty directories.
func (e entry) with(path string, value entry) entry {
	if !e.exists() || !e.hash.IsZero() {
		own := &object{entries: map[string]entry{}}
		if e.exists() {
			maps.Copy(own.entries, e.entries)
		}
		e = entry{filemode.Dir, own}
	}
	name, below, nested := strings.Cut(path, "/")
	if nested {
		value = e.entries[name].with(below, value)
	}
	if e.entries[name] = value; !value.exists() {
		delete(e.entries, name)
	}
	if len(e.entries) == 0 {
		return entry{}
	}
	return e
}

func (d *draft) Read(_ context.Context, path string) ([]byte, error) {
	if err := store.CheckPath(path); err != nil {
		return nil, err
	}
	file := d.get(path)
	switch {
	case !file.isFile():
		return nil, &fs.PathError{Op: "read", Path: path, Err: fs.ErrNotExist}
	case file.size > store.MaxReadBytes:
		return nil, store.TooLarge(path)
	}
	return file.content()
}

// List includes links and submodules, so that the owner of a directory can remove them.
func (d *draft) List(_ context.Context, directory string) (paths []string, err error) {
	prefix, err := store.Prefix(directory)
	if err != nil {
		return nil, err
	}
	top := d.root
	if prefix != "" {
		top = d.get(directory)
	}
	// Trees can repeat each other, so a small commit can have billions of paths. A long one counts as several.
	room := store.MaxListed
	var walk func(string, entry)
	walk = func(prefix string, tree entry) {
		for name, child := range tree.entries {
			if room -= 1 + (len(prefix)+len(name))>>8; room < 0 {
				return
			}
			if child.isDirectory() {
				walk(prefix+name+"/", child)
			} else {
				paths = append(paths, prefix+name)
			}
		}
	}
	if top.isDirectory() {
		walk(prefix, top)
	}
	if room < 0 {
		return nil, store.TooMany(directory)
	}
	slices.Sort(paths)
	return paths, nil
}

// seal returns the finished tree and the objects to push with it, of which there are none if it is the tip's.
func (d *draft) seal() (root *object, objects []*object) {
	packed := map[plumbing.Hash]bool{}
	var finish func(*object) *object
	finish = func(each *object) *object {
		if each.hash.IsZero() {
			for name, child := range each.entries {
				if child.mode != filemode.Submodule {
					each.entries[name] = entry{child.mode, finish(child.object)}
				}
			}
			each = encodeTree(each.entries)
		} else if d.blobs[each.hash] == nil {
			return each
		}
		if !packed[each.hash] {
			packed[each.hash], objects = true, append(objects, each)
		}
		return each
	}
	if !d.root.exists() {
		if d.base == nil {
			return nil, nil
		}
		d.root.object = &object{entries: map[string]entry{}}
	}
	if root = finish(d.root.object); d.base != nil && root.hash == d.base.hash {
		return d.base, nil
	}
	return root, objects
}
