package random

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/internal/testbed"
	"github.com/quintet-io/quintet/test/rig"
)

const (
	// window is the span that passes and writes are counted over. A slow machine only lowers the counts.
	window = 4 * time.Second
	// mostRepeats is how often a write may be repeated in it. A backoff gets below that, and a retry each second does not.
	mostRepeats = 2
	// progressInterval is how often a node group is looked at while it waits for AWS, which some do for ever.
	progressInterval = time.Second
	// mostPassesOfOne is how many any one object may have in a window: twice as many as such a group has.
	mostPassesOfOne = 2 * int(window/progressInterval)
)

// pace is a count of what one controller does.
type pace struct {
	controller *testbed.Controller
	audit      *testbed.Audit
	passes     float64
	// logged is the length of the log at the start.
	logged int
}

// subject is what a pass is about. The log does not name a Promise's request, so those are all counted as one.
type subject struct{ Controller, Namespace, Name string }

// passesIn counts the passes that began in a part of a log.
func passesIn(log string) map[subject]int {
	passes := map[subject]int{}
	for line := range strings.Lines(log) {
		var about subject
		// The first line and the last may be cut.
		if strings.Contains(line, `"msg":"Reconciling"`) && json.Unmarshal([]byte(line), &about) == nil {
			passes[about]++
		}
	}
	return passes
}

// passesOf counts those that have ended, and those that have yet to. The second shows a worker that is stuck.
func passesOf(ctx context.Context, controller *testbed.Controller) (passes, queued float64) {
	metrics, err := controller.Metrics(ctx)
	Expect(err).NotTo(HaveOccurred())
	queued = metrics.Sum("workqueue_depth") + metrics.Sum("controller_runtime_active_workers")
	return metrics.Sum("controller_runtime_reconcile_total"), queued
}

// atBackoffPace watches one window, and says who was busier in it than so many objects in backoff would make them.
func (w *world) atBackoffPace(ctx context.Context, objects map[rig.Domain]int) error {
	w.expectUnharmed(ctx)
	paces := map[rig.Domain]pace{}
	for domain, controller := range w.controllers {
		passes, _ := passesOf(ctx, controller)
		paces[domain] = pace{controller, w.Audit(controller.Command.As.User), passes, len(controller.Logs())}
	}
	select {
	case <-time.After(window):
	case <-ctx.Done():
		return ctx.Err()
	}
	var faults []error
	for _, domain := range rig.Domains {
		mostPasses := objects[domain]
		if domain == rig.InstanceGroup {
			mostPasses *= int(window / progressInterval)
		}
		if err := paces[domain].within(ctx, mostPasses); err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", domain.Controller(), err))
		}
	}
	return errors.Join(faults...)
}

func (p pace) within(ctx context.Context, mostPasses int) error {
	passes, queued := passesOf(ctx, p.controller)
	writes, err := p.audit.Writes()
	faults := []error{err}
	if made := int(passes - p.passes); made > mostPasses || queued > 0 {
		faults = append(faults, fmt.Errorf("%d passes where %d would do, and %.0f are queued or under way", made, mostPasses, queued))
	}
	log := p.controller.Logs()
	Expect(passesIn(log)).To(HaveKey(HaveField("Name", rig.Name(1))), "the log should tell of the healthy object's passes")
	for about, made := range passesIn(log[p.logged:]) {
		if made > mostPassesOfOne {
			faults = append(faults, fmt.Errorf("%d passes over %+v", made, about))
		}
	}
	repeats := map[string]int{}
	for _, write := range writes {
		// A create has no name yet, but its refusal tells it from another's.
		if repeats[write.String()]++; repeats[write.String()] == mostRepeats+1 {
			faults = append(faults, fmt.Errorf("it keeps repeating %.400s", write))
		}
	}
	return errors.Join(faults...)
}
