// Package v1alpha1 is the API of applications, and of the environments that give them databases, topics and buckets.
//
// +kubebuilder:object:generate=true
// +groupName=cloud.redhat.com
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// The kinds.
const (
	KindEnvironment = "ClowdEnvironment"
	KindApp         = "ClowdApp"
	KindAppRef      = "ClowdAppRef"
	KindInvocation  = "ClowdJobInvocation"
)

// GroupVersion is the group and version of this API.
var GroupVersion = schema.GroupVersion{Group: "cloud.redhat.com", Version: "v1alpha1"}

// AddToScheme registers this API's types.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion,
		&ClowdEnvironment{}, &ClowdEnvironmentList{}, &ClowdApp{}, &ClowdAppList{},
		&ClowdAppRef{}, &ClowdAppRefList{}, &ClowdJobInvocation{}, &ClowdJobInvocationList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
