package git

import (
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// object is a commit, a tree or a file's content. Once it has a hash it never changes, so trees share it freely, and
// what no tree refers to is garbage.
type object struct {
	hash plumbing.Hash
	kind plumbing.ObjectType
	size int
	// deflated is the content, in the form in which a pack holds it.
	deflated []byte
	// entries are a tree's.
	entries map[string]entry
}

// entry is a name's meaning in a tree. The zero value is a name that is not there.
type entry struct {
	mode filemode.FileMode
	*object
}

func (e entry) exists() bool      { return e.object != nil }
func (e entry) isDirectory() bool { return e.mode == filemode.Dir }
func (e entry) isFile() bool      { return e.mode.IsRegular() || e.mode == filemode.Executable }

var errCorrupt = errors.New("the server sent a malformed or incomplete commit")

var compressors = sync.Pool{New: func() any { return zlib.NewWriter(nil) }}

func newObject(kind plumbing.ObjectType, content []byte) *object {
	made, _ := streamObject(kind, len(content), func(sink io.Writer) error {
		_, err := sink.Write(content)
		return err
	})
	return made
}

// streamObject never holds the content uncompressed. It fails only if produce does.
func streamObject(kind plumbing.ObjectType, size int, produce func(io.Writer) error) (*object, error) {
	var deflated bytes.Buffer
	compressor := compressors.Get().(*zlib.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(&deflated)
	hasher := plumbing.NewHasher(kind, int64(size))
	err := produce(io.MultiWriter(hasher, compressor))
	_ = compressor.Close()
	return &object{hash: hasher.Sum(), kind: kind, size: size, deflated: bytes.Clone(deflated.Bytes())}, err
}

func (o *object) content() ([]byte, error) {
	inflater, err := zlib.NewReader(bytes.NewReader(o.deflated))
	if err != nil {
		return nil, err
	}
	content := make([]byte, o.size)
	_, err = io.ReadFull(inflater, content)
	return content, err
}

// index adds a tree and everything below it to a set of objects.
func (o *object) index(objects map[plumbing.Hash]*object) {
	if o == nil || objects[o.hash] != nil {
		return
	}
	objects[o.hash] = o
	for _, child := range o.entries {
		if child.mode != filemode.Submodule {
			child.index(objects)
		}
	}
}

func encodeTree(entries map[string]entry) *object {
	// Git sorts a directory as if its name ended in a slash.
	sortNames := make(map[string]entry, len(entries))
	for name, each := range entries {
		if each.isDirectory() {
			name += "/"
		}
		sortNames[name] = each
	}
	var content []byte
	for _, name := range slices.Sorted(maps.Keys(sortNames)) {
		each := sortNames[name]
		content = fmt.Appendf(content, "%o %s\x00%s", uint32(each.mode), strings.TrimSuffix(name, "/"), each.hash[:])
	}
	tree := newObject(plumbing.TreeObject, content)
	tree.entries = entries
	return tree
}

// decodeEntry reads the first entry of a tree's content.
func decodeEntry(content []byte) (name string, mode filemode.FileMode, hash plumbing.Hash, rest []byte, err error) {
	head, rest, _ := bytes.Cut(content, []byte{0})
	octal, name, _ := strings.Cut(string(head), " ")
	bits, err := strconv.ParseUint(octal, 8, 32)
	if err != nil || name == "" || strings.Contains(name, "/") || len(rest) < len(hash) {
		return "", 0, hash, nil, errCorrupt
	}
	return name, filemode.FileMode(bits), plumbing.Hash(rest), rest[len(hash):], nil
}
