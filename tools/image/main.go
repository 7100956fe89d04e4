// Command image wraps one static binary in a non-root container image, without Docker or a base image.
// The same inputs give the same bytes, as an archive that "ctr images import" and "docker load" accept.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"

	"github.com/google/go-containerregistry/pkg/name"
)

type options struct {
	name       string
	binary     string
	entrypoint string
	arch       string
	out        string
}

func main() {
	var o options
	flag.StringVar(&o.name, "name", "", "the image's full name, as `registry/repository:version`")
	flag.StringVar(&o.binary, "binary", "", "the `file` to run: a static Linux executable")
	flag.StringVar(&o.entrypoint, "entrypoint", "", "the binary's absolute `path` in the image")
	flag.StringVar(&o.arch, "arch", runtime.GOARCH, "the binary's `architecture`, as in GOARCH")
	flag.StringVar(&o.out, "out", "", "the archive `file` to write")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}

	if err := run(o); err != nil {
		fmt.Fprintln(os.Stderr, "image:", err)
		os.Exit(1)
	}
}

func run(o options) error {
	if o.name == "" || o.binary == "" || o.entrypoint == "" || o.out == "" {
		return errors.New("-name, -binary, -entrypoint and -out are required")
	}
	tag, err := name.NewTag(o.name, name.StrictValidation)
	if err != nil {
		return fmt.Errorf("-name %q is not registry/repository:version: %w", o.name, err)
	}
	binary, err := os.ReadFile(o.binary)
	if err != nil {
		return err
	}
	if err := checkStatic(binary, o.arch); err != nil {
		return fmt.Errorf("%s: %w", o.binary, err)
	}
	layer, err := newLayer(o.entrypoint, binary)
	if err != nil {
		return err
	}
	image, err := newImage(layer, o.entrypoint, o.arch, tag.TagStr())
	if err != nil {
		return err
	}
	return writeArchive(o.out, tag, image)
}
