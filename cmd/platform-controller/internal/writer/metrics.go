package writer

import (
	"github.com/prometheus/client_golang/prometheus"
)

var (
	storeLabels = []string{"kind", "store"}

	writeSeconds = prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name:    "kratix_state_store_write_duration_seconds",
		Help:    "Time taken to write one batch to a state store.",
		Buckets: prometheus.ExponentialBuckets(0.01, 2, 14),
	}, storeLabels)
	queueDepth = prometheus.NewDesc("kratix_state_store_queue_depth",
		"Updates that are waiting for a state store, being written, or to be retried.", storeLabels, nil)
)

// Describe implements prometheus.Collector.
func (p *Pool) Describe(descriptions chan<- *prometheus.Desc) {
	writeSeconds.Describe(descriptions)
	descriptions <- queueDepth
}

// Collect implements prometheus.Collector.
func (p *Pool) Collect(metrics chan<- prometheus.Metric) {
	writeSeconds.Collect(metrics)
	p.mu.Lock()
	defer p.mu.Unlock()
	for ref, w := range p.writers {
		depth := w.queue.count(due) + w.queue.count(writing) + w.queue.count(failed)
		metrics <- prometheus.MustNewConstMetric(queueDepth, prometheus.GaugeValue, float64(depth), ref.Kind, ref.Name)
	}
}
