package handoff

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/kube"
)

// +kubebuilder:rbac:groups=apiextensions.k8s.io,resources=customresourcedefinitions,verbs=get

// submit creates a resource.
type submit struct {
	definition string
	object     *unstructured.Unstructured
}

func (s submit) resource() resource {
	return resource{kind: s.object.GroupVersionKind(), key: client.ObjectKeyFromObject(s.object)}
}

func (s submit) String() string { return "submit " + s.resource().String() }

func (s submit) Do(ctx context.Context, cluster kube.Cluster) error {
	// Without this a template could use the controller's rights over built-in kinds, such as ConfigMaps.
	definition := &metav1.PartialObjectMetadata{
		TypeMeta: metav1.TypeMeta{APIVersion: "apiextensions.k8s.io/v1", Kind: "CustomResourceDefinition"},
	}
	if err := cluster.Live.Get(ctx, client.ObjectKey{Name: s.definition}, definition); err != nil {
		return fmt.Errorf("its kind must have a CRD: %w", err)
	}
	return client.IgnoreAlreadyExists(cluster.Client.Create(ctx, s.object.DeepCopy()))
}

// withdraw deletes a resource, unless it has changed since it was read.
type withdraw struct{ resource resource }

func (w withdraw) String() string { return "delete " + w.resource.String() }

func (w withdraw) Do(ctx context.Context, cluster kube.Cluster) error {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(w.resource.kind)
	object.SetNamespace(w.resource.key.Namespace)
	object.SetName(w.resource.key.Name)
	err := cluster.Client.Delete(ctx, object, client.PropagationPolicy(metav1.DeletePropagationBackground),
		client.Preconditions{UID: &w.resource.uid, ResourceVersion: &w.resource.resourceVersion})
	if apierrors.IsConflict(err) {
		// The next pass judges it afresh.
		return nil
	}
	return client.IgnoreNotFound(err)
}
