package kube

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:rbac:groups="",resources=pods,verbs=list
// +kubebuilder:rbac:groups="",resources=pods/eviction,verbs=create

// Pod is one that must leave a Node before its instance ends.
type Pod struct {
	types.NamespacedName
	UID     types.UID
	Created time.Time
	// GraceEnds is set once it is being deleted.
	GraceEnds time.Time
	// IgnoresCordon means that it can be scheduled to a cordoned Node.
	IgnoresCordon bool
}

// PodsToEvict lists a Node's pods as they are now, but for those that have finished or that belong to the Node.
// Few Nodes drain at once, so this costs less than a cache of every pod.
func (c Cluster) PodsToEvict(ctx context.Context, node string) (pods []Pod, err error) {
	var list corev1.PodList
	if err := c.Live.List(ctx, &list, client.MatchingFields{"spec.nodeName": node}); err != nil {
		return nil, err
	}
	for i := range list.Items {
		pod := &list.Items[i]
		_, mirror := pod.Annotations[corev1.MirrorPodAnnotationKey]
		owner := metav1.GetControllerOf(pod)
		daemon := owner != nil && owner.Kind == "DaemonSet"
		if mirror || daemon || pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed {
			continue
		}
		found := Pod{
			NamespacedName: client.ObjectKeyFromObject(pod), UID: pod.UID, Created: pod.CreationTimestamp.Time,
			IgnoresCordon: slices.ContainsFunc(pod.Spec.Tolerations, toleratesCordon),
		}
		if pod.DeletionTimestamp != nil {
			found.GraceEnds = pod.DeletionTimestamp.Time
		}
		pods = append(pods, found)
	}
	return pods, nil
}

func toleratesCordon(t corev1.Toleration) bool {
	return (t.Key == "" || t.Key == corev1.TaintNodeUnschedulable) && (t.Effect == "" || t.Effect == corev1.TaintEffectNoSchedule)
}

// Evict asks for a pod to be deleted, which its disruption budget may refuse.
type Evict struct{ Pod Pod }

func (s Evict) String() string {
	return fmt.Sprintf("evict the pod %s (%s)", s.Pod.NamespacedName, s.Pod.UID)
}

// Do implements Step.
func (s Evict) Do(ctx context.Context, cluster Cluster) error {
	eviction := &policyv1.Eviction{
		TypeMeta:   metav1.TypeMeta{APIVersion: policyv1.SchemeGroupVersion.String(), Kind: "Eviction"},
		ObjectMeta: metav1.ObjectMeta{Namespace: s.Pod.Namespace, Name: s.Pod.Name},
		// A StatefulSet's next pod has the same name, on another Node.
		DeleteOptions: &metav1.DeleteOptions{Preconditions: &metav1.Preconditions{UID: &s.Pod.UID}},
	}
	err := cluster.Core.Post().Namespace(s.Pod.Namespace).Resource("pods").Name(s.Pod.Name).SubResource("eviction").
		Body(eviction).MaxRetries(0).Do(ctx).Error()
	if budget, refused := apierrors.StatusCause(err, policyv1.DisruptionBudgetCause); refused {
		return errors.New(budget.Message)
	}
	return client.IgnoreNotFound(err)
}
