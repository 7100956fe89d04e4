package effects

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/provider"
	"github.com/quintet-io/quintet/internal/children"
)

func TestARunnerRetriesUntilItSucceedsAndThenRests(t *testing.T) {
	g, slot := NewWithT(t), children.Key{Name: "app"}
	answers, changed := make(chan error), make(chan children.Key, 1)
	echo := func(_ context.Context, in string) (string, error) {
		if err := <-answers; err != nil {
			return "", err
		}
		return in, nil
	}
	runner := NewRunner(t.Context(), echo, func(slot children.Key) { changed <- slot })
	answer := func(err error) {
		answers <- err
		g.Expect(<-changed).To(Equal(slot))
	}

	g.Expect(runner.Result(slot, "first")).Error().To(MatchError(provider.ErrPending))
	answer(io.EOF)
	g.Expect(runner.Result(slot, "first")).Error().To(MatchError(io.EOF))
	answer(nil)
	g.Expect(runner.Result(slot, "first")).To(Equal("first"))

	g.Expect(runner.Result(slot, "second")).Error().To(MatchError(provider.ErrPending))
	answer(nil)
	g.Expect(runner.Result(slot, "second")).To(Equal("second"))
}

func TestDownloadBundle(t *testing.T) {
	const pem = "-----BEGIN CERTIFICATE-----\r\nAAAA\r\n"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, found := map[string]string{
			"/pem": "\uFEFF" + pem, "/html": "<html>", "/huge": pem + strings.Repeat("A", maxBundleBytes),
		}[r.URL.Path]
		if !found {
			w.WriteHeader(http.StatusNotFound)
		}
		fmt.Fprint(w, body)
	}))
	t.Cleanup(server.Close)

	g := NewWithT(t)
	g.Expect(DownloadBundle(t.Context(), server.URL+"/pem")).To(Equal(pem))
	for path, cause := range map[string]string{
		"/html": "start with a certificate", "/huge": "768 KiB", "/absent?token=hunter2": "answered 404",
	} {
		g.Expect(DownloadBundle(t.Context(), server.URL+path)).Error().To(MatchError(HaveSuffix(cause)))
	}

	expired, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	g.Expect(DownloadBundle(expired, server.URL+"/pem")).Error().To(MatchError(HaveSuffix("it timed out")))
	server.Close()
	g.Expect(DownloadBundle(t.Context(), server.URL+"/pem")).Error().To(MatchError(HaveSuffix("downloaded: connection refused")))
}
