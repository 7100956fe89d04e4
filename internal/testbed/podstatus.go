package testbed

import (
	"crypto/sha256"
	"net/netip"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// RunningStatus is what a kubelet reports of a pod that has been running and ready since that time.
func RunningStatus(pod *corev1.Pod, since time.Time) corev1.PodStatus {
	at, address := metav1.NewTime(since), podIP(pod)
	status := corev1.PodStatus{
		Phase:     corev1.PodRunning,
		QOSClass:  pod.Status.QOSClass,
		StartTime: &at,
		HostIP:    loopback,
		HostIPs:   []corev1.HostIP{{IP: loopback}},
		PodIP:     address,
		PodIPs:    []corev1.PodIP{{IP: address}},
	}
	for _, condition := range []corev1.PodConditionType{
		corev1.PodReadyToStartContainers, corev1.PodInitialized, corev1.PodReady, corev1.ContainersReady, corev1.PodScheduled,
	} {
		status.Conditions = append(status.Conditions,
			corev1.PodCondition{Type: condition, Status: corev1.ConditionTrue, LastTransitionTime: at})
	}
	for _, container := range pod.Spec.InitContainers {
		reported := runningContainer(container, at)
		if policy := container.RestartPolicy; policy == nil || *policy != corev1.ContainerRestartPolicyAlways {
			exit(&reported, 0, at)
			reported.Ready = true // For an init container, this means that it has completed.
		}
		status.InitContainerStatuses = append(status.InitContainerStatuses, reported)
	}
	for _, container := range pod.Spec.Containers {
		status.ContainerStatuses = append(status.ContainerStatuses, runningContainer(container, at))
	}
	return status
}

// podIP gives each pod its own loopback address. On Linux a test can listen there, and answer for the pod.
func podIP(pod *corev1.Pod) string {
	sum := sha256.Sum256([]byte(pod.UID))
	return netip.AddrFrom4([4]byte{127, 1 + sum[0]%254, sum[1], 1 + sum[2]%254}).String()
}

func runningContainer(container corev1.Container, since metav1.Time) corev1.ContainerStatus {
	return corev1.ContainerStatus{
		Name:    container.Name,
		Image:   container.Image,
		Started: new(true),
		Ready:   true,
		State:   corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: since}},
	}
}

func exit(container *corev1.ContainerStatus, code int32, at metav1.Time) {
	if container.State.Running == nil {
		return
	}
	reason := "Completed"
	if code != 0 {
		reason = "Error"
	}
	container.Started, container.Ready = new(false), false
	container.State = corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{
		ExitCode: code, Reason: reason, StartedAt: container.State.Running.StartedAt, FinishedAt: at,
	}}
}

func end(status *corev1.PodStatus, exitCode int32) {
	now, reason := metav1.Now(), "PodCompleted"
	status.Phase = corev1.PodSucceeded
	if exitCode != 0 {
		status.Phase, reason = corev1.PodFailed, "PodFailed"
	}
	for i := range status.InitContainerStatuses {
		exit(&status.InitContainerStatuses[i], 0, now)
	}
	for i := range status.ContainerStatuses {
		exit(&status.ContainerStatuses[i], exitCode, now)
	}
	for i, condition := range status.Conditions {
		if condition.Type == corev1.PodReady || condition.Type == corev1.ContainersReady {
			status.Conditions[i] = corev1.PodCondition{
				Type: condition.Type, Status: corev1.ConditionFalse, Reason: reason, LastTransitionTime: now,
			}
		}
	}
}

func hasEnded(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

func isReady(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(condition corev1.PodCondition) bool {
		return condition.Type == corev1.PodReady && condition.Status == corev1.ConditionTrue
	})
}
