package render

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/quintet-io/quintet/api/cluster/v1alpha1"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/settings"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/spec"
)

// BlankPodGroup returns an empty object of the kind that a gang scheduler reads.
func BlankPodGroup(scheduler string) *unstructured.Unstructured {
	kind := schema.GroupVersionKind{Group: "scheduling.x-k8s.io", Version: "v1alpha1", Kind: "PodGroup"}
	if scheduler == settings.Volcano {
		kind.Group, kind.Version = "scheduling.volcano.sh", "v1beta1"
	}
	group := &unstructured.Unstructured{}
	group.SetGroupVersionKind(kind)
	return group
}

type podGroupSpec struct {
	MinMember              int32               `json:"minMember"`
	MinResources           corev1.ResourceList `json:"minResources,omitempty"`
	Queue                  string              `json:"queue,omitempty"`
	PriorityClassName      string              `json:"priorityClassName,omitempty"`
	ScheduleTimeoutSeconds *int32              `json:"scheduleTimeoutSeconds,omitempty"`
}

// PodGroup renders that of a cluster with those numbers of pods, by type, given the values of the priority classes.
func (c *Cluster) PodGroup(counts, priorities map[string]int32) (*unstructured.Unstructured, error) {
	policy := ptr.Deref(c.Spec.RunPolicy.SchedulingPolicy, v1alpha1.SchedulingPolicy{})
	var all int32
	for _, count := range counts {
		all += count
	}
	wanted := podGroupSpec{MinMember: ptr.Deref(policy.MinAvailable, all), MinResources: policy.MinResources}
	if wanted.MinResources == nil {
		wanted.MinResources = c.leastResources(wanted.MinMember, counts, priorities)
	}
	if c.With.GangScheduler == settings.Volcano {
		wanted.Queue, wanted.PriorityClassName = policy.Queue, policy.PriorityClass
	} else {
		wanted.ScheduleTimeoutSeconds = policy.ScheduleTimeoutSeconds
	}
	group := BlankPodGroup(c.With.GangScheduler)
	group.SetNamespace(c.Namespace)
	group.SetName(c.Name)
	annotations := maps.Clone(c.Annotations)
	if delete(annotations, corev1.LastAppliedConfigAnnotation); len(annotations) > 0 {
		group.SetAnnotations(annotations)
	}
	var err error
	group.Object["spec"], err = runtime.DefaultUnstructuredConverter.ToUnstructured(&wanted)
	return group, err
}

// leastResources adds up the requests of so many pods, taking the types by falling priority.
func (c *Cluster) leastResources(pods int32, counts, priorities map[string]int32) corev1.ResourceList {
	total := corev1.ResourceList{}
	for _, t := range slices.SortedStableFunc(slices.Values(c.Types), func(a, b spec.Type) int {
		return cmp.Compare(priorities[b.Template.Spec.PriorityClassName], priorities[a.Template.Spec.PriorityClassName])
	}) {
		requests, taken := spec.ContainerRequests(&t.Template.Spec), min(pods, counts[t.Name])
		for range taken {
			spec.Add(total, requests)
		}
		pods -= taken
	}
	return total
}

func (d draft) joinGang() {
	switch d.With.GangScheduler {
	case "":
		return
	case settings.Volcano:
		metav1.SetMetaDataAnnotation(&d.pod.ObjectMeta, "scheduling.k8s.io/group-name", d.Name)
		metav1.SetMetaDataAnnotation(&d.pod.ObjectMeta, "volcano.sh/task-spec", d.t.Key)
	default:
		d.pod.Labels["scheduling.x-k8s.io/pod-group"] = d.Name
	}
	d.pod.Spec.SchedulerName = cmp.Or(d.pod.Spec.SchedulerName, d.With.GangScheduler)
}
