// Package kube reads and changes the Kubernetes side of a group: its Nodes and their pods, and aws-auth.
package kube

import (
	"context"
	"fmt"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Cluster is the cluster that the nodes join.
type Cluster struct {
	// Client reads from the cache, and Live from the API server.
	Client client.Client
	Live   client.Reader
	// Core is for evictions, which Client would try again for up to 100 s when a budget asks it to wait.
	Core rest.Interface
}

// Step is one write to the cluster. One that has taken effect already succeeds.
type Step interface {
	fmt.Stringer
	Do(ctx context.Context, cluster Cluster) error
}
