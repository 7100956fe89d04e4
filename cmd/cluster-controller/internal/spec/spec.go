// Package spec checks a cluster's spec, and fills in its defaults in memory.
package spec

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/quintet-io/quintet/api/cluster/v1alpha1"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/settings"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/stored"
)

// The names of Slurm's ports.
const (
	ControllerPort = "slurmctl-port"
	NodePort       = "slurmd-port"
)

var headKeys = map[string]string{v1alpha1.TypeSlurm: "Controller", v1alpha1.TypePBS: "Server"}

// Cluster is one whose spec can work.
type Cluster struct {
	*v1alpha1.KubeCluster
	// Main is the name of the main container.
	Main string
	// Types starts with the head's. The rest are in the order of their keys.
	Types []Type
}

// Type is a replica type.
type Type struct {
	v1alpha1.ReplicaSpec
	// Key is as the user wrote it, and Name is that in lower case.
	Key, Name string
	Head      bool
	Count     int32
}

// Read returns a cluster with its defaults, or the first reason why it cannot work.
func Read(cluster *stored.Cluster, with settings.Settings) (*Cluster, error) {
	c := &Cluster{KubeCluster: &cluster.KubeCluster, Main: cmp.Or(cluster.Spec.MainContainer, "kubenode")}
	headKey, known := headKeys[c.Spec.ClusterType]
	switch _, enabled := with.Systems[c.Spec.ClusterType]; {
	case len(cluster.Unreadable) > 0:
		return nil, fmt.Errorf("%s has a value of the wrong type or range", cluster.Unreadable[0])
	case !known:
		return nil, fmt.Errorf("spec.clusterType is %.40q, and must be slurm or pbspro, in lower case", c.Spec.ClusterType)
	case !enabled:
		return nil, fmt.Errorf("spec.clusterType is %s, which the controller's --enable-scheme leaves out", c.Spec.ClusterType)
	}
	for _, key := range slices.Sorted(maps.Keys(c.Spec.ClusterReplicaSpec)) {
		given := c.Spec.ClusterReplicaSpec[key]
		t := Type{given, key, strings.ToLower(key), strings.EqualFold(key, headKey), ptr.Deref(given.Replicas, 1)}
		if t.Head {
			c.Types = slices.Insert(c.Types, 0, t)
		} else {
			c.Types = append(c.Types, t)
		}
	}
	if len(c.Types) == 0 || !c.Types[0].Head {
		return nil, fmt.Errorf("spec.clusterReplicaSpec has no %s, which is the head of a %s cluster", headKey, c.Spec.ClusterType)
	}
	if err := c.check(); err != nil {
		return nil, err
	}
	return c, nil
}

// Slurm tells a Slurm cluster from a PBS one.
func (c *Cluster) Slurm() bool { return c.Spec.ClusterType == v1alpha1.TypeSlurm }

// NodeName returns the name of a replica's pod, Service and node.
func (c *Cluster) NodeName(t *Type, index int32) string {
	return fmt.Sprintf("%s-%s-%d", c.Name, t.Name, index)
}

// Head returns the name of the head's pod.
func (c *Cluster) Head() string { return c.NodeName(&c.Types[0], 0) }

// MainOf returns the main container of a pod, or nil.
func (c *Cluster) MainOf(pod *corev1.PodSpec) *corev1.Container {
	if i := slices.IndexFunc(pod.Containers, func(container corev1.Container) bool { return container.Name == c.Main }); i >= 0 {
		return &pod.Containers[i]
	}
	return nil
}

// DeclaredPorts returns Slurm's ports, if some main container declares both.
func (c *Cluster) DeclaredPorts() *v1alpha1.Ports {
	for i := range c.Types {
		numbers := map[string]int32{}
		for _, port := range c.MainOf(&c.Types[i].Template.Spec).Ports {
			numbers[port.Name] = port.ContainerPort
		}
		if c.Slurm() && numbers[ControllerPort] != 0 && numbers[NodePort] != 0 {
			return &v1alpha1.Ports{Controller: numbers[ControllerPort], Node: numbers[NodePort]}
		}
	}
	return nil
}

// StateClaim returns the name of the claim that holds the head's state, if there is to be one.
func (c *Cluster) StateClaim() string {
	if c.Spec.StateVolume == nil {
		return ""
	}
	return cmp.Or(c.Spec.StateVolume.ClaimName, c.Name+"-state")
}

// Settings returns what the spec adds to the batch system's configuration.
func (c *Cluster) Settings() batch.Settings {
	all := batch.Settings{Cluster: c.Spec.Settings}
	for _, t := range c.Types {
		if t.Partition != nil && all.Partitions == nil {
			all.Partitions = map[string]map[string]string{}
		}
		if t.Partition != nil {
			all.Partitions[t.Name] = t.Partition.Settings
		}
	}
	return all
}
