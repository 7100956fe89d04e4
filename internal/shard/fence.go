package shard

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/quintet-io/quintet/internal/children"
)

type passKey struct{}

// Passes tells a shard's cache and client whose pass each call belongs to.
func Passes(reconciler reconcile.Reconciler) reconcile.Reconciler {
	return reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
		return reconciler.Reconcile(context.WithValue(ctx, passKey{}, request.NamespacedName), request)
	})
}

func ownerOfPass(ctx context.Context) (owner types.NamespacedName, inPass bool) {
	owner, inPass = ctx.Value(passKey{}).(types.NamespacedName)
	return owner, inPass
}

// Confirm returns [children.ErrStale] if an owner is no longer in the shard, whatever the cache has yet heard.
func (s *Shard) Confirm(ctx context.Context, owner types.NamespacedName) error {
	if s.Selector.Empty() {
		return nil
	}
	_, selected, err := s.look(ctx, owner)
	if err == nil && !selected {
		return children.ErrStale
	}
	return err
}

// Moved tells whether an owner that has left the cache went to another shard. To a watch, that looks like a deletion.
func (s *Shard) Moved(ctx context.Context, owner types.NamespacedName) (bool, error) {
	if s.Selector.Empty() {
		return false, nil
	}
	exists, _, err := s.look(ctx, owner)
	return exists, err
}

func (s *Shard) look(ctx context.Context, owner types.NamespacedName) (exists, selected bool, err error) {
	var live metav1.PartialObjectMetadata
	live.SetGroupVersionKind(s.ownerKind)
	if err := s.server.Get(ctx, owner, &live); apierrors.IsNotFound(err) {
		return false, false, nil
	} else if err != nil {
		return false, false, fmt.Errorf("read the labels of %s %q: %w", s.ownerKind.Kind, owner.Name, err)
	}
	return true, s.Selector.selector.Matches(labels.Set(live.Labels)), nil
}

// shardClient writes only for an owner that is in the shard. A write of status needs no such check: it names the
// owner's version, which a new label changes.
type shardClient struct {
	client.Client

	reader reader
}

func (c shardClient) ifConfirmed(ctx context.Context, write func() error) error {
	owner, _ := ownerOfPass(ctx)
	if err := c.reader.Confirm(ctx, owner); err != nil {
		return err
	}
	return write()
}

func (c shardClient) Get(ctx context.Context, key client.ObjectKey, object client.Object, options ...client.GetOption) error {
	return c.reader.Get(ctx, key, object, options...)
}

func (c shardClient) List(ctx context.Context, list client.ObjectList, options ...client.ListOption) error {
	return c.reader.List(ctx, list, options...)
}

func (c shardClient) Create(ctx context.Context, object client.Object, options ...client.CreateOption) error {
	return c.ifConfirmed(ctx, func() error { return c.Client.Create(ctx, object, options...) })
}

func (c shardClient) Update(ctx context.Context, object client.Object, options ...client.UpdateOption) error {
	return c.ifConfirmed(ctx, func() error { return c.Client.Update(ctx, object, options...) })
}

func (c shardClient) Patch(ctx context.Context, object client.Object, patch client.Patch, options ...client.PatchOption) error {
	return c.ifConfirmed(ctx, func() error { return c.Client.Patch(ctx, object, patch, options...) })
}

func (c shardClient) Apply(ctx context.Context, object runtime.ApplyConfiguration, options ...client.ApplyOption) error {
	return c.ifConfirmed(ctx, func() error { return c.Client.Apply(ctx, object, options...) })
}

func (c shardClient) Delete(ctx context.Context, object client.Object, options ...client.DeleteOption) error {
	return c.ifConfirmed(ctx, func() error { return c.Client.Delete(ctx, object, options...) })
}

func (c shardClient) DeleteAllOf(ctx context.Context, kind client.Object, options ...client.DeleteAllOfOption) error {
	return c.ifConfirmed(ctx, func() error { return c.Client.DeleteAllOf(ctx, kind, options...) })
}
