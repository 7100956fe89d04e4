package testbed

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// API is a group and version that this process serves, behind the API server's authentication, RBAC and audit log.
type API struct {
	GroupVersion schema.GroupVersion
	// Resources are what discovery lists.
	Resources []metav1.APIResource
	// Handler gets the requests below /apis/GROUP/VERSION/, with their whole path.
	Handler http.Handler
}

const apiServiceManifest = `
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: %[1]s.%[2]s}
spec:
  version: %[1]s
  group: %[2]s
  groupPriorityMinimum: 100
  versionPriority: 100
  insecureSkipTLSVerify: true
  service: {namespace: %[3]s, name: %[4]s, port: %[5]d}
`

// Serve adds an aggregated API, and returns once it can be called. It is served until remove or Stop is called.
func (c *Cluster) Serve(ctx context.Context, api API) (remove func(context.Context) error, err error) {
	server := httptest.NewTLSServer(api.routes())
	c.onStop(func() { _ = server.Config.Close() }) // Unlike server.Close, this does not wait for a handler that hangs.

	service := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceSystem, GenerateName: "aggregated-"},
		Spec:       corev1.ServiceSpec{Type: corev1.ServiceTypeExternalName, ExternalName: loopback},
	}
	if err := c.Client.Create(ctx, service); err != nil {
		return nil, err
	}
	objects, err := decodeManifests(fmt.Appendf(nil, apiServiceManifest, api.GroupVersion.Version, api.GroupVersion.Group,
		service.Namespace, service.Name, server.Listener.Addr().(*net.TCPAddr).Port))
	if err != nil {
		return nil, err
	}
	registration := objects[0]
	if err := c.apply(ctx, "", registration); err != nil {
		return nil, err
	}
	return func(ctx context.Context) error {
		return errors.Join(c.unregister(ctx, api, registration), server.Config.Close())
	}, c.awaitDiscovery(ctx, api, true)
}

func (c *Cluster) unregister(ctx context.Context, api API, registration *unstructured.Unstructured) error {
	if err := c.Client.Delete(ctx, registration); client.IgnoreNotFound(err) != nil {
		return err
	}
	return c.awaitDiscovery(ctx, api, false)
}

func (c *Cluster) awaitDiscovery(ctx context.Context, api API, served bool) error {
	server, err := discovery.NewDiscoveryClientForConfig(c.Config)
	if err != nil {
		return err
	}
	err = wait.PollUntilContextTimeout(ctx, pollInterval, startTimeout, true, func(ctx context.Context) (bool, error) {
		_, listed, _, listErr := server.GroupsAndMaybeResources()
		callErr := server.RESTClient().Get().AbsPath(api.root()).Do(ctx).Error()
		return listErr == nil && (listed[api.GroupVersion] != nil) == served && (callErr == nil) == served, nil
	})
	if err != nil {
		return fmt.Errorf("wait for the discovery of %s: %w", api.GroupVersion, err)
	}
	return nil
}

func (api API) root() string {
	return "/apis/" + api.GroupVersion.String()
}

func (api API) routes() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == api.root():
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(metav1.APIResourceList{
				TypeMeta:     metav1.TypeMeta{APIVersion: "v1", Kind: "APIResourceList"},
				GroupVersion: api.GroupVersion.String(),
				APIResources: api.Resources,
			})
		case strings.HasPrefix(r.URL.Path, api.root()+"/"):
			api.Handler.ServeHTTP(w, r)
		default:
			http.NotFound(w, r)
		}
	})
}
