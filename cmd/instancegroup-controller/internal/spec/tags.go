package spec

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/names"
)

const (
	maxTags     = 50
	maxTagKey   = 128
	maxTagValue = 256
)

// Pairs turns entries that each have a key and a value into a map. The last of a key counts.
func Pairs(entries []map[string]string) map[string]string {
	pairs := make(map[string]string, len(entries))
	for _, entry := range entries {
		if key := entry["key"]; key != "" {
			pairs[key] = entry["value"]
		}
	}
	return pairs
}

func checkPairs(f field, entries []map[string]string) {
	for i, entry := range entries {
		checkTag(f.item(i).at("key"), f.item(i).at("value"), entry["key"], entry["value"])
	}
}

func checkTag(k, v field, key, value string) {
	k.required(key != "")
	k.noLongerThan(key, maxTagKey)
	v.noLongerThan(value, maxTagValue)
	if strings.HasPrefix(key, "aws:") {
		k.faultf("starts with aws:, which AWS reserves")
	}
}

func checkGroupTags(f field, group *v1alpha1.InstanceGroup) {
	config := group.Spec.EKS.Configuration
	checkPairs(f, config.Tags)
	ownership := names.Of(config.ClusterName, group).Tags()
	for i, entry := range config.Tags {
		if ours, reserved := ownership[entry["key"]]; reserved && entry["value"] != ours {
			f.item(i).at("key").faultf("is %s, which marks whose the Auto Scaling group is: remove it", entry["key"])
		}
	}

	keys := sets.KeySet(Pairs(config.Tags)).Union(sets.KeySet(ownership)).Insert("Name", "KubernetesCluster")
	if group.Annotations[v1alpha1.AnnotationAutoscaler] == "true" {
		for _, key := range autoscalerKeys(group) {
			keys.Insert(key)
			if len(key) > maxTagKey {
				f.annotation(v1alpha1.AnnotationAutoscaler).faultf(
					"needs the tag %.200s, and AWS allows a key %d characters", key, maxTagKey)
			}
		}
	}
	f.atMost(keys.Len(), maxTags, "tags, counting the controller's own")
}

// autoscalerKeys returns the keys of the autoscaler's tags that do not depend on what AWS answers.
func autoscalerKeys(group *v1alpha1.InstanceGroup) []string {
	const prefix, template = "k8s.io/cluster-autoscaler/", "k8s.io/cluster-autoscaler/node-template/"
	config := group.Spec.EKS.Configuration
	keys := []string{prefix + "enabled", prefix + config.ClusterName}
	labels := sets.KeySet(RoleLabels(group, "")).Insert(v1alpha1.LabelLifecycle, v1alpha1.LabelImage, "kubernetes.io/os")
	for _, label := range sets.List(labels) {
		keys = append(keys, template+"label/"+label)
	}
	for _, taint := range config.Taints {
		keys = append(keys, template+"taint/"+taint.Key)
	}
	return keys
}

func checkTagSpecifications(f field, specifications []v1alpha1.TagSpecification) {
	for i, specification := range specifications {
		if len(specification.Tags) == 0 {
			continue
		}
		s := f.item(i)
		s.at("resourceType").oneOf(specification.ResourceType,
			"instance", "volume", "network-interface", "spot-instances-request")
		checkPairs(s.at("tags"), specification.Tags)
		s.at("tags").atMost(len(Pairs(specification.Tags)), maxTags, "tags")
	}
}
