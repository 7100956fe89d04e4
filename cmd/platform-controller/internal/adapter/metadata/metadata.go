// Package metadata reads the three files through which a pipeline steers its workflow. They are not trusted, and may
// hold secrets, so an error gives the line and never the text.
package metadata

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"path"
	"regexp"

	"go.yaml.in/yaml/v3"

	"github.com/quintet-io/quintet/cmd/platform-controller/internal/adapter/volume"
)

// The files that have a meaning.
const (
	StatusFile    = "status.yaml"
	SelectorsFile = "destination-selectors.yaml"
	ControlFile   = "workflow-control.yaml"
)

// The limits of each file.
const (
	maxBytes = 256 << 10
	// maxExpandedBytes counts an alias as what it stands for.
	maxExpandedBytes = 1 << 20
	// nodeBytes is what a node counts for beside its text, so that a great many empty ones still fit in memory.
	nodeBytes = 3
	maxDepth  = 64
)

// syntaxError matches the parser's errors that have a fixed text. Its others quote the file.
var syntaxError = regexp.MustCompile(`^yaml: (line \d+): ([^\n]*)$`)

// Directory holds the files. One that is missing reads as an empty one.
type Directory struct {
	Volume *volume.Volume
	// Log is warned of what is ignored.
	Log *slog.Logger
}

// load reads a file, and decodes its document if it has one.
func load[T any](d Directory, name string, decode func(*yaml.Node, *slog.Logger) (T, error)) (T, error) {
	var decoded T
	content, err := d.read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return decoded, nil
	}
	if err != nil {
		return decoded, fmt.Errorf("%s %w", path.Join(d.Volume.Path, name), err)
	}
	document, err := parse(content)
	if document != nil {
		decoded, err = decode(document, d.Log.With("file", name))
	}
	if err != nil {
		return decoded, fmt.Errorf("%s: %w", name, err)
	}
	return decoded, nil
}

func (d Directory) read(name string) (content []byte, err error) {
	top, err := d.Volume.Top()
	if err != nil {
		return nil, err
	}
	entry, err := d.Volume.Find(top, name)
	if err != nil {
		return nil, err
	}
	if entry.Size() > maxBytes {
		return nil, fmt.Errorf("has %d bytes, and the limit is %d (%d KiB)", entry.Size(), maxBytes, maxBytes>>10)
	}
	err = d.Volume.Read(entry, func(file io.Reader) (err error) {
		content, err = io.ReadAll(file)
		return err
	})
	return content, err
}

// parse returns the one document that is not empty, or nil. It has no aliases left.
func parse(content []byte) (*yaml.Node, error) {
	var found *yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		switch {
		case errors.Is(err, io.EOF):
			return found, nil
		case err != nil:
			if match := syntaxError.FindStringSubmatch(err.Error()); match != nil {
				return nil, fmt.Errorf("near %s: not valid YAML: %s", match[1], match[2])
			}
			return nil, errors.New("not valid YAML; check its first line, its encoding, and any value that starts with *")
		case isNull(document.Content[0]):
			continue
		case found != nil:
			return nil, at(document.Content[0], "a second document starts here; merge it into the first")
		}
		found = document.Content[0]
		room := maxExpandedBytes
		if err := expand(found, 0, &room); err != nil {
			return nil, err
		}
	}
}

// expand replaces each alias with its anchor, and holds the result to the limits.
func expand(node *yaml.Node, depth int, room *int) error {
	if depth > maxDepth {
		return at(node, "nested deeper than the limit of %d levels", maxDepth)
	}
	if *room -= len(node.Value) + nodeBytes; *room < 0 {
		return at(node, "aliases expand the file past the limit of %d MiB", maxExpandedBytes>>20)
	}
	for i, child := range node.Content {
		if child.Kind == yaml.AliasNode {
			node.Content[i] = child.Alias
		}
		if err := expand(node.Content[i], depth+1, room); err != nil {
			return err
		}
	}
	return nil
}
