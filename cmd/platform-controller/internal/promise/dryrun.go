package promise

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/internal/loop"
	"github.com/quintet-io/quintet/internal/status"
)

// decliner tells each DryRun that has no outcome that it will get none.
type decliner struct{ client client.Client }

func declineDryRuns(mgr manager.Manager) error {
	return builder.ControllerManagedBy(mgr).For(&v1alpha1.DryRun{}).WithOptions(loop.Options()).
		Complete(reconcile.AsReconciler(mgr.GetClient(), decliner{mgr.GetClient()}))
}

func (d decliner) Reconcile(ctx context.Context, dryRun *v1alpha1.DryRun) (reconcile.Result, error) {
	if meta.FindStatusCondition(dryRun.Status.Conditions, v1alpha1.ConditionCompleted) != nil {
		return reconcile.Result{}, nil
	}
	patch := client.MergeFrom(dryRun.DeepCopy())
	conditions := status.Conditions{List: dryRun.Status.Conditions, Now: metav1.Now()}
	conditions.Set(v1alpha1.ConditionCompleted, false, "NotSupported", "Dry runs are not supported in this release")
	dryRun.Status.Conditions = conditions.List
	return reconcile.Result{}, client.IgnoreNotFound(d.client.Status().Patch(ctx, dryRun, patch))
}
