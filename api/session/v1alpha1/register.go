// Package v1alpha1 is the API of notebook and IDE sessions.
//
// +kubebuilder:object:generate=true
// +groupName=amalthea.dev
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Kind is the kind of a session.
const Kind = "AmaltheaSession"

// GroupVersion is the group and version of this API.
var GroupVersion = schema.GroupVersion{Group: "amalthea.dev", Version: "v1alpha1"}

// AddToScheme registers this API's types.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &AmaltheaSession{}, &AmaltheaSessionList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
