package controller

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/access"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/defaults"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/kube"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/relabel"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/settings"
)

// CacheOptions narrows the manager's cache to two ConfigMaps, the spot recommendations, and what is read of Nodes.
func CacheOptions(with settings.Settings) map[client.Object]cache.ByObject {
	named := func(name string) cache.Config {
		return cache.Config{FieldSelector: fields.OneTermEqualSelector(metav1.ObjectNameField, name)}
	}
	configMaps := map[string]cache.Config{access.AuthConfigMap.Namespace: named(access.AuthConfigMap.Name)}
	if with.ConfigNamespace == access.AuthConfigMap.Namespace {
		configMaps[with.ConfigNamespace] = cache.Config{} // No selector matches two names.
	} else {
		configMaps[with.ConfigNamespace] = named(defaults.ConfigMapName)
	}
	return map[client.Object]cache.ByObject{
		&corev1.ConfigMap{}: {Namespaces: configMaps},
		&corev1.Event{}:     {Field: fields.OneTermEqualSelector("reason", kube.RecommendationReason)},
		&corev1.Node{}:      {Transform: trimNode},
	}
}

func trimNode(item any) (any, error) {
	node, ok := item.(*corev1.Node)
	if !ok {
		return item, nil
	}
	labels := map[string]string{}
	for _, key := range []string{v1alpha1.LabelRole, relabel.Label} {
		if value, has := node.Labels[key]; has {
			labels[key] = value
		}
	}
	trimmed := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: node.Name, UID: node.UID, ResourceVersion: node.ResourceVersion, Labels: labels},
		Spec:       corev1.NodeSpec{ProviderID: node.Spec.ProviderID, Unschedulable: node.Spec.Unschedulable},
	}
	if i := slices.IndexFunc(
		node.Status.Conditions,
		func(c corev1.NodeCondition) bool { return c.Type == corev1.NodeReady },
	); i >= 0 {
		trimmed.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: node.Status.Conditions[i].Status}}
	}
	return trimmed, nil
}
