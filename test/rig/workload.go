package rig

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Workload is a series of small objects of one kind, in a namespace of its own. They are numbered from 0 to 9999, and a
// number is not used again once its object is deleted. A write may be repeated, and works while the controller is down.
type Workload interface {
	// Namespace holds the objects, and names the workload.
	Namespace() string
	// SetUp creates what all the objects need, and waits until that is ready. The controller must be running.
	SetUp(ctx context.Context) error
	// Object is the manifest of object n at revision 0.
	Object(n int) *unstructured.Unstructured
	// Create creates object n at revision 0.
	Create(ctx context.Context, n int) error
	// Edit changes its spec to that of another revision.
	Edit(ctx context.Context, n, revision int) error
	// Delete asks for its deletion, and does not wait.
	Delete(ctx context.Context, n int) error
	// Settled passes if it reports being ready at its present generation, and otherwise says what it reports.
	Settled(ctx context.Context, n int) error
	// Expected is what must exist for a settled object: each thing's name, and its [Thing.State].
	Expected(n, revision int) map[string]string
	// Inventory lists what does exist, for any object or none, in the cluster and in the servers.
	Inventory(ctx context.Context) (Inventory, error)
}

// Workload returns that of a domain: sessions, clusters, Works, ClowdApps or node groups.
func (r *Rig) Workload(domain Domain) Workload {
	return map[Domain]func(*Rig) Workload{
		Session: newSessions, Cluster: newClusters, Platform: newWorks, Clowder: newApps, InstanceGroup: newGroups,
	}[domain](r)
}

// Name is that of object n in every workload. It is part of the name of all that is made for the object.
func Name(n int) string { return fmt.Sprintf("item%04d", n) }

// series is what the workloads have in common.
type series struct {
	rig       *Rig
	namespace string
	manifest  func(name string, revision int) string
	ready     Readiness
}

func (s series) Namespace() string { return s.namespace }

func (s series) SetUp(ctx context.Context) error {
	return createNamespace(ctx, s.rig.Cluster, s.namespace)
}

func (s series) Object(n int) *unstructured.Unstructured { return s.parse(s.manifest(Name(n), 0)) }

func (s series) Create(ctx context.Context, n int) error { return s.Edit(ctx, n, 0) }

func (s series) Edit(ctx context.Context, n, revision int) error {
	return s.apply(ctx, s.parse(s.manifest(Name(n), revision)))
}

func (s series) Delete(ctx context.Context, n int) error {
	return client.IgnoreNotFound(s.rig.Unchecked.Delete(ctx, s.Object(n)))
}

func (s series) Settled(ctx context.Context, n int) error {
	return s.judge(ctx, s.Object(n), s.ready)
}

func (s series) judge(ctx context.Context, object *unstructured.Unstructured, judge Readiness) error {
	if err := s.rig.Client.Get(ctx, client.ObjectKeyFromObject(object), object); err != nil {
		return err
	}
	if ready, state := judge(object); !ready {
		return fmt.Errorf("%s %s is not settled: %s", object.GetKind(), object.GetName(), state)
	}
	return nil
}

// parse reads one of this package's manifests.
func (s series) parse(manifest string) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(manifest), object); err != nil {
		panic(fmt.Sprintf("%v, in:\n%s", err, manifest))
	}
	object.SetNamespace(s.namespace) // The API server drops it if the kind has none.
	return object
}

func (s series) apply(ctx context.Context, objects ...*unstructured.Unstructured) error {
	for _, object := range objects {
		if err := s.rig.Unchecked.Apply(ctx, client.ApplyConfigurationFromUnstructured(object), client.ForceOwnership); err != nil {
			return fmt.Errorf("apply %s %s: %w", object.GetKind(), object.GetName(), err)
		}
	}
	return nil
}

// establish applies an object, and waits until it is ready.
func (s series) establish(ctx context.Context, object *unstructured.Unstructured, ready Readiness) error {
	if err := s.apply(ctx, object); err != nil {
		return err
	}
	return Await(ctx, 2*time.Minute, func(ctx context.Context) error { return s.judge(ctx, object, ready) })
}

// Await repeats a check until it passes. If the time runs out first, the error is the check's.
func Await(ctx context.Context, patience time.Duration, check func(context.Context) error) error {
	var fault error
	err := wait.PollUntilContextTimeout(ctx, 200*time.Millisecond, patience, true, func(context.Context) (bool, error) {
		fault = check(ctx)
		return fault == nil, nil
	})
	if err != nil {
		return fmt.Errorf("%w: %w", err, fault)
	}
	return nil
}
