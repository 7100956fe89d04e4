// Package volume reads a directory that untrusted containers have written. It never leaves it, and never blocks.
package volume

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
)

// maxLinks is the most links that one path may lead through, as in Linux.
const maxLinks = 40

// The reasons for which a file is refused. Each completes a sentence that starts with its name.
var (
	ErrOutside    = errors.New("is a link that leads outside the directory; copy the file instead")
	ErrLoop       = errors.New("is a link that loops; remove it")
	ErrDangling   = errors.New("is a link to a file that does not exist; remove it")
	ErrIrregular  = errors.New("is not a regular file; remove it")
	ErrUnreadable = errors.New("cannot be read; make it readable by all users")
)

// Volume is one of the directories that a pipeline's containers share.
type Volume struct {
	// Path is where the containers see it.
	Path string
	root *os.Root
}

// Entry is a regular file or a directory, with every link on the way to it resolved.
type Entry struct {
	fs.FileInfo
	path string
}

// Open opens the directory that containers see at an absolute path, and this process under a prefix.
func Open(prefix, directory string) (*Volume, error) {
	root, err := os.OpenRoot(filepath.Join(prefix, directory))
	if err != nil {
		return nil, err
	}
	return &Volume{Path: directory, root: root}, nil
}

// Close releases the directory.
func (v *Volume) Close() error {
	return v.root.Close()
}

// Top returns the directory itself.
func (v *Volume) Top() (Entry, error) {
	return v.stat(".")
}

// Find returns what a name in a directory stands for, or fs.ErrNotExist.
func (v *Volume) Find(directory Entry, name string) (Entry, error) {
	// os.Root refuses all absolute links, so they are followed here. It still confines each step.
	at, ahead, links := directory, []string{name}, 0
	for len(ahead) > 0 {
		next := path.Join(at.path, ahead[0])
		ahead = ahead[1:]
		if !filepath.IsLocal(next) {
			return Entry{}, ErrOutside
		}
		entry, err := v.stat(next)
		switch {
		case links > 0 && (errors.Is(err, fs.ErrNotExist) || !at.IsDir()):
			return Entry{}, ErrDangling
		case err != nil:
			return Entry{}, err
		case entry.Mode().Type() != fs.ModeSymlink:
			at = entry
			continue
		}
		if links++; links > maxLinks {
			return Entry{}, ErrLoop
		}
		var steps []string
		if at, steps, err = v.follow(at, entry); err != nil {
			return Entry{}, err
		}
		ahead = append(steps, ahead...)
	}
	if !at.IsDir() && !at.Mode().IsRegular() {
		return Entry{}, ErrIrregular
	}
	return at, nil
}

// follow returns where the target of a link in a directory starts, and the steps from there.
func (v *Volume) follow(directory, link Entry) (Entry, []string, error) {
	target, err := v.root.Readlink(link.path)
	if err != nil {
		return Entry{}, nil, explain(err)
	}
	if path.IsAbs(target) {
		inside, ok := strings.CutPrefix(target+"/", v.Path+"/")
		if !ok {
			return Entry{}, nil, ErrOutside
		}
		target = strings.TrimSuffix(inside, "/")
		directory, err = v.Top()
	}
	return directory, strings.Split(target, "/"), err
}

func (v *Volume) stat(name string) (Entry, error) {
	info, err := v.root.Lstat(name)
	return Entry{FileInfo: info, path: name}, explain(err)
}

// Is reports whether two entries are one.
func (e Entry) Is(other Entry) bool {
	return e.path == other.path
}

// Names returns up to that many names in a directory, in no order.
func (v *Volume) Names(directory Entry, limit int) ([]string, error) {
	file, err := v.open(directory)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	names, err := file.Readdirnames(limit)
	if errors.Is(err, io.EOF) {
		return nil, nil
	}
	return names, explain(err)
}

// Read hands a file to a function, which gets no more of it than the entry's size.
func (v *Volume) Read(entry Entry, consume func(io.Reader) error) error {
	if entry.IsDir() {
		return ErrIrregular
	}
	file, err := v.open(entry)
	if err != nil {
		return err
	}
	defer file.Close()
	return explain(consume(io.LimitReader(file, entry.Size())))
}

func (v *Volume) open(entry Entry) (*os.File, error) {
	file, err := v.root.OpenFile(entry.path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	return file, explain(err)
}

// explain drops the resolved path from an error, since callers name the path that the author knows.
func explain(err error) error {
	if errors.Is(err, fs.ErrPermission) {
		return ErrUnreadable
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot be read: %w", failure.Err)
	}
	return err
}
