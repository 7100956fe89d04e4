package testbed

import (
	"context"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

const exitOnSIGTERM = 143

// SetPodStatus changes the status of a pod. Pause [Starting] first if the pod is to be neither ready nor ended.
func (n *Node) SetPodStatus(ctx context.Context, key client.ObjectKey, change func(*corev1.PodStatus)) error {
	return retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		var pod corev1.Pod
		if err := n.client.Get(ctx, key, &pod); err != nil {
			return err
		}
		change(&pod.Status)
		return n.client.Status().Update(ctx, &pod)
	})
}

// EndPod makes a pod's running containers exit for good. The pod succeeds if the code is 0, and otherwise fails.
func (n *Node) EndPod(ctx context.Context, key client.ObjectKey, exitCode int32) error {
	return n.SetPodStatus(ctx, key, func(status *corev1.PodStatus) { end(status, exitCode) })
}

type podSimulator struct {
	*Node

	completeJobs bool
}

func (s podSimulator) Reconcile(ctx context.Context, pod *corev1.Pod) (reconcile.Result, error) {
	switch {
	case pod.DeletionTimestamp != nil:
		return s.take(Deleting, pod, func() error { return s.remove(ctx, pod) })
	case hasEnded(pod):
	case pod.Spec.NodeName == "":
		if s.claimsBound(ctx, pod) {
			return s.take(Scheduling, pod, func() error { return s.schedule(ctx, pod) })
		}
	case !isReady(pod):
		return s.take(Starting, pod, func() error {
			pod.Status = RunningStatus(pod, time.Now())
			if s.completeJobs && pod.Labels[batchv1.JobNameLabel] != "" {
				end(&pod.Status, 0)
			}
			return s.client.Status().Update(ctx, pod)
		})
	}
	return reconcile.Result{}, nil
}

func (s podSimulator) schedule(ctx context.Context, pod *corev1.Pod) error {
	err := s.client.SubResource("binding").Create(ctx, pod, &corev1.Binding{
		ObjectMeta: metav1.ObjectMeta{Name: pod.Name, UID: pod.UID},
		Target:     corev1.ObjectReference{Kind: "Node", Name: NodeName},
	})
	if err != nil {
		return err
	}
	now := metav1.Now()
	return s.client.Create(ctx, &corev1.Event{
		ObjectMeta:     metav1.ObjectMeta{Namespace: pod.Namespace, GenerateName: pod.Name + "-"},
		InvolvedObject: corev1.ObjectReference{APIVersion: "v1", Kind: "Pod", Namespace: pod.Namespace, Name: pod.Name, UID: pod.UID},
		Source:         corev1.EventSource{Component: corev1.DefaultSchedulerName},
		Type:           corev1.EventTypeNormal,
		Reason:         "Scheduled",
		Message:        fmt.Sprintf("Successfully assigned %s/%s to %s", pod.Namespace, pod.Name, NodeName),
		FirstTimestamp: now,
		LastTimestamp:  now,
		Count:          1,
	})
}

func (s podSimulator) remove(ctx context.Context, pod *corev1.Pod) error {
	if !hasEnded(pod) {
		end(&pod.Status, exitOnSIGTERM)
		return s.client.Status().Update(ctx, pod)
	}
	return s.client.Delete(ctx, pod, client.GracePeriodSeconds(0), client.Preconditions{UID: &pod.UID})
}
