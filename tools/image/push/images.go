package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

// variant is an image for one platform.
type variant struct {
	image    v1.Image
	platform v1.Platform
}

// readImages returns one upload for each name that the archives carry.
func readImages(files []string) ([]upload, error) {
	byName := map[string][]variant{}
	for _, file := range files {
		name, read, err := readImage(file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		if slices.ContainsFunc(byName[name], func(other variant) bool { return other.platform.Equals(read.platform) }) {
			return nil, fmt.Errorf("%s is a second image of %s for %s", file, name, read.platform)
		}
		byName[name] = append(byName[name], read)
	}
	var uploads []upload
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		uploads = append(uploads, upload{name: name, artifact: combine(byName[name])})
	}
	return uploads, nil
}

func readImage(file string) (string, variant, error) {
	open := func() (io.ReadCloser, error) { return os.Open(file) }
	manifest, err := tarball.LoadManifest(open)
	if err != nil {
		return "", variant{}, err
	}
	if len(manifest) != 1 || len(manifest[0].RepoTags) != 1 || !strings.HasPrefix(manifest[0].RepoTags[0], localPrefix) {
		return "", variant{}, errors.New("it must hold one image, whose name starts with " + localPrefix)
	}
	image, err := tarball.Image(open, nil)
	if err != nil {
		return "", variant{}, err
	}
	config, err := image.ConfigFile()
	if err != nil {
		return "", variant{}, err
	}
	platform := v1.Platform{OS: config.OS, Architecture: config.Architecture}
	return strings.TrimPrefix(manifest[0].RepoTags[0], localPrefix), variant{image: image, platform: platform}, nil
}

func combine(variants []variant) artifact {
	if len(variants) == 1 {
		return variants[0].image
	}
	// The images have Docker's media types, and some clients refuse those in an OCI index.
	index := mutate.IndexMediaType(empty.Index, types.DockerManifestList)
	for _, v := range variants {
		index = mutate.AppendManifests(index, mutate.IndexAddendum{Add: v.image, Descriptor: v1.Descriptor{Platform: &v.platform}})
	}
	return index
}
