package roll

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/kube"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
)

// A refused eviction is tried again after this share of the time that the drain has taken.
const backoffDivisor = 4

// drainAll moves each chosen member on by a step, and says what holds it.
func drainAll(plan *provision.Plan, subject provision.Subject, c census, justChosen []Member) {
	policy := subject.Group.Spec.Strategy.RollingUpdate
	timeout := time.Duration(*policy.DrainTimeoutSeconds) * time.Second
	var waits, overdue []string
	var terminations []provision.Step
	for _, member := range justChosen {
		// Its pods have not been read, so it is not terminated in this round, even if it was cordoned already.
		if member.Node == nil {
			terminations = append(terminations, cloud.TerminateInstance{ID: member.ID})
		} else {
			plan.Add(kube.Cordon{Node: member.Node.Name})
		}
		waits = append(waits, member.String())
	}
	for _, member := range c.draining {
		record := drainOf(plan.Status.Roll, member.ID)
		if c.overdrawn(policy) && member.runsPods() {
			waits = append(waits, member.String()+" keeps its pods while other nodes are down")
			continue
		}
		if !member.cordoned() && subject.Now.Sub(record.Since.Time) >= timeout {
			record.Since = metav1.NewTime(subject.Now) // It has not begun, whatever held it up.
		}
		since := record.Since.Time
		late := subject.Now.Sub(since) >= timeout
		switch obstacle := drain(plan, subject, member, since); {
		case obstacle == "" || late && policy.OnDrainTimeout == v1alpha1.DrainTimeoutTerminate && askedToLeave(member, subject):
			terminations = append(terminations, cloud.TerminateInstance{ID: member.ID})
			waits = append(waits, member.String()+" is being terminated")
		case late:
			overdue = append(overdue, member.String()+" "+obstacle)
		default:
			waits = append(waits, member.String()+" "+obstacle)
			if deadline := since.Add(timeout); plan.Deadline.IsZero() || deadline.Before(plan.Deadline) {
				plan.Deadline = deadline
			}
		}
	}
	// They come last, and AWS may refuse one for a while, which must not hold up the others.
	for _, step := range terminations {
		plan.Attempt(step)
	}

	plan.Say(v1alpha1.StateUpgrading, ReasonDraining, "Draining: %s", brief(waits))
	if len(overdue) > 0 {
		plan.Say(v1alpha1.StateError, ReasonDrainTimedOut,
			"A drain has taken more than %s, and goes on: %s. Relax the budget or delete the pod, or set onDrainTimeout to Terminate",
			timeout, brief(overdue))
	}
}

// drain cordons a member's Node and evicts its pods. It returns what keeps the instance alive, or "".
func drain(plan *provision.Plan, subject provision.Subject, member Member, since time.Time) (obstacle string) {
	if member.Node == nil {
		return ""
	}
	if !member.cordoned() {
		plan.Add(kube.Cordon{Node: member.Node.Name})
		return "is being cordoned"
	}
	var refused, leaving []string
	for _, pod := range member.Pods {
		evict := kube.Evict{Pod: pod}
		switch taken, err := subject.Tried.Of(evict); {
		case err != nil:
			refused = append(refused, fmt.Sprintf("keeps the pod %s, whose eviction was refused: %v", pod.NamespacedName, err))
		case !taken && pod.GraceEnds.IsZero():
			plan.Attempt(evict)
			leaving = append(leaving, "waits for the pod "+pod.String())
		case !abandoned(pod, member, since, subject.Now):
			leaving = append(leaving, "waits for the pod "+pod.String())
		}
	}
	if len(refused) > 0 {
		plan.Backoff = subject.Now.Sub(since) / backoffDivisor
	}
	if all := slices.Concat(refused, leaving); len(all) > 0 {
		return all[0]
	}
	return ""
}

// askedToLeave reports whether each of a member's pods was evicted in an earlier pass, or has just been refused.
func askedToLeave(member Member, subject provision.Subject) bool {
	return member.cordoned() && !slices.ContainsFunc(member.Pods, func(pod kube.Pod) bool {
		_, refusal := subject.Tried.Of(kube.Evict{Pod: pod})
		return refusal == nil && pod.GraceEnds.IsZero()
	})
}

// abandoned reports whether an evicted pod is not worth waiting for: no kubelet is there to end it, or it ignores the
// cordon and has come back, as its successor would.
func abandoned(pod kube.Pod, member Member, since, now time.Time) bool {
	stranded := !member.Node.Ready && !pod.GraceEnds.IsZero() && now.After(pod.GraceEnds)
	return stranded || pod.IgnoresCordon && pod.Created.After(since)
}
