package proxy

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"slices"
	"strings"
)

// gate checks requests for the token. With no token it admits them all.
type gate struct {
	token     string
	cookieKey string
}

// check returns 200 for a request that may pass, and otherwise the status to refuse it with.
func (g gate) check(r *http.Request) int {
	if g.token == "" {
		return http.StatusOK
	}
	switch offered := g.credentials(r); {
	case len(offered) == 0:
		return http.StatusBadRequest
	case slices.ContainsFunc(offered, g.isToken):
		return http.StatusOK
	default:
		return http.StatusUnauthorized
	}
}

// credentials returns every candidate, since a browser may send a stale cookie beside the right one.
func (g gate) credentials(r *http.Request) []string {
	var offered []string
	for _, cookie := range r.CookiesNamed(g.cookieKey) {
		if cookie.Value != "" {
			offered = append(offered, cookie.Value)
		}
	}
	for _, header := range r.Header.Values("Authorization") {
		if scheme, value, ok := strings.Cut(header, " "); ok && strings.EqualFold(scheme, "Bearer") {
			offered = append(offered, strings.TrimSpace(value))
		}
	}
	return offered
}

// isToken compares digests, so that timing does not reveal the token's length either.
func (g gate) isToken(credential string) bool {
	got, want := sha256.Sum256([]byte(credential)), sha256.Sum256([]byte(g.token))
	return subtle.ConstantTimeCompare(got[:], want[:]) == 1
}

// redact makes s fit for the log.
func (g gate) redact(s string) string {
	if g.token == "" {
		return s
	}
	return strings.ReplaceAll(s, g.token, "REDACTED")
}
