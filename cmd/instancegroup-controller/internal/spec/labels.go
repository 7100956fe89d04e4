package spec

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

// From this version on, a kubelet may not set a node-role.kubernetes.io label.
var restrictedRoles = version.MajorMinor(1, 16)

// RoleLabels returns the labels of an eks group's nodes, but for those of the lifecycle and the image.
func RoleLabels(group *v1alpha1.InstanceGroup, clusterVersion string) map[string]string {
	labels := map[string]string{}
	if eks := group.Spec.EKS; eks != nil && eks.Configuration != nil {
		for key, value := range eks.Configuration.Labels {
			labels[key] = labelValue(value)
		}
	}
	if list, present := group.Annotations[v1alpha1.AnnotationDefaultLabels]; present {
		maps.Copy(labels, defaultLabels(list))
		return labels
	}
	labels[v1alpha1.LabelRole] = group.Name
	if cluster, err := version.ParseGeneric(clusterVersion); err == nil && cluster.LessThan(restrictedRoles) {
		labels["node-role.kubernetes.io/"+group.Name] = ""
	}
	return labels
}

func defaultLabels(list string) map[string]string {
	labels := map[string]string{}
	for pair := range strings.SplitSeq(list, ",") {
		if key, value, _ := strings.Cut(strings.TrimSpace(pair), "="); key != "" {
			labels[key] = labelValue(value)
		}
	}
	return labels
}

// labelValue reads a pair of quotes as the empty value, which is how it has always reached the kubelet.
func labelValue(value string) string {
	if value == `""` {
		return ""
	}
	return value
}

// checkNodeLabels refuses the syntax that would keep a kubelet from starting.
func checkNodeLabels(c field, group *v1alpha1.InstanceGroup) {
	config := group.Spec.EKS.Configuration
	checkLabels(c.at("labels"), config.Labels)
	if list, present := group.Annotations[v1alpha1.AnnotationDefaultLabels]; present {
		checkLabels(c.annotation(v1alpha1.AnnotationDefaultLabels), defaultLabels(list))
	} else if len(group.Name) > validation.LabelValueMaxLength {
		c.metadata().at("name").faultf("is too long for the label %s: use at most %d characters, or the annotation %s",
			v1alpha1.LabelRole, validation.LabelValueMaxLength, v1alpha1.AnnotationDefaultLabels)
	}
	for i, taint := range config.Taints {
		t := c.at("taints").item(i)
		checkLabel(t, taint.Key, taint.Value)
		t.at("effect").oneOf(string(taint.Effect),
			string(corev1.TaintEffectNoSchedule), string(corev1.TaintEffectPreferNoSchedule), string(corev1.TaintEffectNoExecute))
	}
}

func checkLabels(f field, labels map[string]string) {
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		checkLabel(f.key(key), key, labelValue(labels[key]))
	}
}

func checkLabel(f field, key, value string) {
	const syntax = "at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end"
	if len(validation.IsQualifiedName(key)) > 0 {
		f.faultf("has the key %.64q, which must be %s, after an optional DNS name and '/'", key, syntax)
	}
	if len(validation.IsValidLabelValue(value)) > 0 {
		f.faultf("has the value %.64q, which must be %s", value, syntax)
	}
}
