package store_test

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"syscall"
	"testing"

	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
)

func TestExplain(t *testing.T) {
	onPort := func(err error) error { return &net.OpError{Op: "read", Source: &net.TCPAddr{Port: 40001}, Err: err} }
	for _, each := range []struct {
		err  error
		want string
	}{
		{onPort(syscall.ECONNREFUSED), "connection refused"},
		{onPort(syscall.ECONNRESET), "the connection was lost"},
		{onPort(syscall.EPIPE), "the connection was lost"},
		{io.ErrUnexpectedEOF, "the connection was lost"},
		{context.DeadlineExceeded, "it timed out"},
		{onPort(&net.DNSError{Name: "git.example.com", Server: "10.0.0.10:53"}), "git.example.com could not be resolved"},
		{
			x509.CertificateInvalidError{Reason: x509.Expired, Detail: "current time 12:00:01 is after 12:00:00"},
			"its certificate has expired, or is not valid yet",
		},
		{errors.New("denied:\r\n\x1b ask\t\nus"), "denied: ask us"},
		{errors.New(strings.Repeat("é", 1000)), strings.Repeat("é", 300)},
	} {
		if got := store.Explain(fmt.Errorf("request 7: %w", each.err)); got != each.want {
			t.Errorf("Explain(%q) = %q, want %q", each.err, got, each.want)
		}
	}
}
