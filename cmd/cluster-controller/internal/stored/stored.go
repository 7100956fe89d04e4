// Package stored decodes clusters as the API server holds them, so that one bad value cannot break the watch of all.
package stored

import (
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/quintet-io/quintet/api/cluster/v1alpha1"
	"github.com/quintet-io/quintet/internal/lenient"
)

// Cluster is a KubeCluster.
type Cluster struct {
	v1alpha1.KubeCluster
	// Unreadable lists the paths of the values that were left out of its spec, and is never changed.
	Unreadable []string `json:"-"`
}

// AddToScheme registers Cluster in place of the API's type.
func AddToScheme(scheme *runtime.Scheme) error {
	lenient.Register[Cluster](scheme, v1alpha1.GroupVersion.WithKind(v1alpha1.Kind))
	return nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (c *Cluster) UnmarshalJSON(data []byte) (err error) {
	c.KubeCluster, c.Unreadable, err = lenient.Decode[v1alpha1.KubeCluster](data)
	return err
}

// DeepCopyObject implements runtime.Object.
func (c *Cluster) DeepCopyObject() runtime.Object { return &Cluster{*c.DeepCopy(), c.Unreadable} }
