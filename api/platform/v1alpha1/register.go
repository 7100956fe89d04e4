// Package v1alpha1 is the API of Promises, which publish self-service APIs and deliver their output to Git or S3.
//
// +kubebuilder:object:generate=true
// +groupName=platform.kratix.io
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// The kinds that are referred to by name.
const (
	KindPromise          = "Promise"
	KindPromiseRelease   = "PromiseRelease"
	KindPipeline         = "Pipeline"
	KindWork             = "Work"
	KindGitStateStore    = "GitStateStore"
	KindBucketStateStore = "BucketStateStore"
)

// GroupVersion is the group and version of this API.
var GroupVersion = schema.GroupVersion{Group: "platform.kratix.io", Version: "v1alpha1"}

// AddToScheme registers this API's types.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion,
		&Promise{}, &PromiseList{}, &PromiseRevision{}, &PromiseRevisionList{}, &PromiseRelease{}, &PromiseReleaseList{},
		&ResourceBinding{}, &ResourceBindingList{}, &HealthRecord{}, &HealthRecordList{}, &DryRun{}, &DryRunList{},
		&Work{}, &WorkList{}, &WorkPlacement{}, &WorkPlacementList{}, &Destination{}, &DestinationList{},
		&GitStateStore{}, &GitStateStoreList{}, &BucketStateStore{}, &BucketStateStoreList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
