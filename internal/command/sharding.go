package command

import (
	"context"
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

// sharded returns the controller of the shard that --watch-label-selector names, or the whole one if it names none.
func (c Controller) sharded() Controller {
	if c.Shard == nil || c.Shard.Selector.Empty() {
		return c
	}
	setup := c.Setup
	c.Lease = c.Shard.Selector.Lease(c.Lease)
	c.Cache = c.Shard.Narrow(c.Cache)
	c.Setup = func(ctx context.Context, mgr manager.Manager, namespace string) error {
		log.Log.Info("Serving one shard", "selector", c.Shard.Selector.String(), "lease", c.Lease)
		mgr, err := c.Shard.Attach(ctx, mgr)
		if err != nil {
			return fmt.Errorf("make the shard: %w", err)
		}
		return setup(ctx, mgr, namespace)
	}
	return c
}
