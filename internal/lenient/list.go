package lenient

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

type object[T any] interface {
	*T
	runtime.Object
}

// List is a list of objects of type T.
type List[T any, O object[T]] struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []T `json:"items"`
}

// DeepCopyObject implements runtime.Object.
func (l *List[T, O]) DeepCopyObject() runtime.Object {
	list := &List[T, O]{TypeMeta: l.TypeMeta, ListMeta: *l.DeepCopy()}
	for i := range l.Items {
		list.Items = append(list.Items, *O(&l.Items[i]).DeepCopyObject().(O))
	}
	return list
}

// Register makes T the Go type of a kind, in place of the API's own.
func Register[T any, O object[T]](scheme *runtime.Scheme, kind schema.GroupVersionKind) {
	scheme.AddKnownTypeWithName(kind, O(new(T)))
	scheme.AddKnownTypeWithName(kind.GroupVersion().WithKind(kind.Kind+"List"), &List[T, O]{})
	metav1.AddToGroupVersion(scheme, kind.GroupVersion())
}
