package scaling

import (
	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
)

// removeWarmPool deletes a pool that is unwanted, or that would put outdated instances in place of those that a roll
// takes. It reports whether the group must wait for that, since AWS refuses updates meanwhile.
func (d *decision) removeWarmPool(u upgrade) (waiting bool) {
	pool := d.warmPool
	outdated := u.warm > 0 && d.hold() == nil
	if pool == nil || !pool.Deleting && !outdated && d.subject.Group.Spec.EKS.WarmPool != nil {
		return false
	}
	if !pool.Deleting {
		d.plan.Add(cloud.DeleteWarmPool{Group: d.group.Name})
	}
	state := v1alpha1.StateModifying
	if outdated || u.serving > 0 && d.hold() == nil {
		state = v1alpha1.StateUpgrading
	}
	d.plan.Say(state, provision.ReasonWaiting, "Waiting for the warm pool of %s to be deleted", d.group.Name)
	return true
}

func (d *decision) keepWarmPool() {
	want, have := d.subject.Group.Spec.EKS.WarmPool, d.warmPool
	if want != nil && (have == nil || have.Min != want.MinSize || have.MaxPrepared != want.MaxSize) {
		d.plan.Add(cloud.PutWarmPool{Group: d.group.Name, Min: want.MinSize, MaxPrepared: want.MaxSize})
	}
}
