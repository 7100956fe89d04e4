package main

import (
	"archive/tar"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

// newLayer holds a writable /tmp and the binary. Root owns every entry, so the program cannot
// replace itself, and none has a time, so the bytes depend on the inputs alone.
func newLayer(entrypoint string, binary []byte) (v1.Layer, error) {
	file, absolute := strings.CutPrefix(entrypoint, "/")
	if !absolute || file == "." || !fs.ValidPath(file) || strings.HasPrefix(file+"/", "tmp/") {
		return nil, fmt.Errorf("-entrypoint %q must be a file's clean, absolute path outside /tmp", entrypoint)
	}

	headers := []*tar.Header{{Typeflag: tar.TypeDir, Name: "tmp/", Mode: 0o1777}}
	for i, char := range file {
		if char == '/' {
			headers = append(headers, &tar.Header{Typeflag: tar.TypeDir, Name: file[:i+1], Mode: 0o755})
		}
	}
	headers = append(headers, &tar.Header{Typeflag: tar.TypeReg, Name: file, Mode: 0o755, Size: int64(len(binary))})

	var contents bytes.Buffer
	writer := tar.NewWriter(&contents)
	for _, header := range headers {
		if err := writer.WriteHeader(header); err != nil {
			return nil, err
		}
	}
	if _, err := writer.Write(binary); err != nil {
		return nil, err
	}
	if err := writer.Close(); err != nil {
		return nil, err
	}

	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(contents.Bytes())), nil }
	return tarball.LayerFromOpener(open, tarball.WithCompressedCaching)
}
