// Package metrics counts what happens to clusters, under both names that dashboards know.
package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
)

// The things that are counted. A cluster has no success to count.
var (
	Created   = newCounter("created", "cluster_type", "Clusters that have been seen for the first time.")
	Deleted   = newCounter("deleted", "cluster_type", "Clusters that have been deleted.")
	Failed    = newCounter("failed", "cluster_schema", "Clusters that have failed.")
	Restarted = newCounter("restarted", "cluster_type", "Failed pods that have been replaced.")
)

// Counter is one thing that is counted.
type Counter []*prometheus.CounterVec

func newCounter(name, typeLabel, help string) Counter {
	vector := func(prefix, typeLabel string) *prometheus.CounterVec {
		options := prometheus.CounterOpts{Name: prefix + name + "_total", Help: help}
		return promauto.With(metrics.Registry).NewCounterVec(options, []string{"cluster_namespace", typeLabel})
	}
	return Counter{vector("kubeclusters_", typeLabel), vector("training_operator_clusters_", "cluster_type")}
}

// Count adds one for a cluster of that type.
func (c Counter) Count(namespace, clusterType string) {
	for _, vector := range c {
		vector.WithLabelValues(namespace, clusterType).Inc()
	}
}
