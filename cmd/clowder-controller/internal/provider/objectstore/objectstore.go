// Package objectstore provides buckets.
package objectstore

import (
	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/provider"
	"github.com/quintet-io/quintet/internal/children"
)

// Provider has the modes none, minio and app-interface.
var Provider = provider.Provider{Name: "objectstore", Environment: environment, App: app}

func environment(env provider.Environment) (provider.Output, error) {
	var out provider.Output
	// A volume outlives a slip in the spec, and so do the keys that its data was written with.
	if claim := env.LiveClaim(env.TargetNamespace(), minioName(env.Input)); claim != nil {
		out.Keep = []children.Key{children.KeyOf(claim), {Kind: "Secret", Namespace: claim.Namespace, Name: claim.Name}}
	}
	if env.Modes().ObjectStore.Mode == v1alpha1.ObjectStoreMinIO {
		addMinIO(env, &out)
	}
	return out, nil
}

func app(a provider.App) (provider.Output, error) {
	switch mode := a.Modes().ObjectStore.Mode; {
	case len(a.Spec.ObjectStore) == 0:
	case mode == v1alpha1.ObjectStoreMinIO:
		return inMinIO(a)
	case mode == v1alpha1.ObjectStoreAppInterface:
		return existing(a)
	}
	return provider.Output{}, nil
}
