package main

import (
	"debug/buildinfo"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"

	"github.com/quintet-io/quintet/internal/version"
)

func TestLinksNothingOfKubernetes(t *testing.T) {
	g := gomega.NewWithT(t)
	info, err := buildinfo.ReadFile(binary)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(info.Deps).To(gomega.HaveEach(gomega.HaveField("Path", gomega.Not(gomega.ContainSubstring("k8s.io/")))))
}

func TestVersion(t *testing.T) {
	gomega.NewWithT(t).Expect(sidecars(t, nil, "version").Output()).To(gomega.BeEquivalentTo(version.Version + "\n"))
}

func TestRefusedStart(t *testing.T) {
	serveWith := func(content string) []string {
		return []string{"proxy", "serve", "--config", writeConfig(t, content)}
	}
	for want, args := range map[string][]string{
		"no token":                  serveWith("cookie_key: hush"),
		"not a valid YAML map":      serveWith("token: *hush"),
		"pattern 1 of ignore_paths": {"proxy", "serve", "--token=hush", "--ignore_paths=api"},
		"unknown command":           {"proxy", "server"},
	} {
		t.Run(want, func(t *testing.T) {
			g := gomega.NewWithT(t)
			output, err := sidecars(t, []string{"AUTHPROXY_REMOTE=http://127.0.0.1:1"}, args...).CombinedOutput()
			g.Expect(err).To(gomega.MatchError("exit status 1"))
			g.Expect(string(output)).To(gomega.And(gomega.ContainSubstring(want), gomega.Not(gomega.ContainSubstring("hush"))))
		})
	}
}

func TestFlagBeatsEnvironmentBeatsFile(t *testing.T) {
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(w, strings.NewReader(r.URL.Path))
	}))
	t.Cleanup(upstream.Close)
	file := writeConfig(t, "authproxy: {token: 012345, cookie_key: file, strip_path_prefix: /file, remote: '"+upstream.URL+"'}")
	p := serve(t, []string{"AUTHPROXY_TOKEN=", "AUTHPROXY_COOKIE_KEY=env", "AUTHPROXY_STRIP_PATH_PREFIX=/env"},
		"--config", file, "--strip_path_prefix=/flag", "--verbose")

	p.Expect(p.get(p.url+"/flag/lab", "file=012345")).To(gomega.HavePrefix("400"))
	p.Expect(p.get(p.statsURL+"/request_stats", "")).To(gomega.ContainSubstring(`"user_activity":false`))
	p.Expect(p.get(p.url+"/flag/lab?q=012345", "env=012345")).To(gomega.Equal("200 /lab"))
	p.Expect(p.get(p.statsURL+"/request_stats", "")).To(gomega.ContainSubstring(`"user_activity":true`))
	p.Eventually(p.log).Should(gbytes.Say("path=/flag/lab "))
	p.Expect(string(p.log.Contents())).NotTo(gomega.ContainSubstring("012345"))
}

func TestIgnoresProxyVariables(t *testing.T) {
	upstream := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(upstream.Close)
	// Go never proxies to "localhost" or 127.0.0.1, but this spelling would be proxied.
	remote := strings.Replace(upstream.URL, "127.0.0.1", "LOCALHOST", 1)
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	t.Cleanup(other.Close)

	p := serve(t, []string{"HTTP_PROXY=" + other.URL}, "--remote", remote)
	p.Expect(p.get(p.url, "")).To(gomega.HavePrefix("404"))
}

func TestSignalsDrain(t *testing.T) {
	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGINT} {
		t.Run(signal.String(), func(t *testing.T) {
			release := make(chan struct{})
			upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				_ = http.NewResponseController(w).Flush()
				select {
				case <-release:
					_, _ = io.WriteString(w, "finished")
				case <-r.Context().Done():
				}
			}))
			t.Cleanup(upstream.Close)
			p := serve(t, nil, "--remote", upstream.URL)
			res, err := http.DefaultClient.Do(p.request(http.MethodGet, p.url, "", nil))
			p.Expect(err).NotTo(gomega.HaveOccurred())
			defer func() { _ = res.Body.Close() }()

			p.Expect(p.cmd.Process.Signal(signal)).To(gomega.Succeed())
			p.Eventually(p.log).Should(gbytes.Say("Draining"))
			close(release)
			p.Expect(io.ReadAll(res.Body)).To(gomega.BeEquivalentTo("finished"))
			p.Expect(p.cmd.Wait()).To(gomega.Succeed())
		})
	}
}
