package proxy

import (
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"time"
)

// forwardingHeaders are the ingress's, which ReverseProxy drops unless told otherwise.
var forwardingHeaders = []string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto"}

// upstream is the session's own server.
type upstream struct {
	remote    *url.URL
	prefix    pathPrefix
	transport *http.Transport
	buffers   bufferPool
	log       *slog.Logger
}

// newTransport differs from the default one in using no proxy and asking for no compression.
func newTransport() *http.Transport {
	return &http.Transport{
		DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
		TLSHandshakeTimeout: 10 * time.Second,
		DisableCompression:  true,
		MaxIdleConnsPerHost: 8,
		IdleConnTimeout:     90 * time.Second,
	}
}

// forward relays r and its response, and returns when both have ended.
// If the response switches protocols, onUpgrade sees it first.
func (u *upstream) forward(w http.ResponseWriter, r *http.Request, onUpgrade func(*http.Response)) {
	body := new(requestBody)
	relay := httputil.ReverseProxy{
		Transport:     u.transport,
		BufferPool:    &u.buffers,
		FlushInterval: -1,
		ErrorHandler:  u.badGateway,
		Rewrite: func(pr *httputil.ProxyRequest) {
			u.rewrite(pr)
			if pr.Out.Body != nil {
				body.ReadCloser, pr.Out.Body = pr.Out.Body, body
			}
		},
		ModifyResponse: func(res *http.Response) error {
			if res.StatusCode == http.StatusSwitchingProtocols {
				onUpgrade(res)
				return nil
			}
			// Or the server guesses a type where the upstream gave none.
			w.Header()["Content-Type"] = nil
			// In full duplex, net/http panics on reusing a connection whose request was left half read.
			if r.ContentLength != 0 && !body.ended.Load() {
				w.Header().Set("Connection", "close")
			}
			// Or the first byte of the response discards the rest of the request.
			return http.NewResponseController(w).EnableFullDuplex()
		},
	}
	relay.ServeHTTP(w, r)
}

func (u *upstream) rewrite(r *httputil.ProxyRequest) {
	r.Out.URL = &url.URL{
		Scheme:     u.remote.Scheme,
		Host:       u.remote.Host,
		RawQuery:   r.In.URL.RawQuery,
		ForceQuery: r.In.URL.ForceQuery,
	}
	setSentPath(r.Out.URL, u.prefix.strip(sentPath(r.In.URL)))

	for _, name := range forwardingHeaders {
		r.Out.Header[name] = r.In.Header[name]
	}
	if u.prefix != "" {
		r.Out.Header.Del("Forwarded") // RStudio misreads it.
	}
}

func (u *upstream) badGateway(w http.ResponseWriter, r *http.Request, err error) {
	if r.Context().Err() == nil {
		// Errors other than the network's quote what was received, which may hold a cookie.
		cause := "no valid HTTP response"
		if netErr, ok := errors.AsType[*net.OpError](err); ok {
			cause = netErr.Error()
		}
		u.log.Warn("The upstream failed", "cause", cause)
	}
	http.Error(w, "The session's server is not answering.", http.StatusBadGateway)
}
