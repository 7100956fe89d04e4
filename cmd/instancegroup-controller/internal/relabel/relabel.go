// Package relabel gives Nodes the role label that kubectl shows, and that a kubelet may not set itself.
package relabel

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/internal/loop"
)

// Label gets the value of v1alpha1.LabelRole. The cache must keep both.
const Label = "kubernetes.io/role"

// +kubebuilder:rbac:groups="",resources=nodes,verbs=list;watch;patch

// Setup adds the controller to a manager.
func Setup(mgr manager.Manager) error {
	return builder.ControllerManagedBy(mgr).
		Named("relabel").
		For(&corev1.Node{}, builder.WithPredicates(predicate.NewPredicateFuncs(lacksLabel))).
		WithOptions(loop.Options()).
		Complete(reconcile.AsReconciler(mgr.GetClient(), relabeler{mgr.GetClient()}))
}

func lacksLabel(node client.Object) bool {
	_, hasRole := node.GetLabels()[v1alpha1.LabelRole]
	_, hasLabel := node.GetLabels()[Label]
	return hasRole && !hasLabel
}

type relabeler struct {
	writer client.Writer
}

func (r relabeler) Reconcile(ctx context.Context, node *corev1.Node) (reconcile.Result, error) {
	if !lacksLabel(node) {
		return reconcile.Result{}, nil
	}
	// The lock keeps a value that someone has just set. That change then starts another pass, if one is needed.
	patch := client.MergeFromWithOptions(node.DeepCopy(), client.MergeFromWithOptimisticLock{})
	node.Labels[Label] = node.Labels[v1alpha1.LabelRole]
	err := r.writer.Patch(ctx, node, patch)
	if loop.IsStale(err) {
		return reconcile.Result{}, nil
	}
	return reconcile.Result{}, err
}
