package servers

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"log/slog"
	"net"
	"net/http"
	"net/http/httputil"
	"time"
)

// StartGate puts a gate on loopback in front of a plain HTTP server at host:port. Down closes it.
func StartGate(server string) (*Gate, error) {
	gate := &Gate{}
	return gate, gate.openTo("", server)
}

func (g *Gate) openTo(address, inner string) error {
	proxy := &httputil.ReverseProxy{
		Rewrite:   func(request *httputil.ProxyRequest) { request.Out.URL.Scheme, request.Out.URL.Host = "http", inner },
		Transport: &http.Transport{DisableCompression: true, DisableKeepAlives: true},
	}
	server := g.httpServer(proxy)
	proxy.ErrorLog = server.ErrorLog
	return g.open(address, func(listener net.Listener) { _ = server.Serve(listener) })
}

// httpServer records each request, and keeps quiet about the connections that are cut.
func (g *Gate) httpServer(handler http.Handler) *http.Server {
	return &http.Server{
		Handler: http.HandlerFunc(func(response http.ResponseWriter, request *http.Request) {
			g.record(request.Method + " " + request.URL.RequestURI())
			handler.ServeHTTP(response, request)
		}),
		ReadHeaderTimeout: time.Hour,
		ErrorLog:          slog.NewLogLogger(slog.DiscardHandler, slog.LevelError),
	}
}

// selfSigned makes a certificate for the host of an address, and returns it as PEM too.
func selfSigned(address string) (tls.Certificate, string, error) {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return tls.Certificate{}, "", err
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return tls.Certificate{}, "", err
	}
	template := &x509.Certificate{
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(1, 0, 0),
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature,
	}
	template.Subject.CommonName = address
	if ip := net.ParseIP(host); ip != nil {
		template.IPAddresses = []net.IP{ip}
	} else {
		template.DNSNames = []string{host}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key},
		string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})), err
}
