// Command release makes the commit that "go install MODULE@VERSION" needs, and tags it.
// The commit is a child of HEAD that no branch holds. No file or branch changes, and nothing is pushed.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// The charts put the version in a label, whose value can be no longer than this.
const maxVersionLength = 63

func main() {
	version := flag.String("version", "", "the `version` to release, such as v0.2.0")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: release -version VERSION [FOLDER...]")
		fmt.Fprintln(os.Stderr, "Tags the modules in those folders and the ones that they require, or else every module.")
	}
	flag.Parse()
	if err := run(".", *version, flag.Args(), os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func run(root, version string, chosen []string, out io.Writer) error {
	version, err := parseVersion(version)
	if err != nil {
		return err
	}
	repo := repository{root: root}
	if err := repo.checkClean(); err != nil {
		return err
	}
	draft, err := repo.newDraft()
	if err != nil {
		return err
	}
	defer draft.discard()
	modules, err := readWorkspace(draft, version)
	if err != nil {
		return err
	}
	tags, err := modules.tags(chosen)
	if err != nil {
		return err
	}
	if err := repo.checkUnused(tags); err != nil {
		return err
	}
	if err := checkStandAlone(root, modules.programs(chosen)); err != nil {
		return err
	}

	// The version comes first, since it is part of a module whose checksum the others record.
	if err := stamp(draft, strings.TrimPrefix(version, "v")); err != nil {
		return err
	}
	if err := modules.pin(); err != nil {
		return err
	}
	commit, err := draft.commit("Release " + strings.Join(append(chosen, version), " "))
	if err != nil {
		return err
	}
	if err := repo.tag(commit, tags); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "Tagged %.12s as %s. Nothing is pushed. To publish it:\n\n  git push --atomic origin %s\n",
		commit, version, strings.Join(tags, " "))
	return err
}

// parseVersion returns a version that suits a Go module, an image's tag and a chart alike. Its "v" is optional.
func parseVersion(given string) (string, error) {
	version := "v" + strings.TrimPrefix(given, "v")
	switch major := semver.Major(version); {
	case given == "":
		return "", errors.New("name the version, as in VERSION=v0.2.0")
	case semver.Canonical(version) != version || module.IsPseudoVersion(version) || strings.HasSuffix(version, "-"):
		return "", fmt.Errorf("%q is not a version like v0.2.0 or v0.2.0-rc.1", given)
	case major != "v0" && major != "v1":
		return "", fmt.Errorf("%s needs module paths that end in /%s", version, major)
	case len(version) > maxVersionLength:
		return "", fmt.Errorf("%s is longer than the %d characters of a label", version, maxVersionLength)
	}
	return version, nil
}
