package schedule

import (
	"cmp"
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/layout"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/naming"
)

// Render returns the placement that a target should have. What others have added to an existing one is kept.
func Render(work *v1alpha1.Work, group Group, target Target) *v1alpha1.WorkPlacement {
	placement := target.Placement.DeepCopy()
	if placement == nil {
		placement = newPlacement(work, group, target)
	}
	placement.Spec = v1alpha1.WorkPlacementSpec{
		TargetDestinationName: target.Destination,
		ID:                    group.ID,
		PromiseName:           work.Spec.PromiseName,
		ResourceName:          work.Spec.ResourceName,
		Generation:            work.Generation,
		Workloads:             group.Workloads,
	}
	if !metav1.IsControlledBy(placement, work) {
		placement.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(work, v1alpha1.GroupVersion.WithKind("Work"))}
	}
	for key, value := range work.Annotations {
		if key != corev1.LastAppliedConfigAnnotation && key != v1alpha1.AnnotationRequestNamespace {
			metav1.SetMetaDataAnnotation(&placement.ObjectMeta, key, value)
		}
	}
	metav1.SetMetaDataLabel(&placement.ObjectMeta, v1alpha1.LabelMisplaced, "true")
	if !target.Misplaced {
		delete(placement.Labels, v1alpha1.LabelMisplaced)
	}
	maps.Copy(placement.Labels, map[string]string{
		v1alpha1.LabelWork:              LabelValue(work.Name),
		v1alpha1.LabelWorkloadGroupID:   LabelValue(group.ID),
		v1alpha1.LabelTargetDestination: LabelValue(target.Destination),
		v1alpha1.LabelPipelineName:      work.Labels[v1alpha1.LabelPipelineName],
	})
	return placement
}

func newPlacement(work *v1alpha1.Work, group Group, target Target) *v1alpha1.WorkPlacement {
	short, _ := layout.ShortID(group.ID) // A group with a bad id has no target.
	placement := &v1alpha1.WorkPlacement{ObjectMeta: metav1.ObjectMeta{
		Namespace:  work.Namespace,
		Name:       work.Name + "." + target.Destination + "-" + short,
		Finalizers: Finalizers(target.Mode),
	}}
	if len(placement.Name) > validation.DNS1123SubdomainMaxLength {
		placement.Name = naming.Stable(work.Name) + "." + naming.Stable(target.Destination) + "-" + short
	}
	if namespace := work.Labels[v1alpha1.LabelResourceNamespace]; namespace != "" {
		metav1.SetMetaDataAnnotation(&placement.ObjectMeta, v1alpha1.AnnotationRequestNamespace, namespace)
	}
	return placement
}

// Finalizers returns those of a placement in that layout.
func Finalizers(mode v1alpha1.FilepathMode) []string {
	if mode == v1alpha1.FilepathNone {
		return []string{v1alpha1.FinalizerFiles, v1alpha1.FinalizerIndex}
	}
	return []string{v1alpha1.FinalizerFiles}
}

// LabelValue returns a name as it is, or its digest if no label can hold it.
func LabelValue(name string) string {
	if len(validation.IsValidLabelValue(name)) > 0 {
		return naming.MD5(name)
	}
	return name
}

// Request identifies the request that a Work is for, or the Promise if it is a dependency.
func Request(work *v1alpha1.Work) string {
	if work.Spec.ResourceName == "" {
		return work.Spec.PromiseName
	}
	namespace := cmp.Or(work.Labels[v1alpha1.LabelResourceNamespace], work.Namespace)
	return work.Spec.PromiseName + "/" + namespace + "/" + work.Spec.ResourceName
}
