// Command widget-controller is the least that a domain can put on the shared command line. It logs each ConfigMap
// that it sees.
package main

import (
	"context"
	"embed"
	"io/fs"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/quintet-io/quintet/internal/command"
)

//go:embed crds
var embedded embed.FS

func main() {
	crds, err := fs.Sub(embedded, "crds")
	if err != nil {
		panic(err)
	}
	command.Main(command.Controller{
		Name:        "widget-controller",
		Lease:       "widget-lease",
		CRDs:        crds,
		AddToScheme: corev1.AddToScheme,
		Setup: func(_ context.Context, mgr manager.Manager, _ string) error {
			return builder.ControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Complete(reconcile.Func(see))
		},
	})
}

func see(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	log.FromContext(ctx).Info("Saw " + request.String())
	log.FromContext(ctx).V(1).Info("In detail")
	return reconcile.Result{}, nil
}
