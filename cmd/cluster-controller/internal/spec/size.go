package spec

import (
	"maps"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// The size of a node whose pod asks for nothing.
const (
	defaultCPUs   = 8
	defaultMemory = 32000
)

var (
	namesGPUs = regexp.MustCompile(`(?i)gpu`)
	// namesShare matches the resources that measure a part of a GPU.
	namesShare = regexp.MustCompile(`(?i)mem|core|ratio|percent`)
)

// Size is what a node advertises.
type Size struct {
	CPUs, MemoryMiB, GPUs int64
	// Requests are the pod's.
	Requests corev1.ResourceList
}

// Size returns that of each node of this type.
func (t *Type) Size() Size {
	size := Size{CPUs: defaultCPUs, MemoryMiB: defaultMemory, Requests: podRequests(&t.Template.Spec)}
	if cpu := size.Requests.Cpu(); cpu.Sign() > 0 {
		size.CPUs = max(cpu.MilliValue()/1000, 1)
	}
	// A GiB counts as 1000 MiB, which leaves a little for the daemons.
	if memory := size.Requests.Memory(); memory.Sign() > 0 {
		size.MemoryMiB = max((memory.Value()>>20)*1000/1024, 1)
	}
	for _, name := range slices.Sorted(maps.Keys(size.Requests)) {
		if count := size.Requests[name]; size.GPUs == 0 && namesGPUs.MatchString(string(name)) &&
			!namesShare.MatchString(string(name)) {
			size.GPUs = count.Value()
		}
	}
	return size
}

// podRequests works out what the scheduler does.
func podRequests(pod *corev1.PodSpec) corev1.ResourceList {
	total := ContainerRequests(pod)
	for i := range pod.InitContainers {
		if container := &pod.InitContainers[i]; container.RestartPolicy != nil { // A sidecar runs beside the rest.
			Add(total, requests(&container.Resources))
		}
	}
	for i := range pod.InitContainers {
		for name, amount := range requests(&pod.InitContainers[i].Resources) {
			if amount.Cmp(total[name]) > 0 {
				total[name] = amount
			}
		}
	}
	if pod.Resources != nil {
		maps.Copy(total, requests(pod.Resources))
	}
	Add(total, pod.Overhead)
	return total
}

// ContainerRequests returns the sum over a pod's regular containers.
func ContainerRequests(pod *corev1.PodSpec) corev1.ResourceList {
	total := corev1.ResourceList{}
	for i := range pod.Containers {
		Add(total, requests(&pod.Containers[i].Resources))
	}
	return total
}

// requests takes the limit of a resource that has no request, as the API server does.
func requests(resources *corev1.ResourceRequirements) corev1.ResourceList {
	list := corev1.ResourceList{}
	maps.Copy(list, resources.Limits)
	maps.Copy(list, resources.Requests)
	return list
}

// Add adds amounts to a total.
func Add(total, amounts corev1.ResourceList) {
	for name, amount := range amounts {
		var sum resource.Quantity
		sum.Add(total[name])
		sum.Add(amount)
		total[name] = sum
	}
}
