package scaling

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/spec"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/userdata"
)

const (
	autoscaler   = "k8s.io/cluster-autoscaler/"
	nodeTemplate = autoscaler + "node-template/"
)

func (d *decision) wantedTags(name string) map[string]string {
	tags := map[string]string{"Name": name, "KubernetesCluster": d.owner.Cluster}
	if d.subject.Group.Annotations[v1alpha1.AnnotationAutoscaler] == "true" {
		maps.Copy(tags, d.autoscalerTags())
	}
	maps.Copy(tags, spec.Pairs(d.config.Tags))
	maps.Copy(tags, d.owner.Tags())
	return tags
}

// autoscalerTags tell the cluster autoscaler what a node would be like, when the group has none to look at.
func (d *decision) autoscalerTags() map[string]string {
	tags := map[string]string{autoscaler + d.owner.Cluster: "owned", autoscaler + "enabled": "true"}
	for key, value := range d.node(d.lifecycleLabel).Labels {
		tags[nodeTemplate+"label/"+key] = value
	}
	for _, taint := range d.config.Taints {
		tags[nodeTemplate+"taint/"+taint.Key] = taint.Value + ":" + string(taint.Effect)
	}
	tags[nodeTemplate+"label/"+corev1.LabelOSStable] = "linux"
	if userdata.FamilyOf(d.subject.Group) == userdata.Windows {
		tags[nodeTemplate+"label/"+corev1.LabelOSStable] = "windows"
		tags[nodeTemplate+"label/"+corev1.LabelArchStable] = "amd64"
		tags[nodeTemplate+"resources/vpc.amazonaws.com/PrivateIPv4Address"] = fmt.Sprint(d.resolved.machine.Addresses - 1)
	}
	return tags
}

func (d *decision) keepTags() {
	want, have := d.wantedTags(d.group.Name), d.group.Tags
	extra := slices.DeleteFunc(slices.Sorted(maps.Keys(have)), func(key string) bool {
		_, wanted := want[key]
		return wanted || strings.HasPrefix(key, "aws:")
	})
	if len(extra) > 0 {
		d.plan.Add(cloud.DeleteTags{Group: d.group.Name, Keys: extra})
	}
	maps.DeleteFunc(want, func(key, value string) bool {
		found, present := have[key]
		return present && found == value && !slices.Contains(d.group.Unpropagated, key)
	})
	if len(want) > 0 {
		d.plan.Add(cloud.SetTags{Group: d.group.Name, Tags: want})
	}
}
