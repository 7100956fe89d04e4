package testbed

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// claimSimulator binds claims. It makes no PersistentVolume for the name that it gives them.
type claimSimulator struct{ *Node }

func (s claimSimulator) Reconcile(ctx context.Context, claim *corev1.PersistentVolumeClaim) (reconcile.Result, error) {
	const gibibyte = 1 << 30
	size := (claim.Spec.Resources.Requests.Storage().Value() + gibibyte - 1) / gibibyte * gibibyte
	if claim.DeletionTimestamp != nil || claim.Status.Capacity.Storage().Value() >= size {
		return reconcile.Result{}, nil
	}
	return s.take(Binding, claim, func() error {
		if claim.Spec.VolumeName == "" {
			claim.Spec.VolumeName = "pvc-" + string(claim.UID)
			if err := s.client.Update(ctx, claim, client.FieldOwner("kube-controller-manager")); err != nil {
				return err
			}
		}
		claim.Status.Phase = corev1.ClaimBound
		claim.Status.AccessModes = claim.Spec.AccessModes
		claim.Status.Capacity = corev1.ResourceList{corev1.ResourceStorage: *resource.NewQuantity(size, resource.BinarySI)}
		return s.client.Status().Update(ctx, claim)
	})
}

// claimsBound reports whether a pod has all the volumes that it claims.
func (n *Node) claimsBound(ctx context.Context, pod *corev1.Pod) bool {
	for _, volume := range pod.Spec.Volumes {
		if volume.PersistentVolumeClaim == nil {
			continue
		}
		var claim corev1.PersistentVolumeClaim
		key := client.ObjectKey{Namespace: pod.Namespace, Name: volume.PersistentVolumeClaim.ClaimName}
		if n.cache.Get(ctx, key, &claim) != nil || claim.Status.Phase != corev1.ClaimBound || claim.DeletionTimestamp != nil {
			return false
		}
	}
	return true
}

// podsAwaiting returns the pods that a change to a claim may have made schedulable.
func (n *Node) podsAwaiting(ctx context.Context, claim client.Object) []reconcile.Request {
	var pods corev1.PodList
	if n.cache.List(ctx, &pods, client.InNamespace(claim.GetNamespace()), client.UnsafeDisableDeepCopy) != nil {
		return nil
	}
	var requests []reconcile.Request
	for i := range pods.Items {
		if pod := &pods.Items[i]; pod.Spec.NodeName == "" {
			requests = append(requests, requestFor(pod))
		}
	}
	return requests
}
