package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

// writeArchive renames a whole file into place, so that make never takes half an archive for a finished one.
func writeArchive(path string, tag name.Tag, image v1.Image) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil { //nolint:gosec // Build output is not secret.
		return err
	}
	partial := path + ".partial"
	defer func() { _ = os.Remove(partial) }()
	if err := tarball.WriteToFile(partial, tag, image); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return os.Rename(partial, path)
}
