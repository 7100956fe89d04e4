// Package kubelet gives the testbed's node an endpoint for pods/exec, so that a test can play a program in a pod.
// Requests pass through the real API server, with its RBAC and its audit log.
package kubelet

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/internal/testbed"
)

// Exec is one command that a pod is asked to run.
type Exec struct {
	Container string
	Command   []string
	Stdin     io.Reader
	Stdout    io.Writer
}

// Handler plays a command. An error goes to its standard error, and makes it exit with status 1.
// The context ends if the caller hangs up.
type Handler func(ctx context.Context, exec Exec) error

// Kubelet serves pods/exec. It is safe for concurrent use.
type Kubelet struct {
	server *httptest.Server

	mu       sync.Mutex
	handlers map[client.ObjectKey]Handler
}

// Start serves the cluster's node until Stop.
func Start(ctx context.Context, cluster *testbed.Cluster) (*Kubelet, error) {
	k := &Kubelet{handlers: map[client.ObjectKey]Handler{}}
	routes := http.NewServeMux()
	routes.HandleFunc("/exec/{namespace}/{pod}/{container}", k.serveExec)
	k.server = httptest.NewTLSServer(routes)

	address := k.server.Listener.Addr().(*net.TCPAddr)
	status := fmt.Appendf(nil, `{"status": {"addresses": [{"type": "InternalIP", "address": %q}],
		"daemonEndpoints": {"kubeletEndpoint": {"Port": %d}}}}`, address.IP, address.Port)
	node := &corev1.Node{}
	node.Name = testbed.NodeName
	if err := cluster.Client.Status().Patch(ctx, node, client.RawPatch(client.Merge.Type(), status)); err != nil {
		return nil, errors.Join(fmt.Errorf("give the node its endpoint: %w", err), k.Stop())
	}
	return k, nil
}

// Stop closes the endpoint.
func (k *Kubelet) Stop() error {
	return k.server.Config.Close()
}

// Handle sets the handler for any pod of that name, which need not exist yet. Without one, an exec fails.
func (k *Kubelet) Handle(pod client.ObjectKey, handler Handler) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.handlers[pod] = handler
}

func (k *Kubelet) serveExec(w http.ResponseWriter, r *http.Request) {
	k.mu.Lock()
	handler := k.handlers[client.ObjectKey{Namespace: r.PathValue("namespace"), Name: r.PathValue("pod")}]
	k.mu.Unlock()
	if handler == nil {
		http.Error(w, "the pod is simulated, and runs no command", http.StatusNotFound)
		return
	}
	serve(w, r, handler)
}
