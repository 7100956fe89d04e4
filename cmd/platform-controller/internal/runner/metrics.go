package runner

import (
	"slices"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/quintet-io/quintet/cmd/platform-controller/internal/workflow"
)

var durations = promauto.With(metrics.Registry).NewHistogramVec(prometheus.HistogramOpts{
	Name:    "kratix_pipeline_duration_seconds",
	Help:    "The time from the creation of a pipeline's Job to its end.",
	Buckets: prometheus.ExponentialBuckets(2, 2, 11),
}, []string{"promise", "type", "action", "pipeline", "result"})

// measure counts the Job whose end a decision has just recorded.
func (c *Case[O, S]) measure(d workflow.Decision, jobs []batchv1.Job) {
	awaited := c.Situation.Status.Awaited()
	i := slices.IndexFunc(jobs, func(job batchv1.Job) bool { return job.Name == awaited })
	if i < 0 || d.Status.Awaited() == awaited || end(&jobs[i]) == nil {
		return
	}
	job, result := c.Situation.Jobs[i], "failure"
	if job.State == workflow.JobSucceeded {
		result = "success"
	}
	durations.WithLabelValues(c.Subject.Promise, c.Subject.Type(), string(job.Action), job.Pipeline, result).
		Observe(end(&jobs[i]).LastTransitionTime.Sub(jobs[i].CreationTimestamp.Time).Seconds())
}

// ForgetMetrics drops the series of a Promise that has gone.
func ForgetMetrics(promise string) {
	durations.DeletePartialMatch(prometheus.Labels{"promise": promise})
}
