package release

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

func TestCredentialsFollowARedirectOnlyOnTheSameHost(t *testing.T) {
	g, seen := NewWithT(t), make(chan http.Header, 1)
	handler := func(w http.ResponseWriter, r *http.Request) {
		if to := r.FormValue("to"); to != "" {
			http.Redirect(w, r, to, http.StatusFound)
			return
		}
		seen <- r.Header
		_, _ = io.WriteString(w, manifest)
	}
	home, elsewhere := serve(t, handler), serve(t, handler)

	for to, authorization := range map[string]string{"/moved": "Bearer hunter2", elsewhere.URL: ""} {
		source := Source{url: home.URL + "?token=hunter2&to=" + to, authorization: "Bearer hunter2"}
		g.Expect(source.Fetch(t.Context())).To(HaveField("Name", "cache"))
		header := <-seen
		g.Expect(header.Get("Authorization")).To(Equal(authorization))
		g.Expect(header).NotTo(HaveKey("Referer"))
	}
}

func TestAFailedFetchIsExplainedWithoutCredentials(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/huge":
			_, _ = io.WriteString(w, manifest+strings.Repeat("#", maxBytes))
		case "/loop":
			http.Redirect(w, r, r.URL.String(), http.StatusFound)
		case "/astray":
			w.Header().Set("Location", "/%zz?hunter2")
			w.WriteHeader(http.StatusFound)
		case "/cut":
			w.Header().Set("Content-Length", "1000")
			_, _ = io.WriteString(w, manifest)
		case "/page":
			_, _ = io.WriteString(w, "hunter2")
		default:
			http.Error(w, "hunter2", http.StatusAccepted)
		}
	})
	closed, untrusted := serve(t, nil), httptest.NewTLSServer(nil)
	t.Cleanup(untrusted.Close)
	closed.Close()

	for url, cause := range map[string]string{
		server.URL + "/later":  server.URL + "/later cannot be fetched: the server answered 202 Accepted",
		server.URL + "/huge":   "4 MiB",
		server.URL + "/loop":   "redirects more than 10 times",
		server.URL + "/astray": "broke off",
		server.URL + "/cut":    "broke off",
		server.URL + "/page":   "does not yield a Promise",
		server.URL + "/%zz":    "not an http:// or https:// URL",
		closed.URL:             "connection refused",
		untrusted.URL:          "unknown authority",
		"file:///promise.yaml": "not an http:// or https:// URL",
	} {
		source := Source{url: strings.Replace(url, "//", "//user:hunter2@", 1) + "?hunter2#hunter2", authorization: "hunter2"}
		NewWithT(t).Expect(source.Fetch(t.Context())).Error().
			To(MatchError(And(ContainSubstring(cause), Not(ContainSubstring("hunter2")))), url)
	}
}

func TestAFetchHasADeadline(t *testing.T) {
	expired, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	NewWithT(t).Expect(Source{url: serve(t, nil).URL}.Fetch(expired)).Error().To(MatchError(ContainSubstring("longer than 10s")))
}
