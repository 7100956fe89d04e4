// Command clowder-controller runs applications with their databases, topics and buckets.
package main

import (
	"context"
	"errors"

	_ "golang.org/x/crypto/x509roots/fallback" // The image has no certificate authorities of its own.
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/controller"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/crds"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/settings"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/stored"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/view"
	"github.com/quintet-io/quintet/internal/command"
)

func main() {
	all := settings.Defaults()
	command.Main(command.Controller{
		Name:           controller.Name,
		Summary:        "Run applications with their databases, topics and buckets",
		Lease:          "068b0003.cloud.redhat.com",
		MetricsAddress: ":8080",
		CRDs:           crds.Files,
		Flags:          all.AddFlags,
		PredecessorEnv: settings.FromClowderEnv,
		Validate:       all.Load,
		AddToScheme:    stored.AddToScheme,
		Cache:          view.CacheOptions(),
		Setup: func(ctx context.Context, mgr manager.Manager, namespace string) error {
			if namespace != "" {
				return errors.New("--namespace cannot be set: an environment spans namespaces")
			}
			return controller.Setup(ctx, mgr, all)
		},
	})
}
