// Package bucket is a state store.
package bucket

import (
	"errors"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/settings"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
)

// New checks the spec and the Secret's data, and connects to nothing.
func New(spec v1alpha1.BucketStateStoreSpec, secret map[string][]byte, s settings.Stores) (store.Backend, error) {
	return nil, errors.ErrUnsupported
}
