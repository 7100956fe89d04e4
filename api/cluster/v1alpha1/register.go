// Package v1alpha1 is the API of batch clusters whose nodes are pods.
//
// +kubebuilder:object:generate=true
// +groupName=kubecluster.org
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Kind is the API's one kind.
const Kind = "KubeCluster"

// GroupVersion is the group and version of this API.
var GroupVersion = schema.GroupVersion{Group: "kubecluster.org", Version: "v1alpha1"}

// AddToScheme registers this API's types.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &KubeCluster{}, &KubeClusterList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
