package metrics

import (
	"context"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/stored"
	"github.com/quintet-io/quintet/internal/version"
)

const listTimeout = 5 * time.Second

var (
	presentApps = prometheus.NewDesc("clowd_app_present_apps", "Apps.", nil, nil)
	managedApps = prometheus.NewDesc("clowd_app_managed_apps", "Apps whose last pass succeeded.", nil, nil)
	presentEnvs = prometheus.NewDesc("clowd_env_present_envs", "Environments.", nil, nil)
	managedEnvs = prometheus.NewDesc("clowd_env_managed_envs", "Environments whose last pass succeeded.", nil, nil)
	release     = prometheus.NewDesc("clowder_version", "1, with the controller's version.", []string{"version"}, nil)
	available   = prometheus.NewDesc(
		"clowder_dependency_availability",
		"1 if the dependency is ready.",
		[]string{"app", "dependency"},
		nil,
	)
)

// gauges implements prometheus.Collector.
type gauges struct {
	objects      client.Reader
	dependencies bool
}

func (gauges) Describe(descriptions chan<- *prometheus.Desc) {
	for _, description := range []*prometheus.Desc{presentApps, managedApps, presentEnvs, managedEnvs, release, available} {
		descriptions <- description
	}
}

func (g gauges) Collect(metrics chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), listTimeout)
	defer cancel()
	var apps stored.AppList
	var refs stored.AppRefList
	var envs stored.EnvironmentList
	for _, list := range []client.ObjectList{&apps, &refs, &envs} {
		if err := g.objects.List(ctx, list, client.UnsafeDisableDeepCopy); err != nil {
			metrics <- prometheus.NewInvalidMetric(presentApps, err)
			return
		}
	}
	gauge := func(description *prometheus.Desc, value int, names ...string) {
		metrics <- prometheus.MustNewConstMetric(description, prometheus.GaugeValue, float64(value), names...)
	}
	gauge(release, 1, version.Version)
	gauge(presentApps, len(apps.Items))
	gauge(presentEnvs, len(envs.Items))
	gauge(managedApps, succeeding(apps.Items, func(app *stored.App) []metav1.Condition { return app.Status.Conditions }))
	gauge(managedEnvs, succeeding(envs.Items, func(env *stored.Environment) []metav1.Condition { return env.Status.Conditions }))
	if g.dependencies {
		for pair, value := range availability(apps.Items, refs.Items) {
			gauge(available, value, pair[0], pair[1])
		}
	}
}

func succeeding[T any](objects []T, conditions func(*T) []metav1.Condition) (count int) {
	for i := range objects {
		if meta.IsStatusConditionTrue(conditions(&objects[i]), v1alpha1.ConditionReconciliationSuccessful) {
			count++
		}
	}
	return count
}

// availability has an entry for each app's name and dependency. If several apps have the name, the worst counts.
func availability(apps []stored.App, refs []stored.AppRef) map[[2]string]int {
	ready := map[[2]string]int{}
	for i := range apps {
		if apps[i].Status.Ready {
			ready[[2]string{apps[i].Spec.EnvName, apps[i].Name}] = 1
		}
	}
	for i := range refs {
		if refs[i].Status.Ready {
			ready[[2]string{refs[i].Spec.EnvName, refs[i].Name}] = 1
		}
	}
	values := map[[2]string]int{}
	for i := range apps {
		spec := &apps[i].Spec
		for _, dependency := range slices.Concat(spec.Dependencies, spec.OptionalDependencies) {
			pair := [2]string{apps[i].Name, dependency}
			if worst, seen := values[pair]; !seen || worst == 1 {
				values[pair] = ready[[2]string{spec.EnvName, dependency}]
			}
		}
	}
	return values
}
