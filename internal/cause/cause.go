// Package cause puts the failure of a network call into words for a status.
package cause

import (
	"errors"
	"fmt"
	"net"
)

// Of returns the root of a failed call in words that are the same on every try. The full error names ports that
// differ each time, and would rewrite the status.
func Of(err error) string {
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		return "it timed out"
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return fmt.Sprintf("%s could not be resolved", lookup.Name)
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err.Error()
}
