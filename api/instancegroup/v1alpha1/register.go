// Package v1alpha1 is the API of EKS node groups.
//
// +kubebuilder:object:generate=true
// +groupName=instancemgr.keikoproj.io
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Kind is the API's one kind.
const Kind = "InstanceGroup"

// GroupVersion is the group and version of this API.
var GroupVersion = schema.GroupVersion{Group: "instancemgr.keikoproj.io", Version: "v1alpha1"}

// AddToScheme registers this API's types.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &InstanceGroup{}, &InstanceGroupList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
