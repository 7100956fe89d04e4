package release

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"syscall"
	"time"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

const (
	fetchTimeout = 10 * time.Second
	maxRedirects = 10
	maxMiB       = 4
	maxBytes     = maxMiB << 20
)

var (
	errTooLarge  = fmt.Errorf("it is larger than the limit of %d MiB", maxMiB)
	errRedirects = fmt.Errorf("it redirects more than %d times", maxRedirects)
)

// Source is all that it takes to fetch a Promise. Both fields may hold credentials.
type Source struct {
	url           string
	authorization string
}

// Fetch downloads the Promise. An error reads the same on every try, and quotes neither credentials nor the body.
func (s Source) Fetch(ctx context.Context) (*v1alpha1.Promise, error) {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.url, nil)
	if err != nil || request.URL.Hostname() == "" || request.URL.Scheme != "http" && request.URL.Scheme != "https" {
		return nil, errors.New("spec.sourceRef.url is not an http:// or https:// URL; correct it")
	}
	if s.authorization != "" {
		request.Header.Set("Authorization", s.authorization)
	}
	shown := url.URL{Scheme: request.URL.Scheme, Host: request.URL.Host, Path: request.URL.Path}
	body, err := download(request)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be fetched: %w; check the server and spec.sourceRef", &shown, err)
	}
	promise, err := decode(body)
	if err != nil {
		return nil, fmt.Errorf("%s does not yield a Promise: %w; correct it or change spec.sourceRef.url", &shown, err)
	}
	return promise, nil
}

func download(request *http.Request) ([]byte, error) {
	response, err := (&http.Client{CheckRedirect: keepCredentialsHome}).Do(request)
	if err != nil {
		return nil, cause(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBytes+1))
	if err != nil {
		return nil, cause(err)
	}
	if len(body) > maxBytes {
		return nil, errTooLarge
	}
	return body, nil
}

// keepCredentialsHome is stricter than net/http, which passes the header on to a subdomain, another port or plain
// HTTP, and the query to anyone, as the Referer.
func keepCredentialsHome(next *http.Request, earlier []*http.Request) error {
	if len(earlier) > maxRedirects {
		return errRedirects
	}
	next.Header.Del("Referer")
	if home := earlier[0].URL; next.URL.Scheme != home.Scheme || next.URL.Host != home.Host {
		next.Header.Del("Authorization")
	}
	return nil
}

// cause puts a failure in our own words. Those of net/http quote URLs, the server's bytes, local ports and the time.
func cause(err error) error {
	if errors.Is(err, errRedirects) {
		return errRedirects
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return fmt.Errorf("the name %s does not resolve", lookup.Name)
	}
	if failure, ok := errors.AsType[net.Error](err); ok && failure.Timeout() {
		return fmt.Errorf("it took longer than %s", fetchTimeout)
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return errors.New("its certificate has expired, is for another name, or is from an unknown authority")
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno
	}
	return errors.New("the answer broke off, or was not in the URL's protocol")
}
