package proxy

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
)

// ValidateIgnoredPath reports why pattern cannot be used in Config.IgnorePaths.
func ValidateIgnoredPath(pattern string) error {
	if err := checkPattern(pattern); err != nil {
		return fmt.Errorf("pattern %q %w", pattern, err)
	}
	return nil
}

// checkPattern does not quote the pattern, which may come from the secret file.
func checkPattern(pattern string) error {
	if !strings.HasPrefix(pattern, "/") {
		return errors.New("must start with /")
	}
	if strings.ContainsAny(pattern, "\r\n") {
		return errors.New("must not hold a line break")
	}
	if _, err := path.Match(pattern, ""); err != nil {
		return errors.New(`is not a valid glob: check its [, ] and \`)
	}
	return nil
}

// ignoredPaths are valid patterns for the paths whose traffic is not user activity.
type ignoredPaths []string

func (p ignoredPaths) match(requestPath string) bool {
	return slices.ContainsFunc(p, func(pattern string) bool {
		subject := requestPath
		if strings.HasSuffix(pattern, "/") {
			subject, _ = cutAfterSlashes(requestPath, strings.Count(pattern, "/"))
		}
		matched, _ := path.Match(pattern, subject)
		return matched
	})
}
