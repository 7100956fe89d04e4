// Package crds holds the CustomResourceDefinitions that `make generate` writes from the API's types.
package crds

import "embed"

// Files holds one manifest for each kind.
//
//go:embed *.yaml
var Files embed.FS
