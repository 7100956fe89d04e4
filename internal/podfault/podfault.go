// Package podfault says what is wrong with a pod, in words that hold still while the kubelet retries.
package podfault

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// Fault is zero for a pod that is well, or merely starting.
type Fault struct {
	// Reason is Kubernetes' own word for it.
	Reason, Text string
}

// Of returns the first thing that is wrong with a pod.
func Of(pod *corev1.Pod) Fault {
	for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if fault := ofContainer(&container); fault.Text != "" {
			return fault
		}
	}
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodScheduled && condition.Reason == corev1.PodReasonUnschedulable {
			return fault(condition.Reason, "its pod cannot be scheduled", condition.Message)
		}
	}
	if pod.Status.Phase == corev1.PodFailed {
		return fault(cmp.Or(pod.Status.Reason, "Failed"), "its pod has failed", pod.Status.Message)
	}
	return Fault{}
}

func ofContainer(container *corev1.ContainerStatus) Fault {
	exit, waiting := cmp.Or(container.State.Terminated, container.LastTerminationState.Terminated), container.State.Waiting
	switch {
	case container.Ready && container.State.Running != nil:
	case exit != nil && exit.ExitCode != 0:
		cause := exit.Message
		if cause == "" && exit.Reason != "Error" {
			cause = exit.Reason
		}
		return fault(
			cmp.Or(exit.Reason, "Error"),
			fmt.Sprintf("container %q exited with code %d", container.Name, exit.ExitCode),
			cause,
		)
	case waiting == nil || waiting.Reason == "PodInitializing" || waiting.Reason == "ContainerCreating":
	case waiting.Reason == "ErrImagePull" || waiting.Reason == "ImagePullBackOff": // They take turns.
		return fault("ImagePullBackOff", fmt.Sprintf("container %q cannot pull the image %s", container.Name, container.Image), "")
	case waiting.Reason != "":
		return fault(waiting.Reason, fmt.Sprintf("container %q cannot start", container.Name), cmp.Or(waiting.Message, waiting.Reason))
	}
	return Fault{}
}

func fault(reason, text, cause string) Fault {
	if cause = strings.TrimSpace(cause); cause != "" {
		text += ": " + cause
	}
	return Fault{reason, text}
}
