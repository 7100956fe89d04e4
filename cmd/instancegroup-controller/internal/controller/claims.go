package controller

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/spec"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/stored"
)

const byClaim = "claim"

// claims settles which of two groups with the same names in AWS may have them: the one that has resources, the older
// if both have, and else the one that asked first.
type claims struct {
	mu sync.Mutex
	// reserved covers the time until a new group's status is in the cache.
	reserved map[claim]types.NamespacedName
}

type claim struct {
	cluster, names string
}

// namesOf returns what a group's names in a cluster are made from.
func namesOf(group *v1alpha1.InstanceGroup) string {
	provisioner := strings.ToLower(group.Status.Provisioner)
	if provisioner == v1alpha1.ProvisionerManaged {
		return provisioner + "/" + group.Name
	}
	return provisioner + "/" + group.Namespace + "-" + group.Name
}

// hasResources reports whether a status, ours or the predecessor's, shows that the group may have anything in AWS.
func hasResources(status *v1alpha1.InstanceGroupStatus) bool {
	settled := status.ObservedGeneration == 0 && status.CurrentState == v1alpha1.StateReady
	return settled || cmp.Or(status.ClusterName, status.ActiveScalingGroupName, status.ActiveLaunchTemplateName,
		status.ActiveLaunchConfigurationName, status.NodesInstanceRoleARN) != ""
}

func indexClaim(object client.Object) []string {
	if group := &object.(*stored.Group).InstanceGroup; hasResources(&group.Status) {
		return []string{namesOf(group)}
	}
	return nil
}

// rivalOf returns the group with a better claim than the subject's, or "".
func (c *claims) rivalOf(ctx context.Context, cache client.Reader, subject provision.Subject) (string, error) {
	group, self := subject.Group, client.ObjectKeyFromObject(subject.Group)
	var holders stored.List
	if err := cache.List(ctx, &holders, client.MatchingFields{byClaim: namesOf(group)}); err != nil {
		return "", err
	}
	slices.SortFunc(holders.Items, func(a, b stored.Group) int { return seniority(&a.InstanceGroup, &b.InstanceGroup) })
	holds := hasResources(&group.Status)
	for i := range holders.Items {
		other := &holders.Items[i].InstanceGroup
		cluster := cmp.Or(recordedCluster(other), spec.ClusterName(other), subject.Cluster)
		if other.UID != group.UID && strings.EqualFold(cluster, subject.Cluster) && (!holds || seniority(other, group) < 0) {
			return client.ObjectKeyFromObject(other).String(), nil
		}
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	wanted := claim{cluster: strings.ToLower(subject.Cluster), names: namesOf(group)}
	if first, taken := c.reserved[wanted]; taken && first != self && !holds {
		return first.String(), nil
	}
	maps.DeleteFunc(c.reserved, func(_ claim, holder types.NamespacedName) bool { return holder == self })
	c.reserved[wanted] = self
	return "", nil
}

func seniority(a, b *v1alpha1.InstanceGroup) int {
	return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Namespace, b.Namespace))
}

func (c *claims) release(group types.NamespacedName) {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.reserved, func(_ claim, holder types.NamespacedName) bool { return holder == group })
}
