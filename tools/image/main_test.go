package main

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/validate"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func validOptions(t *testing.T) options {
	t.Helper()
	dir := t.TempDir()
	o := options{
		name:       "localhost/quintet/example:1.2.3",
		binary:     filepath.Join(dir, "example"),
		entrypoint: "/usr/bin/example",
		arch:       "amd64",
		out:        filepath.Join(dir, "images", "example.tar"),
	}
	must(t, os.WriteFile(o.binary, staticAMD64(t), 0o600))
	return o
}

func build(t *testing.T, o options) v1.Image {
	t.Helper()
	must(t, run(o))
	image, err := tarball.ImageFromPath(o.out, nil)
	must(t, err)
	must(t, validate.Image(image))
	return image
}

func TestArchiveKeepsTheNameAsGiven(t *testing.T) {
	o := validOptions(t)
	must(t, run(o))
	manifest, err := tarball.LoadManifest(func() (io.ReadCloser, error) { return os.Open(o.out) })
	must(t, err)
	if len(manifest) != 1 || !slices.Equal(manifest[0].RepoTags, []string{o.name}) {
		t.Errorf("got manifest %+v, want one image named %s", manifest, o.name)
	}
}

func TestImageRunsTheBinaryAsNonRoot(t *testing.T) {
	got, err := build(t, validOptions(t)).ConfigFile()
	must(t, err)
	want := v1.Config{
		User:       "65532:65532",
		Entrypoint: []string{"/usr/bin/example"},
		Labels: map[string]string{
			"org.opencontainers.image.source":  "https://github.com/quintet-io/quintet",
			"org.opencontainers.image.version": "1.2.3",
		},
	}
	if !reflect.DeepEqual(got.Config, want) {
		t.Errorf("got config %+v, want %+v", got.Config, want)
	}
	if platform := got.Platform().String(); platform != "linux/amd64" {
		t.Errorf("got platform %s, want linux/amd64", platform)
	}
	if got.Created.Unix() != 0 {
		t.Errorf("got creation time %s, want the epoch", got.Created)
	}
}

func TestImageHoldsTheBinaryItsUserAndTmp(t *testing.T) {
	layers, err := build(t, validOptions(t)).Layers()
	must(t, err)
	if len(layers) != 1 {
		t.Fatalf("got %d layers, want 1", len(layers))
	}
	contents, err := layers[0].Uncompressed()
	must(t, err)

	var got []string
	files := map[string][]byte{}
	for reader := tar.NewReader(contents); ; {
		entry, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		must(t, err)
		got = append(got, fmt.Sprintf("%s mode=%o uid=%d time=%d", entry.Name, entry.Mode, entry.Uid, entry.ModTime.Unix()))
		files[entry.Name], err = io.ReadAll(reader)
		must(t, err)
	}
	must(t, contents.Close())

	want := []string{
		"tmp/ mode=1777 uid=0 time=0",
		"etc/ mode=755 uid=0 time=0",
		"etc/group mode=644 uid=0 time=0",
		"etc/passwd mode=644 uid=0 time=0",
		"usr/ mode=755 uid=0 time=0",
		"usr/bin/ mode=755 uid=0 time=0",
		"usr/bin/example mode=755 uid=0 time=0",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got entries %q, want %q", got, want)
	}
	if !bytes.Equal(files["usr/bin/example"], staticAMD64(t)) {
		t.Error("the file in the image is not the binary")
	}
}

func TestArchiveIsReproducible(t *testing.T) {
	archiveOfBinaryFrom := func(modified time.Time) []byte {
		o := validOptions(t)
		must(t, os.Chtimes(o.binary, modified, modified))
		must(t, run(o))
		archive, err := os.ReadFile(o.out)
		must(t, err)
		return archive
	}
	if !bytes.Equal(archiveOfBinaryFrom(time.Now()), archiveOfBinaryFrom(time.Now().Add(-time.Hour))) {
		t.Error("the same binary gave two different archives")
	}
}

func TestBadInputWritesNothing(t *testing.T) {
	tests := []struct {
		name    string
		change  func(*options)
		wantErr string
	}{
		{"missing flag", func(o *options) { o.name = "" }, "required"},
		{"no version", func(o *options) { o.name = "localhost/quintet/example" }, "-name"},
		{"no registry", func(o *options) { o.name = "example:1.2.3" }, "-name"},
		{"missing binary", func(o *options) { o.binary += ".missing" }, "example.missing"},
		{"wrong architecture", func(o *options) { o.arch = "arm64" }, "GOARCH=arm64"},
		{"relative entrypoint", func(o *options) { o.entrypoint = "example" }, "-entrypoint"},
		{"unclean entrypoint", func(o *options) { o.entrypoint = "/../example" }, "-entrypoint"},
		{"folder as entrypoint", func(o *options) { o.entrypoint = "/" }, "-entrypoint"},
		{"entrypoint in /tmp", func(o *options) { o.entrypoint = "/tmp/example" }, "-entrypoint"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			o := validOptions(t)
			test.change(&o)
			if err := run(o); err == nil || !strings.Contains(err.Error(), test.wantErr) {
				t.Errorf("got error %v, want one with %q", err, test.wantErr)
			}
			if _, err := os.Stat(o.out); !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("got %v for the archive, want it not to exist", err)
			}
		})
	}
}
