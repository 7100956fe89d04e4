package git

import (
	"errors"
	"net/url"
	"regexp"
	"strings"
	"unicode"
)

// address is a repository's URL. Over SSH, its path is as the server is to be given it.
type address struct{ url.URL }

var shortForm = regexp.MustCompile(`^([^@:/]+)@(\[[0-9A-Fa-f:.]+\]|[^@:/\[\]]+):(.+)$`)

// No error quotes the URL, since a credential can hide anywhere in a malformed one.
var (
	errMalformedURL = errors.New(
		"spec.url is malformed; it must be https://host/path, ssh://user@host[:port]/path or user@host:path")
	errPasswordInURL = errors.New("spec.url holds a password; remove it, and put it in the Secret")
)

func parseAddress(text string) (address, error) {
	text = strings.TrimSpace(text)
	parsed, err := url.Parse(text)
	if part := shortForm.FindStringSubmatch(text); part != nil {
		parsed, err = &url.URL{Scheme: "ssh", User: url.User(part[1]), Host: part[2], Path: part[3]}, nil
	}
	if err != nil {
		return address{}, errMalformedURL
	}
	if _, hasPassword := parsed.User.Password(); hasPassword {
		return address{}, errPasswordInURL
	}
	switch {
	case parsed.Hostname() == "", parsed.RawQuery != "", parsed.Fragment != "", strings.ContainsFunc(parsed.Host, unicode.IsSpace),
		strings.HasPrefix(parsed.Path, "-"), strings.ContainsFunc(parsed.Path, unicode.IsControl):
	case parsed.Scheme == "https", parsed.Scheme == "http":
		return address{*parsed}, nil
	case parsed.Scheme == "ssh" && parsed.User.Username() != "" && parsed.Path != "":
		if strings.HasPrefix(parsed.Path, "/~") {
			parsed.Path = parsed.Path[1:]
		}
		return address{*parsed}, nil
	}
	return address{}, errMalformedURL
}
