package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/test/rig"
)

const lookInterval = 100 * time.Millisecond

// example is an applied object, and what was last shown of it.
type example struct {
	object *unstructured.Unstructured
	judge  rig.Readiness
	state  string
}

func (e *example) String() string {
	return strings.ToLower(e.object.GetKind()) + "/" + e.object.GetName()
}

// await shows each change of state until all the examples are ready. Its error names those that are not.
func (d *demo) await(ctx context.Context, cluster client.Reader, examples []*example) error {
	started := time.Now()
	var unready []string
	err := wait.PollUntilContextTimeout(ctx, lookInterval, d.timeout, true, func(context.Context) (bool, error) {
		unready = nil
		for _, e := range examples {
			if err := cluster.Get(ctx, client.ObjectKeyFromObject(e.object), e.object); err != nil {
				return false, err
			}
			ready, state := e.judge(e.object)
			if state != e.state {
				e.state = state
				d.say("  %4.1fs  %-30s %s", time.Since(started).Seconds(), e, state)
			}
			if !ready {
				unready = append(unready, fmt.Sprintf("%s (%s)", e, state))
			}
		}
		return len(unready) == 0, nil
	})
	switch {
	case err == nil:
		d.say("All %d examples are ready.", len(examples))
		return nil
	case ctx.Err() == nil && wait.Interrupted(err):
		return fmt.Errorf("not ready after %s: %s", d.timeout, strings.Join(unready, ", "))
	default:
		return fmt.Errorf("wait for the examples: %w", err)
	}
}
