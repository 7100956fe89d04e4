// Package shard lets a controller serve only the objects that a label selector picks.
//
// The API server selects those objects, the owners. It cannot select their children, since a label on a pod's template
// cannot change without a restart. So the watches of children hold stubs, and a shard keeps the bodies of its own
// owners' children beside them. Three rules make a move safe:
//
//   - Every child has a stub, so none is taken for missing.
//   - A pass reads a child at the very version of its stub, from the API server if need be, or ends as stale.
//   - Before each write, the API server confirms that the owner is still in the shard. A write names the version that
//     it was decided on, which was read before that, so it cannot undo one of the next shard's.
//
// Nothing is stored about shards, and a move costs no write.
package shard

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
)

// Shard is one controller's share of the owners. With an empty Selector it has them all, and asks the server nothing.
type Shard struct {
	Selector Selector
	// Owner is an empty object of the kind that is shared out.
	Owner client.Object
	// OwnerLabel holds, on each child, the name of its owner.
	OwnerLabel string
	// OwnerOfEvent names the owner of an event's subject, if events are cached. A wrong answer costs only requests.
	OwnerOfEvent func(subject corev1.ObjectReference) string

	children []client.Object
	// trims holds the domain's own transform for each type of child.
	trims     map[reflect.Type]toolscache.TransformFunc
	bodies    bodies
	ownerKind schema.GroupVersionKind
	server    client.Reader
	// awaitOwners returns once the owners that were there at the start are known.
	awaitOwners func()
}

// Narrow returns a shard's cache options, given those for each kind of child. Attach must follow.
func (s *Shard) Narrow(children map[client.Object]cache.ByObject) map[client.Object]cache.ByObject {
	narrowed := map[client.Object]cache.ByObject{s.Owner: {Label: s.Selector.selector}}
	s.trims = map[reflect.Type]toolscache.TransformFunc{}
	for kind, options := range children {
		if options.Transform == nil {
			options.Transform = cache.TransformStripManagedFields()
		}
		s.trims[reflect.TypeOf(kind)], options.Transform = options.Transform, s.toStub
		narrowed[kind] = options
		s.children = append(s.children, kind)
	}
	return narrowed
}

// Attach takes a manager that has yet to start, and returns one whose cache and client keep to the shard's rules.
// Its reconciler must be wrapped by [Passes].
func (s *Shard) Attach(ctx context.Context, mgr manager.Manager) (manager.Manager, error) {
	var err error
	if s.ownerKind, err = apiutil.GVKForObject(s.Owner, mgr.GetScheme()); err != nil {
		return nil, err
	}
	s.server = mgr.GetAPIReader()
	owners, err := follow(ctx, mgr.GetCache(), s.Owner, toolscache.ResourceEventHandlerFuncs{
		AddFunc:    func(owner any) { s.bodies.admit(client.ObjectKeyFromObject(owner.(client.Object))) },
		DeleteFunc: func(owner any) { s.bodies.dismiss(client.ObjectKeyFromObject(lastKnown(owner))) },
	})
	if err != nil {
		return nil, err
	}
	s.awaitOwners = sync.OnceFunc(func() { toolscache.WaitForCacheSync(ctx.Done(), owners.HasSynced) })
	for _, kind := range s.children {
		if _, err := follow(ctx, mgr.GetCache(), kind, s.droppingBodies()); err != nil {
			return nil, err
		}
	}
	reader := reader{Shard: s, stubs: mgr.GetCache(), scheme: mgr.GetScheme()}
	return shardManager{
		Manager: mgr,
		cache:   shardCache{Informers: mgr.GetCache(), Reader: reader},
		client:  shardClient{Client: mgr.GetClient(), reader: reader},
	}, s.publish()
}

func follow(ctx context.Context, informers cache.Informers, kind client.Object, handler toolscache.ResourceEventHandler,
) (toolscache.ResourceEventHandlerRegistration, error) {
	informer, err := informers.GetInformer(ctx, kind)
	if err != nil {
		return nil, fmt.Errorf("watch %T: %w", kind, err)
	}
	return informer.AddEventHandler(handler)
}

func (s *Shard) droppingBodies() toolscache.ResourceEventHandler {
	drop := func(stub client.Object) { s.bodies.drop(s.ownerOf(stub), stub.GetUID()) }
	return toolscache.ResourceEventHandlerFuncs{
		DeleteFunc: func(stub any) { drop(lastKnown(stub)) },
		UpdateFunc: func(before, after any) {
			// After a break in the watch, a child that was made again looks like an update.
			if was := before.(client.Object); was.GetUID() != after.(client.Object).GetUID() {
				drop(was)
			}
		},
	}
}

func lastKnown(deleted any) client.Object {
	if tombstone, ok := deleted.(toolscache.DeletedFinalStateUnknown); ok {
		deleted = tombstone.Obj
	}
	return deleted.(client.Object)
}

func (s *Shard) ownerOf(child client.Object) types.NamespacedName {
	name := child.GetLabels()[s.OwnerLabel]
	if event, ok := child.(*corev1.Event); ok {
		name = s.OwnerOfEvent(event.InvolvedObject)
	}
	return types.NamespacedName{Namespace: child.GetNamespace(), Name: name}
}

func (s *Shard) publish() error {
	gauge := func(name, help string, count func() int) error {
		options := prometheus.GaugeOpts{Name: name, Help: help, ConstLabels: prometheus.Labels{"selector": s.Selector.String()}}
		return metrics.Registry.Register(prometheus.NewGaugeFunc(options, func() float64 { return float64(count()) }))
	}
	return errors.Join(
		gauge("quintet_shard_objects", "Objects that the shard's selector picks.", s.bodies.owners),
		gauge("quintet_shard_children", "Children, pods and events that the shard holds more than a stub of.", s.bodies.children),
	)
}

type shardManager struct {
	manager.Manager

	cache  cache.Cache
	client client.Client
}

func (m shardManager) GetCache() cache.Cache    { return m.cache }
func (m shardManager) GetClient() client.Client { return m.client }

type shardCache struct {
	cache.Informers
	client.Reader
}
