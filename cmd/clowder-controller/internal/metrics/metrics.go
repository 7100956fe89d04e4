// Package metrics publishes Clowder's metrics. Gauges are worked out at each scrape, so they leave with their objects.
package metrics

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/provider"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/settings"
	"github.com/quintet-io/quintet/internal/children"
)

// Metrics measures the reconcilers. It is safe for concurrent use.
type Metrics struct {
	gauges    gauges
	features  settings.Features
	providers *prometheus.HistogramVec
	requests  *prometheus.CounterVec
	appPasses *prometheus.HistogramVec
}

// New returns metrics of the objects in that cache.
func New(objects client.Reader, features settings.Features) *Metrics {
	return &Metrics{
		gauges:   gauges{objects: objects, dependencies: features.EnableDependencyMetrics},
		features: features,
		providers: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "clowder_provider_runtime", Help: "Seconds that a provider took.",
		}, []string{"provider", "source"}),
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "clowder_reconcile_requests", Help: "Passes over an app or an environment.",
		}, []string{"type", "name"}),
		appPasses: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "clowder_app_reconciliation_time", Help: "Seconds that a pass over an app took.",
		}, []string{"app", "env"}),
	}
}

// Start publishes the metrics. The manager calls it on the leader alone, so that nothing is counted twice.
func (m *Metrics) Start(context.Context) error {
	var faults []error
	for _, collector := range []prometheus.Collector{m.gauges, m.providers, m.requests, m.appPasses} {
		faults = append(faults, ctrlmetrics.Registry.Register(collector))
	}
	return errors.Join(faults...)
}

// Timing returns the providers, each of which now records how long it takes.
func (m *Metrics) Timing(providers []provider.Provider) []provider.Provider {
	timed := slices.Clone(providers)
	for i, p := range providers {
		timed[i].Environment = timing(p.Environment, m.providers, p.Name, "clowdenv")
		timed[i].App = timing(p.App, m.providers, p.Name, "clowdapp")
	}
	return timed
}

func timing[In any](
	provide func(In) (provider.Output, error),
	into *prometheus.HistogramVec,
	names ...string,
) func(In) (provider.Output, error) {
	if provide == nil {
		return nil
	}
	return func(in In) (provider.Output, error) {
		defer prometheus.NewTimer(into.WithLabelValues(names...)).ObserveDuration()
		return provide(in)
	}
}

// TimeApp counts a pass over an app, and returns the function that ends it.
func (m *Metrics) TimeApp(app *v1alpha1.ClowdApp) (end func()) {
	m.count("app", app.Name)
	name, env, began := app.Name, app.Spec.EnvName, time.Now()
	return func() {
		if m.features.ReconciliationMetrics {
			m.appPasses.WithLabelValues(name, env).Observe(time.Since(began).Seconds())
		}
	}
}

// CountEnvironment counts a pass over an environment.
func (m *Metrics) CountEnvironment(name string) {
	m.count("env", name)
}

func (m *Metrics) count(kind, name string) {
	if m.features.PerProviderMetrics {
		m.requests.WithLabelValues(kind, name).Inc()
	}
}

// Forget drops the series of an object that has gone.
func (m *Metrics) Forget(object children.Key) {
	switch object.Kind {
	case v1alpha1.KindApp:
		m.requests.DeleteLabelValues("app", object.Name)
		m.appPasses.DeletePartialMatch(prometheus.Labels{"app": object.Name})
	case v1alpha1.KindEnvironment:
		m.requests.DeleteLabelValues("env", object.Name)
	}
}
