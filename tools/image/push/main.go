// Command push sends image archives and packaged charts to a registry, with the credentials of "docker login".
// The images of one name become a multi-architecture index, and the charts are changed to name the pushed images.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"
)

// localPrefix starts the name of each image as it is built.
const localPrefix = "localhost/quintet/"

// artifact is an image, an index or a chart.
type artifact interface {
	remote.Taggable
	Digest() (v1.Hash, error)
}

// upload is an artifact and its place in the registry, as "repository:tag".
type upload struct {
	name     string
	artifact artifact
}

func main() {
	registry := flag.String("registry", "", "where to push, as `host/path`")
	flag.Usage = func() { fmt.Fprintln(os.Stderr, "usage: push -registry HOST/PATH IMAGE.tar... CHART.tgz...") }
	flag.Parse()
	if err := run(*registry, flag.Args(), os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "push:", err)
		os.Exit(1)
	}
}

func run(registry string, files []string, out io.Writer) error {
	prefix := strings.TrimSuffix(registry, "/") + "/"
	// Strict validation wants a host. Without one, the library would choose Docker Hub.
	if _, err := name.NewRepository(prefix+"charts", name.StrictValidation); err != nil || strings.Contains(prefix, "//") {
		return fmt.Errorf("the registry %q is not a host and a path, as in REGISTRY=registry.example.com/quintet", registry)
	}
	uploads, missing, err := read(files, prefix)
	if err != nil {
		return err
	}
	for _, u := range uploads {
		digest, err := u.push(prefix)
		if err != nil {
			return fmt.Errorf("%s%s: %w", prefix, u.name, err)
		}
		_, _ = fmt.Fprintf(out, "%s%s@%s\n", prefix, u.name, digest)
	}
	for _, image := range missing {
		_, _ = fmt.Fprintf(out, "Not pushed: %s%s, which a chart names. It was not among the images built.\n", prefix, image)
	}
	return nil
}

// read opens every file before anything is pushed. The charts come last, so that none is there before its images.
// It also returns the images that a chart names and no file holds.
func read(files []string, prefix string) (uploads []upload, missing []string, err error) {
	byType := map[string][]string{}
	for _, file := range files {
		extension := filepath.Ext(file)
		if extension != ".tar" && extension != ".tgz" {
			return nil, nil, fmt.Errorf("%s is neither an image (.tar) nor a chart (.tgz)", file)
		}
		byType[extension] = append(byType[extension], file)
	}
	if len(files) == 0 {
		return nil, nil, errors.New("there is no image or chart to push")
	}
	images, err := readImages(byType[".tar"])
	if err != nil {
		return nil, nil, err
	}
	for _, file := range byType[".tgz"] {
		chart, err := readChart(file, prefix)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", file, err)
		}
		if err := chart.checkTags(images); err != nil {
			return nil, nil, err
		}
		missing = append(missing, slices.DeleteFunc(chart.images, func(image string) bool {
			return slices.ContainsFunc(images, func(u upload) bool { return u.name == image })
		})...)
		uploads = append(uploads, chart.upload)
	}
	return slices.Concat(images, uploads), missing, nil
}

func (u upload) push(prefix string) (v1.Hash, error) {
	tag, err := name.NewTag(prefix+u.name, name.StrictValidation)
	if err != nil {
		return v1.Hash{}, err
	}
	if err := remote.Push(tag, u.artifact, remote.WithAuthFromKeychain(authn.DefaultKeychain)); err != nil {
		return v1.Hash{}, err
	}
	return u.artifact.Digest()
}
