package decide

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/quintet-io/quintet/api/cluster/v1alpha1"
	"github.com/quintet-io/quintet/internal/podfault"
	"github.com/quintet-io/quintet/internal/status"
)

const (
	// firstSignalCode is the least exit code that tells of a signal.
	firstSignalCode = 128
	// leastPodLife keeps a pod that fails at once from being replaced as fast as the API server allows. It doubles with
	// each replacement, up to so many times.
	leastPodLife = time.Second
	maxDoublings = 6
)

func (p *Plan) checkDeadline() {
	seconds := p.Cluster.Spec.RunPolicy.ActiveDeadlineSeconds
	if seconds != nil && *seconds >= 0 && p.next.StartTime != nil && p.due(after(p.next.StartTime.Time, *seconds)) {
		p.failure = fmt.Sprintf("The cluster has run for its activeDeadlineSeconds, %d", *seconds)
	}
}

// judgeFailedPods marks those that are to be replaced, and fails the cluster if its policies say so. A pod is counted
// in the status before it is deleted, so that a crash cannot count it twice or not at all.
func (p *Plan) judgeFailedPods() {
	p.next.Replacing = nil
	var restarts int32
	var anyFailed bool
	for _, live := range p.pods {
		t := p.typeOf(live)
		if t == nil || !p.wanted(live) {
			continue
		}
		counted := t.RestartPolicy != "" && t.RestartPolicy != v1alpha1.RestartNever
		if counted && live.Status.Phase == corev1.PodRunning {
			restarts += live.restarts()
		}
		anyFailed = anyFailed || live.failed()
		switch {
		case !live.failed():
		case p.replaceable(live, t.RestartPolicy):
			p.replace(live, counted)
		case t.Head:
			p.failure = fmt.Sprintf("The head %s has failed, and its restartPolicy keeps it: %s", live.Name, podfault.Of(live.Pod).Text)
			p.events = append(p.events, p.exitEvents(live)...)
		}
	}
	limit, sum := p.Cluster.Spec.RunPolicy.BackoffLimit, restarts+p.next.Replacements
	if p.failure == "" && limit != nil && (sum >= max(*limit, 1) || *limit == 0 && anyFailed) {
		p.failure = fmt.Sprintf("The cluster's pods have failed or restarted up to its backoffLimit, %d", *limit)
	}
}

func (p *Plan) replaceable(live pod, policy v1alpha1.RestartPolicy) bool {
	if code, ended := live.exitCode(p.cluster.Main); policy == v1alpha1.RestartExitCode {
		return !ended || code >= firstSignalCode
	}
	return policy != v1alpha1.RestartNever
}

func (p *Plan) replace(live pod, counted bool) {
	p.next.Replacing = append(p.next.Replacing, string(live.UID))
	if slices.Contains(p.Cluster.Status.Replacing, string(live.UID)) {
		return
	}
	if p.next.Backoff++; counted {
		p.next.Replacements++
	}
	message := fmt.Sprintf("Pod %s is replaced: %s", live.Name, podfault.Of(live.Pod).Text)
	p.events = append(p.events, p.exitEvents(live)...)
	p.events = append(p.events, status.Event{Warning: true, Reason: reasonRestarting, Message: message})
}

// replacedNow reports whether a failed pod's time has come to be deleted.
func (p *Plan) replacedNow(live pod) bool {
	return slices.Contains(p.Cluster.Status.Replacing, string(live.UID)) && slices.Contains(p.next.Replacing, string(live.UID)) &&
		p.due(live.CreationTimestamp.Add(leastPodLife<<min(max(p.next.Backoff, 0), maxDoublings)))
}

func (p *Plan) exitEvents(live pod) []status.Event {
	if code, ended := live.exitCode(p.cluster.Main); ended {
		return []status.Event{{Reason: "ExitedWithCode", Message: fmt.Sprintf("Pod %s exited with code %d", live.Name, code)}}
	}
	return nil
}
