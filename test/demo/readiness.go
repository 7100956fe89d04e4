package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const lookInterval = 100 * time.Millisecond

// readiness says whether an object is ready, and in a few words what state it is in.
type readiness func(*unstructured.Unstructured) (ready bool, state string)

// conditions is ready when all of those types are true. Its state is that of the first that is not, or else the last.
func conditions(types ...string) readiness {
	return func(object *unstructured.Unstructured) (ready bool, state string) {
		var reported struct {
			Status struct {
				Conditions []metav1.Condition `json:"conditions"`
			} `json:"status"`
		}
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &reported); err != nil {
			return false, err.Error()
		}
		for _, conditionType := range types {
			condition := meta.FindStatusCondition(reported.Status.Conditions, conditionType)
			if condition == nil {
				return false, "Created"
			}
			if condition.Status != metav1.ConditionTrue {
				return false, strings.TrimSuffix(condition.Reason+": "+condition.Message, ": ")
			}
			state = condition.Reason
		}
		return true, state
	}
}

// example is an applied object, and what was last shown of it.
type example struct {
	object *unstructured.Unstructured
	judge  readiness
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
