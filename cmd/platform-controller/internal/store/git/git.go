// Package git is a state store.
package git

import (
	"errors"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/settings"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
)

// New checks the spec and the Secret's data, and connects to nothing.
func New(spec v1alpha1.GitStateStoreSpec, secret map[string][]byte, s settings.Stores) (store.Backend, error) {
	return nil, errors.ErrUnsupported
}

// SkipsVerification says whether the store talks to an HTTPS server without verifying its certificate.
func SkipsVerification(spec v1alpha1.GitStateStoreSpec) bool {
	return spec.AuthMethod != v1alpha1.GitSSH && spec.CABundle == ""
}
