package runner

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/internal/podfault"
)

const (
	// podGrace is how long a new Job may be without a pod before its events are read, and podRecheck the time between
	// later readings. Only events tell why a pod was refused, and they cannot be watched by label.
	podGrace   = 3 * time.Second
	podRecheck = 30 * time.Second
)

// faults remembers what went wrong in each Job's pod. When a Job gives up, it deletes a pod that restarts on failure.
type faults struct {
	mu    sync.Mutex
	byJob map[types.UID]podFault
}

type podFault struct {
	pod  types.UID
	text string
}

// note reports whether a pod has news.
func (f *faults) note(pod *corev1.Pod) bool {
	job, fault := jobOf(pod), podFault{pod.UID, podfault.Of(pod).Text}
	if job == "" || pod.DeletionTimestamp != nil { // How a pod dies when it is told to is not the cause.
		return false
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	known := f.byJob[job]
	switch {
	case fault.text != "":
		if f.byJob == nil {
			f.byJob = map[types.UID]podFault{}
		}
		f.byJob[job] = fault
	case known.pod == pod.UID:
		delete(f.byJob, job)
	}
	return f.byJob[job].text != known.text
}

func (f *faults) of(job *batchv1.Job) string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.byJob[job.UID].text
}

func (f *faults) forget(job types.UID) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.byJob, job)
}

// podRefusal says why a Job has never had a pod, if that is so, and when to ask again.
func (r *Runner) podRefusal(ctx context.Context, job *batchv1.Job) (cause string, again time.Duration, err error) {
	if status := job.Status; status.Active+status.Succeeded+status.Failed > 0 || status.UncountedTerminatedPods != nil &&
		len(status.UncountedTerminatedPods.Succeeded)+len(status.UncountedTerminatedPods.Failed) > 0 {
		return "", 0, nil
	}
	if wait := time.Until(job.CreationTimestamp.Add(podGrace)); wait > 0 {
		return "", wait, nil
	}
	var events corev1.EventList
	err = r.Live.List(ctx, &events, client.InNamespace(job.Namespace),
		client.MatchingFields{"involvedObject.uid": string(job.UID), "reason": "FailedCreate"})
	if err != nil || len(events.Items) == 0 {
		return "", podRecheck, err
	}
	// Each attempt names another pod, so the first one's message is the one that holds still.
	first := slices.MinFunc(events.Items, func(a, b corev1.Event) int { return cmp.Compare(a.Name, b.Name) })
	return "its pod was refused: " + first.Message, podRecheck, nil
}
