package proxy

import (
	"strconv"
	"testing"

	"github.com/onsi/gomega"
)

func TestIgnoredPaths(t *testing.T) {
	tests := []struct {
		pattern        string
		matches, other []string
	}{
		{"/api/status", []string{"/api/status"}, []string{"/api/status/", "/api/statuses", "/s/api/status"}},
		{"/api/*", []string{"/api/", "/api/a", "/api/a%2Fb"}, []string{"/api", "/api/a/b"}},
		{"/api/", []string{"/api/", "/api/a", "/api/a/b//c"}, []string{"/api", "/apis/a", "//api/"}},
		{"/s/*/api/", []string{"/s/n/api/", "/s/n/api/a/b"}, []string{"/s/n/m/api/", "/s/n/api"}},
		{"/v[12]/a,?", []string{"/v1/a,b"}, []string{"/v3/a,b"}},
		{"/", []string{"/", "/a/b"}, nil},
	}
	g := gomega.NewWithT(t)
	for _, tt := range tests {
		g.Expect(ValidateIgnoredPath(tt.pattern)).To(gomega.Succeed())
		ignored := ignoredPaths{"/unrelated", tt.pattern}
		for _, path := range tt.matches {
			g.Expect(ignored.match(path)).To(gomega.BeTrue(), "%s on %s", tt.pattern, path)
		}
		for _, path := range tt.other {
			g.Expect(ignored.match(path)).To(gomega.BeFalse(), "%s on %s", tt.pattern, path)
		}
	}
}

func TestMalformedPatterns(t *testing.T) {
	for _, pattern := range []string{"", "api", "*/api", "/a\n/b", "/a\r", "/a[", "/a/*/[]", `/a\`} {
		gomega.NewWithT(t).Expect(ValidateIgnoredPath(pattern)).To(gomega.MatchError(gomega.ContainSubstring(strconv.Quote(pattern))))
	}
}
