package userdata

import (
	"errors"
	"regexp"
	"slices"
	"strings"
)

// instance-manager pasted bootstrapArguments between single quotes, so the shell read whatever lay within a pair of
// the user's own, and removed the pair.
var (
	quotePair = regexp.MustCompile(`'([^']*)'`)
	// escapedQuote is either way to get a quote past that shell.
	escapedQuote = regexp.MustCompile(`'\\''|'"'"'`)
	quotedWord   = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+`)

	expansions = map[Family]*regexp.Regexp{
		AmazonLinux2: regexp.MustCompile(`(?:^|[^\\])(?:\$[\w{(]|` + "`)"),
		Windows:      regexp.MustCompile(`(?:^|[^` + "`" + `])\$[\w{(]`),
	}
)

// checkExpansions refuses a variable or command that instance-manager had expanded, and the kubelet would get as text.
func (in *inputs) checkExpansions() error {
	expansion, arguments := expansions[in.family], in.arguments
	if in.family == AmazonLinux2 {
		arguments = escapedQuote.ReplaceAllString(arguments, "")
	}
	if expansion == nil || !slices.ContainsFunc(quotePair.FindAllString(arguments, -1), expansion.MatchString) {
		return nil
	}
	return errors.New("bootstrapArguments has a variable or command between single quotes, which is not expanded: " +
		"write its value, or remove the single quotes if it is meant as text")
}

// forSystemd rewrites single quotes, since bootstrap.sh puts the flags between its own in a unit file, and systemd would
// drop them all. A pair still groups, and one that stands alone stays as text.
func forSystemd(arguments string) string {
	return quotedWord.ReplaceAllStringFunc(escapedQuote.ReplaceAllString(arguments, "'"), func(word string) string {
		if !strings.Contains(word, "'") {
			return word
		}
		word = strings.ReplaceAll(quotePair.ReplaceAllString(word, "$1"), "'", `\'`)
		if word == "" || strings.ContainsAny(word, " \t'") && !strings.Contains(word, `"`) {
			return `"` + word + `"`
		}
		return word
	})
}
