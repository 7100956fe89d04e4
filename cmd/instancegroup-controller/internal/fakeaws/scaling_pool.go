package fakeaws

import "cmp"

func (a *AWS) putWarmPool(g *Group, f form) *refusal {
	pool := *cmp.Or(g.WarmPool, &WarmPool{MaxPrepared: -1})
	pool.Min, pool.MaxPrepared = f.numberOr("MinSize", pool.Min), f.numberOr("MaxGroupPreparedCapacity", pool.MaxPrepared)
	launch, _, _ := a.state.resolve(g)
	switch {
	case pool.Deleting:
		return bad("ResourceInUse", "The warm pool of %s is being deleted.", g.Name)
	case pool.Min < 0 || pool.MaxPrepared < -1:
		return invalid("MinSize must be at least 0, and MaxGroupPreparedCapacity at least -1.")
	case launch.isSpot() || g.isWeighted() || (g.Mixed != nil && g.Mixed.OnDemandPercent < 100):
		return invalid("You can't add a warm pool to an Auto Scaling group that has weights or requests Spot Instances.")
	}
	g.WarmPool = &pool
	return nil
}

func (p *WarmPool) markup() markup {
	if p == nil {
		return ""
	}
	settings := field("MinSize", p.Min) + field("PoolState", "Stopped")
	if p.MaxPrepared >= 0 {
		settings += field("MaxGroupPreparedCapacity", p.MaxPrepared)
	}
	if p.Deleting {
		settings += field("Status", "PendingDelete")
	}
	return element("WarmPoolConfiguration", settings)
}

func (a *AWS) describeWarmPool(g *Group, f form) (markup, *refusal) {
	instances, refused := scalingPage(a, f, "Instances", cmp.Or(g.WarmPool, &WarmPool{}).Instances, 50, a.instanceMarkup)
	return g.WarmPool.markup() + instances, refused
}

func (a *AWS) deleteWarmPool(g *Group, f form) *refusal {
	switch pool := g.WarmPool; {
	case pool == nil:
		return invalid("No warm pool found for the Auto Scaling group %s.", g.Name)
	case len(pool.Instances) > 0 && !f.isTrue("ForceDelete"):
		return bad("ResourceInUse", "You can't delete a warm pool that has instances.")
	case !pool.Deleting:
		pool.Deleting, pool.gone = true, after(a.options.Delays.Delete)
		for _, instance := range pool.Instances {
			instance.State = "Warmed:Terminating"
		}
	}
	return nil
}

func (a *AWS) advancePool(g *Group) {
	pool := g.WarmPool
	if pool.Deleting {
		if passed(pool.gone) {
			g.WarmPool = nil
			a.changed(g)
		}
		return
	}
	prepared := pool.MaxPrepared
	if prepared < 0 {
		prepared = g.Max
	}
	size := int(max(pool.Min, prepared-g.Desired))
	if len(pool.Instances) > size {
		pool.Instances = pool.Instances[:size]
		a.changed(g)
	}
	for len(pool.Instances) < size {
		instance := a.newInstance(g)
		if instance == nil {
			return
		}
		pool.Instances = append(pool.Instances, instance)
		a.enter(g, instance, WarmedStopped, 0)
	}
}

// takeWarm returns an instance from the group's pool, outdated or not, or nil.
func (g *Group) takeWarm() (instance *Instance) {
	if pool := g.WarmPool; pool != nil && !pool.Deleting && len(pool.Instances) > 0 && !g.suspends("Launch") {
		instance, pool.Instances = pool.Instances[0], pool.Instances[1:]
	}
	return instance
}
