package children

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
)

const controllerIndex = "children.controllerUID"

// Syncer observes and writes the children of one controller's objects. It is safe for concurrent use on different
// owners. It needs get, list, watch, create and patch on each kind, and delete on those that get pruned.
type Syncer struct {
	manager string
	writer  client.Client
	cache   client.Reader
	server  client.Reader
	lists   []client.ObjectList
	memory  memory
}

// NewSyncer returns a Syncer that writes as that field manager, for children of those kinds.
func NewSyncer(ctx context.Context, c cluster.Cluster, manager string, kinds ...client.Object) (*Syncer, error) {
	s := &Syncer{
		manager: manager,
		writer:  client.WithFieldOwner(c.GetClient(), manager),
		cache:   c.GetCache(),
		server:  c.GetAPIReader(),
		memory:  memory{owners: map[types.NamespacedName]*ownerMemory{}},
	}
	for _, kind := range kinds {
		gvk, err := apiutil.GVKForObject(kind, c.GetScheme())
		if err != nil {
			return nil, err
		}
		list, err := c.GetScheme().New(gvk.GroupVersion().WithKind(gvk.Kind + "List"))
		if err != nil {
			return nil, err
		}
		if err := c.GetFieldIndexer().IndexField(ctx, kind, controllerIndex, controllerUID); err != nil {
			return nil, fmt.Errorf("index %s by controller: %w", gvk.Kind, err)
		}
		s.lists = append(s.lists, list.(client.ObjectList))
	}
	return s, nil
}

func controllerUID(object client.Object) []string {
	if controller := metav1.GetControllerOfNoCopy(object); controller != nil {
		return []string{string(controller.UID)}
	}
	return nil
}

// Observe returns the cached objects that the owner controls, or ErrStale if they do not yet show our own writes.
func (s *Syncer) Observe(ctx context.Context, owner client.Object) (Set, error) {
	var owned Set
	for _, empty := range s.lists {
		list := empty.DeepCopyObject().(client.ObjectList)
		err := s.cache.List(ctx, list, client.InNamespace(owner.GetNamespace()),
			client.MatchingFields{controllerIndex: string(owner.GetUID())}, client.UnsafeDisableDeepCopy)
		if err == nil {
			err = meta.EachListItem(list, func(item runtime.Object) error {
				owned = append(owned, item.(client.Object))
				return nil
			})
		}
		if err != nil {
			return nil, fmt.Errorf("list children: %w", err)
		}
	}
	if !s.memory.of(owner).caughtUp(owned, time.Now()) {
		return nil, ErrStale
	}
	return owned, nil
}

// Sync brings what Observe returned into line with what is desired. A child that fails does not stop the others:
// it is listed in the result, and tried again with backoff. The error is ErrStale, or else a programming error.
func (s *Syncer) Sync(ctx context.Context, owner client.Object, observed Set, desired Desired) (Result, error) {
	gvk, err := apiutil.GVKForObject(owner, s.writer.Scheme())
	if err != nil {
		return Result{}, err
	}
	p := pass{
		Syncer:    s,
		owner:     owner,
		reference: *metav1.NewControllerRef(owner, gvk),
		labels:    desired.Labels,
		remember:  s.memory.of(owner),
		result:    Result{Live: observed},
	}
	wanted := append(Set{}, desired.Keep...)
	for _, child := range desired.Children {
		wanted = append(wanted, child.Object)
		if err := p.ensure(ctx, child); err != nil {
			return Result{}, err
		}
	}
	for _, live := range observed {
		if wanted.get(KeyOf(live)) != nil || live.GetDeletionTimestamp() != nil {
			continue
		}
		if err := p.prune(ctx, live); err != nil {
			return Result{}, err
		}
	}
	return p.result, nil
}

// Forget drops what is remembered of an owner that no longer exists.
func (s *Syncer) Forget(owner types.NamespacedName) {
	s.memory.forget(owner)
}
