package delivery

import (
	"slices"
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

var (
	writes = newCounter("kratix_workplacement_writes_total", "Attempts to bring a placement's files in a store up to date.",
		"result", "promise", "resource", "destination", "pipeline")
	outcomes = newCounter("kratix_workplacement_outcomes_total", "Groups that were scheduled, left unscheduled or found misplaced.",
		"result", "promise", "resource", "namespace", "destination")
)

func countWrite(placement *v1alpha1.WorkPlacement, err error) {
	result := "success"
	if err != nil {
		result = "failure"
	}
	writes.add(placement, series{
		result, placement.Spec.PromiseName, placement.Spec.ResourceName, placement.Spec.TargetDestinationName,
		placement.Labels[v1alpha1.LabelPipelineName],
	})
}

func countOutcome(work *v1alpha1.Work, result, destination string) {
	outcomes.add(work, series{result, work.Spec.PromiseName, work.Spec.ResourceName, work.Namespace, destination})
}

// series holds the values of a counter's labels.
type series [5]string

// counter drops a series when the last object that counted in it has gone.
type counter struct {
	*prometheus.CounterVec

	mu     sync.Mutex
	owned  map[types.NamespacedName][]series
	owners map[series]int
}

func newCounter(name, help string, labels ...string) *counter {
	return &counter{
		CounterVec: prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels),
		owned:      map[types.NamespacedName][]series{},
		owners:     map[series]int{},
	}
}

func (c *counter) add(owner client.Object, s series) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if name := client.ObjectKeyFromObject(owner); !slices.Contains(c.owned[name], s) {
		c.owned[name] = append(c.owned[name], s)
		c.owners[s]++
	}
	c.WithLabelValues(s[:]...).Inc()
}

func (c *counter) forget(owner types.NamespacedName) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, s := range c.owned[owner] {
		if c.owners[s]--; c.owners[s] == 0 {
			delete(c.owners, s)
			c.DeleteLabelValues(s[:]...)
		}
	}
	delete(c.owned, owner)
}
