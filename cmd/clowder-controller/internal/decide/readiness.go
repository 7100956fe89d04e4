package decide

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/provider"
	"github.com/quintet-io/quintet/internal/children"
)

// countDeployments counts those that are staying, and names the unready ones.
func countDeployments(live children.Set) (counts v1alpha1.DeploymentCounts, unready []string) {
	for _, deployment := range children.All[*appsv1.Deployment](live) {
		switch {
		case deployment.DeletionTimestamp != nil:
			continue
		case isAvailable(deployment):
			counts.ReadyDeployments++
		default:
			unready = append(unready, nameAndNamespace(deployment))
		}
		counts.ManagedDeployments++
	}
	return counts, unready
}

func isAvailable(d *appsv1.Deployment) bool {
	return d.Status.ObservedGeneration >= d.Generation &&
		d.Status.AvailableReplicas == *d.Spec.Replicas && d.Status.UpdatedReplicas == *d.Spec.Replicas &&
		slices.ContainsFunc(d.Status.Conditions, func(c appsv1.DeploymentCondition) bool {
			return c.Type == appsv1.DeploymentAvailable && c.Status == corev1.ConditionTrue
		})
}

// countStrimzi adds clusters to the Deployments, and counts topics. It returns the names of the unready ones.
func countStrimzi(live children.Set, counts *v1alpha1.EnvironmentCounts) (unready []string) {
	for _, object := range children.All[*unstructured.Unstructured](live) {
		managed, ready := &counts.ManagedDeployments, &counts.ReadyDeployments
		switch object.GroupVersionKind() {
		case provider.Kafka, provider.KafkaConnect:
		case provider.KafkaTopic:
			managed, ready = &counts.ManagedTopics, &counts.ReadyTopics
		default:
			continue
		}
		*managed++
		if strimziIsReady(object) {
			*ready++
		} else {
			unready = append(unready, nameAndNamespace(object))
		}
	}
	return unready
}

type strimziStatus struct {
	Status struct {
		ObservedGeneration int64              `json:"observedGeneration"`
		Conditions         []strimziCondition `json:"conditions"`
	} `json:"status"`
}

type strimziCondition struct {
	Type   string `json:"type"`
	Status string `json:"status"`
}

func strimziIsReady(object *unstructured.Unstructured) bool {
	reported := provider.Read[strimziStatus](object).Status
	return reported.ObservedGeneration >= object.GetGeneration() &&
		slices.Contains(reported.Conditions, strimziCondition{"Ready", "True"})
}

func nameAndNamespace(object metav1.Object) string {
	return object.GetName() + "/" + object.GetNamespace()
}
