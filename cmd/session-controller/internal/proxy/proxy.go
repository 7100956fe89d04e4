// Package proxy is the reverse proxy in front of a session. It checks the token,
// strips the path prefix, and tells the controller when a user was last active.
package proxy

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// HealthPath answers 200 on the proxy's port, with no credential.
const HealthPath = "/__amalthea__/health"

// Proxy stands between users and one session's server.
type Proxy struct {
	gate     gate
	ignored  ignoredPaths
	upstream *upstream
	activity *activity
	log      *slog.Logger
}

// New checks cfg and returns its proxy. Errors quote no setting, since any may come from a secret file.
func New(cfg Config, log *slog.Logger, now func() time.Time) (*Proxy, error) {
	remote, err := parseRemote(cfg.Remote)
	if err != nil {
		return nil, err
	}
	prefix, err := parsePathPrefix(cfg.StripPathPrefix)
	if err != nil {
		return nil, errors.New("strip_path_prefix is not a valid URL path")
	}
	// HTTP cannot carry white space around a credential, and secrets often end in a newline.
	token := strings.TrimSpace(cfg.Token)
	if token == "" && cfg.Token != "" {
		return nil, errors.New("token is only white space")
	}
	if (&http.Cookie{Name: cfg.CookieKey}).Valid() != nil { //nolint:gosec // This cookie is never set.
		return nil, errors.New("cookie_key is not a valid cookie name")
	}
	for i, pattern := range cfg.IgnorePaths {
		if err := checkPattern(pattern); err != nil {
			return nil, fmt.Errorf("pattern %d of ignore_paths %w", i+1, err)
		}
	}
	return &Proxy{
		gate:     gate{token: token, cookieKey: cfg.CookieKey},
		ignored:  cfg.IgnorePaths,
		upstream: &upstream{remote: remote, prefix: prefix, transport: newTransport(), log: log},
		activity: newActivity(now),
		log:      log,
	}, nil
}

func parseRemote(s string) (*url.URL, error) {
	if s == "" {
		return nil, errors.New("remote is required: set --remote or AUTHPROXY_REMOTE")
	}
	u, err := url.Parse(strings.TrimSuffix(s, "/"))
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Host == "" ||
		*u != (url.URL{Scheme: u.Scheme, Host: u.Host}) {
		return nil, errors.New("remote must be an http or https URL with only a host and port, such as http://127.0.0.1:8888")
	}
	return u, nil
}

// ServeHTTP handles a request to the proxy's port. It uses no ServeMux, which would clean paths.
func (p *Proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	path := sentPath(r.URL)
	if path == HealthPath {
		w.WriteHeader(http.StatusOK)
		return
	}
	if status := p.gate.check(r); status != http.StatusOK {
		p.log.Debug("Refused a request", "status", status)
		w.Header().Set("WWW-Authenticate", "Bearer")
		http.Error(w, "This session needs its token, as a cookie or a bearer token.", status)
		return
	}

	isUser := !strings.HasPrefix(r.UserAgent(), "kube-probe/") && !p.ignored.match(path)
	p.log.Debug("Admitted a request", "method", r.Method, "path", p.gate.redact(path), "activity", isUser)
	record := func() {
		if isUser {
			p.activity.record()
		}
	}
	record()

	// Relative links in the session's first page resolve only below the trailing slash.
	if p.upstream.prefix.is(path + "/") {
		target := url.URL{Path: string(p.upstream.prefix), RawQuery: r.URL.RawQuery}
		http.Redirect(w, r, target.String(), http.StatusTemporaryRedirect)
		return
	}

	upgraded := false
	defer func() { // Deferred, because a response that is cut short ends in a panic.
		if !upgraded {
			record()
		}
	}()
	p.upstream.forward(w, r, func(res *http.Response) {
		upgraded = true
		watchWebSocket(res, record)
	})
}
