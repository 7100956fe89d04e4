// Package names gives the names and ownership tags of a group's things in AWS. They are how those are found, so none
// can ever change.
package names

import (
	"crypto/md5" //nolint:gosec // It shortens a name, and guards nothing.
	"fmt"
	"hash/fnv"
	"regexp"
	"strings"
	"time"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

const (
	stampLayout = "20060102150405"
	// Node roles have always been shortened one character before IAM's limit.
	maxNodeRole = 63
	maxRole     = 64
)

var clusterName = regexp.MustCompile(`^[0-9A-Za-z][\w-]{0,99}$`)

// IsCluster reports whether EKS allows a cluster that name.
func IsCluster(name string) bool { return clusterName.MatchString(name) }

// Owner is a group, as AWS knows it.
type Owner struct {
	Cluster, Namespace, Name string
}

// Of returns the owner that a group is in a cluster.
func Of(cluster string, group *v1alpha1.InstanceGroup) Owner {
	return Owner{Cluster: cluster, Namespace: group.Namespace, Name: group.Name}
}

// Base is the name of the Auto Scaling group, and the stem of the others.
func (o Owner) Base() string { return o.Cluster + "-" + o.Namespace + "-" + o.Name }

// NodeRole is the name of the nodes' role and of its instance profile.
func (o Owner) NodeRole() string { return shorten(o.Base(), maxNodeRole) }

// FargateProfile is the name of the Fargate profile.
func (o Owner) FargateProfile() string {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(o.Base()))
	return fmt.Sprintf("fargate-%s-%d", o.Cluster, hash.Sum64())
}

// FargateRole is the name of the role that Fargate runs pods with.
func (o Owner) FargateRole() string { return shorten(o.FargateProfile()+"-role", maxRole) }

// Stamped is the name of a launch template or configuration.
func (o Owner) Stamped(at time.Time) string { return o.Base() + "-" + at.UTC().Format(stampLayout) }

// StampOf returns the time in a name that Stamped could have given. A longer group name, such as web-2, gives none.
func (o Owner) StampOf(name string) (at time.Time, ours bool) {
	stamp, prefixed := strings.CutPrefix(name, o.Base()+"-")
	at, err := time.Parse(stampLayout, stamp)
	return at, prefixed && err == nil && len(stamp) == len(stampLayout)
}

// Tags returns the ownership tags.
func (o Owner) Tags() map[string]string {
	return map[string]string{v1alpha1.TagCluster: o.Cluster, v1alpha1.TagNamespace: o.Namespace, v1alpha1.TagName: o.Name}
}

// Owns reports whether all three ownership tags are this owner's.
func (o Owner) Owns(tags map[string]string) bool {
	other := Tagged(tags)
	return strings.EqualFold(other.Cluster, o.Cluster) && other.Namespace == o.Namespace && other.Name == o.Name
}

// Tagged returns the owner that tags name, which is zero if they name none.
func Tagged(tags map[string]string) Owner {
	return Owner{Cluster: tags[v1alpha1.TagCluster], Namespace: tags[v1alpha1.TagNamespace], Name: tags[v1alpha1.TagName]}
}

// Complete reports whether all three parts are known.
func (o Owner) Complete() bool { return o.Cluster != "" && o.Namespace != "" && o.Name != "" }

func (o Owner) String() string {
	return fmt.Sprintf("the InstanceGroup %s/%s of the cluster %s", o.Namespace, o.Name, o.Cluster)
}

func shorten(name string, limit int) string {
	if len(name) <= limit {
		return name
	}
	return fmt.Sprintf("%x", md5.Sum([]byte(name))) //nolint:gosec // As above.
}
