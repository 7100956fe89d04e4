package provider

import (
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
)

// AppLabels returns the labels of an app's children, with some more on top.
func AppLabels(app *v1alpha1.ClowdApp, more labels.Set) labels.Set {
	return labels.Merge(labels.Merge(labels.Set{"app": app.Name}, app.Labels), more)
}

// EnvLabels returns the labels of the environment's children, with some more on top.
func (in Input) EnvLabels(more labels.Set) labels.Set {
	return labels.Merge(labels.Set{"app": in.Env.Name}, more)
}

// Inherited returns an owner's annotations as its children get them: without those that describe the owner itself.
func Inherited(annotations map[string]string) map[string]string {
	inherited := maps.Clone(annotations)
	delete(inherited, corev1.LastAppliedConfigAnnotation)
	delete(inherited, "deployment.kubernetes.io/revision")
	return inherited
}

// Meta returns a child's metadata.
func Meta(namespace, name string, with labels.Set) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: with}
}

// WorkloadName returns the name of the objects that belong to an app's deployment or job.
func WorkloadName(app, workload string) string {
	return app + "-" + workload
}

// AppAccount returns the name of the service account of an app's jobs, database and store.
func AppAccount(app string) string {
	return app + "-app"
}

// EnvAccount returns the name of the service account of the pods that the environment itself runs.
func (in Input) EnvAccount() string {
	return in.Env.Name + "-env"
}

// Account returns a stand-in for a service account, for a child that needs it.
func Account(namespace, name string) client.Object {
	return &corev1.ServiceAccount{ObjectMeta: Meta(namespace, name, nil)}
}

// Hostname returns a Service's.
func Hostname(namespace, service string) string {
	return service + "." + namespace + ".svc"
}

// Shorten cuts a name that is too long, and ends it so that different names stay different.
func Shorten(name string, limit int) string {
	const ending = 6
	if len(name) <= limit {
		return name
	}
	return strings.TrimRight(name[:limit-ending-1], "-.") + "-" + Suffix("", name, ending)
}
