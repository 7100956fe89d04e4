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
	// The keys stay for as long as the data that was written with them.
	if namespace, name := env.TargetNamespace(), minioName(env.Input); env.LiveClaim(namespace, name) == nil {
		out.Retired = []children.Key{{Kind: "Secret", Namespace: namespace, Name: name}}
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
