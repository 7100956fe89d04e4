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

// The user is numeric, because the kubelet cannot check runAsNonRoot against a name. It is also in
// /etc/passwd, because the kubelet passes on only the user id and containerd would fall back to group 0.
const (
	user       = "65532:65532"
	passwdFile = "nonroot:x:" + user + "::/tmp:/sbin/nologin\n"
	groupFile  = "nonroot:x:65532:\n"
)

// entry is a file, or a folder if its name ends in a slash.
type entry struct {
	name     string
	mode     int64
	contents []byte
}

// newLayer holds a writable /tmp, the user and the binary.
func newLayer(entrypoint string, binary []byte) (v1.Layer, error) {
	file, absolute := strings.CutPrefix(entrypoint, "/")
	top, _, _ := strings.Cut(file, "/")
	if !absolute || !fs.ValidPath(file) || top == "." || top == "tmp" || top == "etc" {
		return nil, fmt.Errorf("-entrypoint %q must be a file's clean, absolute path outside /tmp and /etc", entrypoint)
	}

	entries := []entry{
		{name: "tmp/", mode: 0o1777},
		{name: "etc/", mode: 0o755},
		{name: "etc/group", mode: 0o644, contents: []byte(groupFile)},
		{name: "etc/passwd", mode: 0o644, contents: []byte(passwdFile)},
	}
	for i, char := range file {
		if char == '/' {
			entries = append(entries, entry{name: file[:i+1], mode: 0o755})
		}
	}
	entries = append(entries, entry{name: file, mode: 0o755, contents: binary})

	packed, err := pack(entries)
	if err != nil {
		return nil, err
	}
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(packed)), nil }
	return tarball.LayerFromOpener(open, tarball.WithCompressedCaching)
}

// pack gives every entry to root, so the program cannot replace itself, and records no times.
func pack(entries []entry) ([]byte, error) {
	var packed bytes.Buffer
	writer := tar.NewWriter(&packed)
	for _, e := range entries {
		if err := writer.WriteHeader(&tar.Header{Name: e.name, Mode: e.mode, Size: int64(len(e.contents))}); err != nil {
			return nil, err
		}
		if _, err := writer.Write(e.contents); err != nil {
			return nil, err
		}
	}
	if err := writer.Close(); err != nil {
		return nil, err
	}
	return packed.Bytes(), nil
}
