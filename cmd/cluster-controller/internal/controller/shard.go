package controller

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/quintet-io/quintet/api/cluster/v1alpha1"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/link"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/metrics"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/stored"
	"github.com/quintet-io/quintet/internal/shard"
)

// NewShard returns a share of the clusters, which has them all until it is given a selector.
func NewShard() *shard.Shard {
	return &shard.Shard{Owner: &stored.Cluster{}, OwnerLabel: v1alpha1.LabelCluster}
}

// within tells nothing to the batch system of a cluster that has moved, where it could undo the next shard's drain.
func within(share *shard.Shard, exchange link.Exchange) link.Exchange {
	return func(ctx context.Context, question link.Question) (batch.Report, error) {
		cluster := types.NamespacedName{Namespace: question.Namespace, Name: question.Request.Config.Cluster}
		if err := share.Confirm(ctx, cluster); err != nil {
			return batch.Report{}, err
		}
		return exchange(ctx, question)
	}
}

// countingDeletions follows each pass by counting a cluster that it found gone, unless that has only moved.
func (r *reconciler) countingDeletions(share *shard.Shard, pass reconcile.Reconciler) reconcile.Reconciler {
	return reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
		result, err := pass.Reconcile(ctx, request)
		clusterType, departed := r.departed.Load(request.NamespacedName)
		if !departed {
			return result, err
		}
		moved, lookErr := share.Moved(ctx, request.NamespacedName)
		if lookErr != nil {
			return reconcile.Result{}, errors.Join(err, lookErr)
		}
		if r.departed.Delete(request.NamespacedName); !moved {
			metrics.Deleted.Count(request.Namespace, clusterType.(string))
		}
		return result, err
	})
}
