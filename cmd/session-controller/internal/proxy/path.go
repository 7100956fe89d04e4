package proxy

import (
	"cmp"
	"net/url"
	"strings"
)

// sentPath returns the path as the client spelled it. EscapedPath alone would
// respell one that holds a character such as |, and turn its %2F into / on the way.
func sentPath(u *url.URL) string {
	return cmp.Or(u.RawPath, u.EscapedPath())
}

// setSentPath makes a request for u spell its path as given.
func setSentPath(u *url.URL, sent string) {
	u.Path, _ = url.PathUnescape(sent) // The server has refused malformed escapes.
	u.RawPath = sent
	// Opaque goes out verbatim, except that a leading // would be read as a host.
	if !strings.HasPrefix(sent, "//") {
		u.Opaque = sent
	}
}

// cutAfterSlashes splits s after its nth slash. If it has fewer, all of it is the head.
func cutAfterSlashes(s string, n int) (head, tail string) {
	tail = s
	for range n {
		_, tail, _ = strings.Cut(tail, "/")
	}
	return s[:len(s)-len(tail)], tail
}

// pathPrefix is an unescaped path with a leading and a trailing slash, or empty for none.
type pathPrefix string

func parsePathPrefix(s string) (pathPrefix, error) {
	if s == "" {
		return "", nil
	}
	u, err := url.Parse("/" + strings.TrimLeft(s, "/"))
	if err != nil {
		return "", err
	}
	return pathPrefix(strings.TrimRight(u.Path, "/") + "/"), nil
}

// strip turns <prefix>x into /x, and leaves any other path alone.
func (p pathPrefix) strip(sent string) string {
	head, tail := cutAfterSlashes(sent, strings.Count(string(p), "/"))
	if p == "" || !p.is(head) {
		return sent
	}
	return "/" + tail
}

// is reports whether sent is one of the ways to spell the prefix.
func (p pathPrefix) is(sent string) bool {
	unescaped, err := url.PathUnescape(sent)
	return err == nil && unescaped == string(p)
}
