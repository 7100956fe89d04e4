package workload

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// maxPathBytes leaves room for the directories above a file in an S3 key, which holds 1024.
	maxPathBytes = 512
	// maxNameBytes is the longest name that a checkout could hold.
	maxNameBytes = 255
	maxDepth     = 32
)

// ErrGitDirectory means that a path leads into .git.
var ErrGitDirectory = errors.New("leads into .git")

// gitDirectory matches the names that some file system takes for .git, and that Git therefore refuses.
var gitDirectory = regexp.MustCompile(`(?i)^(\.git|git~1)[. ]*(:.*)?$`)

// CleanPath returns a relative path in its shortest form, or says why no file may have it.
func CleanPath(name string) (string, error) {
	if len(name) > maxPathBytes {
		return "", fmt.Errorf("the path %.64q… is longer than the limit of %d bytes", name, maxPathBytes)
	}
	cleaned := path.Clean(name)
	if err := checkPath(cleaned); err != nil {
		return "", fmt.Errorf("the path %q %w", name, err)
	}
	return cleaned, nil
}

func checkPath(cleaned string) error {
	names := strings.Split(cleaned, "/")
	switch {
	case cleaned == ".":
		return errors.New("names no file")
	case path.IsAbs(cleaned) || names[0] == "..":
		return errors.New("leads outside its directory")
	case !utf8.ValidString(cleaned) || strings.ContainsFunc(cleaned, unicode.IsControl) || strings.Contains(cleaned, `\`):
		return errors.New("has a backslash, a control character or a byte that is not UTF-8")
	case len(names) > maxDepth:
		return fmt.Errorf("is deeper than the limit of %d levels", maxDepth)
	}
	for _, name := range names {
		if len(name) > maxNameBytes {
			return fmt.Errorf("has a name that is longer than the limit of %d bytes", maxNameBytes)
		}
		if gitDirectory.MatchString(strings.Map(dropInvisible, name)) {
			return ErrGitDirectory
		}
	}
	return nil
}

// dropInvisible leaves out the characters that HFS+ ignores in a name.
func dropInvisible(r rune) rune {
	if unicode.Is(unicode.Cf, r) {
		return -1
	}
	return r
}
