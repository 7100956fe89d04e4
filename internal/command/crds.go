package command

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/yaml"
)

// publishPatience covers the time that the API server takes to publish a CRD that has just been applied.
const publishPatience = 10 * time.Second

var errOutdatedCRD = errors.New("the cluster's CRDs are missing or too old")

func installCommand(name string) string {
	return name + " crds | kubectl apply --server-side --force-conflicts -f -"
}

func crdsCommand(controller Controller) *cobra.Command {
	return &cobra.Command{
		Use:     "crds",
		Short:   "Print the CustomResourceDefinitions that this version needs",
		Example: "  " + installCommand(controller.Name),
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return eachManifest(controller.CRDs, func(manifest []byte) error {
				_, err := cmd.OutOrStdout().Write(manifest) // Each starts with a document separator.
				return err
			})
		},
	}
}

func eachManifest(crds fs.FS, visit func(manifest []byte) error) error {
	names, err := fs.Glob(crds, "*.yaml")
	if err != nil {
		return err
	}
	for _, name := range names {
		manifest, err := fs.ReadFile(crds, name)
		if err != nil {
			return err
		}
		if err := visit(manifest); err != nil {
			return err
		}
	}
	return nil
}

// definition is the little that the check reads of a CRD.
type definition struct {
	Spec struct {
		Group    string
		Names    struct{ Kind string }
		Versions []struct {
			Name   string
			Schema struct{ OpenAPIV3Schema shape }
		}
	}
}

// shape is the little that the check reads of a schema.
type shape struct {
	Properties map[string]*shape
	Items      *shape
	// AllOf refers to a built-in schema, which the server publishes in place of any that a CRD gives to metadata.
	AllOf []struct{}
	Kinds []schema.GroupVersionKind `json:"x-kubernetes-group-version-kind"`
}

// awaitCRDs fails unless the cluster serves every field of our CRDs. It would silently drop any other.
func awaitCRDs(ctx context.Context, cluster *rest.Config, controller Controller) error {
	server, err := discovery.NewDiscoveryClientForConfig(cluster)
	if err != nil {
		return err
	}
	var fault error
	err = wait.PollUntilContextTimeout(ctx, time.Second, publishPatience, true, func(ctx context.Context) (bool, error) {
		err := eachManifest(controller.CRDs, func(manifest []byte) error {
			return checkServed(ctx, server.RESTClient(), manifest)
		})
		if err != nil && fault == nil {
			log.Log.Info("Waiting for the CRDs", "reason", err.Error(), "install", installCommand(controller.Name))
		}
		if ctx.Err() == nil || fault == nil {
			fault = err
		}
		return err == nil, nil
	})
	switch {
	case err == nil:
		return nil
	case errors.Is(fault, errOutdatedCRD):
		return fmt.Errorf("%w. Run:\n\n  %s", fault, installCommand(controller.Name))
	default:
		return fmt.Errorf("check the cluster's CRDs: %w", fault)
	}
}

// checkServed reads the published OpenAPI document, which needs no right to read CRDs.
func checkServed(ctx context.Context, server rest.Interface, manifest []byte) error {
	var crd definition
	if err := yaml.Unmarshal(manifest, &crd); err != nil {
		return err
	}
	for _, version := range crd.Spec.Versions {
		kind := schema.GroupVersionKind{Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind}
		served, err := servedShape(ctx, server, kind)
		if err != nil {
			return err
		}
		if served == nil {
			return whyUnpublished(ctx, server, kind)
		}
		if field := served.lacks(&version.Schema.OpenAPIV3Schema); field != nil {
			return fmt.Errorf("%w: %s has no field %s", errOutdatedCRD, kind.GroupKind(), strings.Join(field, "."))
		}
	}
	return nil
}

// whyUnpublished tells a missing CRD from an API server that has just started, which publishes schemas last.
func whyUnpublished(ctx context.Context, server rest.Interface, kind schema.GroupVersionKind) error {
	if err := server.Get().AbsPath("/readyz").Do(ctx).Error(); apierrors.IsInternalError(err) {
		return fmt.Errorf("the API server is not ready, and does not serve %s", kind.GroupKind())
	}
	var listed metav1.APIResourceList
	if err := server.Get().AbsPath("/apis", kind.Group, kind.Version).Do(ctx).Into(&listed); client.IgnoreNotFound(err) != nil {
		return err
	}
	if slices.ContainsFunc(listed.APIResources, func(resource metav1.APIResource) bool { return resource.Kind == kind.Kind }) {
		return fmt.Errorf("the API server has yet to publish the schema of %s", kind.GroupKind())
	}
	return fmt.Errorf("%w: %s is not served", errOutdatedCRD, kind.GroupKind())
}

func servedShape(ctx context.Context, server rest.Interface, kind schema.GroupVersionKind) (*shape, error) {
	body, err := server.Get().AbsPath("/openapi/v3/apis", kind.Group, kind.Version).
		SetHeader("Accept", "application/json").DoRaw(ctx)
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var document struct {
		Components struct{ Schemas map[string]*shape }
	}
	if err := json.Unmarshal(body, &document); err != nil {
		return nil, fmt.Errorf("read the published schema of %s: %w", kind.GroupKind(), err)
	}
	for _, served := range document.Components.Schemas {
		if slices.Contains(served.Kinds, kind) {
			return served, nil
		}
	}
	return nil, nil
}

// lacks returns the path of the first wanted field that is missing, or nil.
func (s *shape) lacks(wanted *shape) []string {
	if len(s.AllOf) > 0 && s.Properties == nil {
		return nil
	}
	if wanted.Items != nil && s.Items != nil {
		return s.Items.lacks(wanted.Items)
	}
	for _, name := range slices.Sorted(maps.Keys(wanted.Properties)) {
		served := s.Properties[name]
		if served == nil {
			return []string{name}
		}
		if below := served.lacks(wanted.Properties[name]); below != nil {
			return append([]string{name}, below...)
		}
	}
	return nil
}
