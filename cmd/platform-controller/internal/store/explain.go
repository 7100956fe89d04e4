package store

import (
	"crypto/x509"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"syscall"
	"unicode"

	"github.com/quintet-io/quintet/internal/cause"
)

// maxExplanation keeps a server's own words to a size that suits a condition.
const maxExplanation = 300

// Explain says why an exchange with a store failed, on one line, in words that are the same on every try.
func Explain(err error) string {
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
		return "its certificate has expired, or is not valid yet"
	}
	if _, ok := errors.AsType[x509.UnknownAuthorityError](err); ok {
		return "its certificate is signed by an unknown authority"
	}
	root := cause.Of(err)
	lost := []error{io.EOF, io.ErrUnexpectedEOF, io.ErrClosedPipe, net.ErrClosed, syscall.ECONNRESET, syscall.EPIPE}
	// minio-go replaces an EOF with text of its own, which holds the URL.
	if slices.ContainsFunc(lost, func(kind error) bool { return errors.Is(err, kind) }) ||
		strings.HasPrefix(root, "Connection closed by foreign host") {
		return "the connection was lost"
	}
	line := []rune(strings.Join(strings.FieldsFunc(root, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " "))
	return string(line[:min(len(line), maxExplanation)])
}
