// Package stored decodes groups as the API server holds them, so that one bad value cannot break the watch of all.
package stored

import (
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/internal/lenient"
)

// Group is an InstanceGroup.
type Group struct {
	v1alpha1.InstanceGroup
	// Unreadable lists the paths of the values that were left out of its spec, and is never changed.
	Unreadable []string `json:"-"`
}

// List is a list of them.
type List = lenient.List[Group, *Group]

// AddToScheme registers Group in place of the API's type.
func AddToScheme(scheme *runtime.Scheme) error {
	lenient.Register[Group](scheme, v1alpha1.GroupVersion.WithKind(v1alpha1.Kind))
	return nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (g *Group) UnmarshalJSON(data []byte) (err error) {
	g.InstanceGroup, g.Unreadable, err = lenient.Decode[v1alpha1.InstanceGroup](data)
	return err
}

// DeepCopyObject implements runtime.Object.
func (g *Group) DeepCopyObject() runtime.Object { return &Group{*g.DeepCopy(), g.Unreadable} }
