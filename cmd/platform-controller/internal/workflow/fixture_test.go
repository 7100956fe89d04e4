package workflow

import (
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

// world plays the runner and the cluster for one request.
type world struct {
	Situation
	object metav1.ObjectMeta
	// started lists the pipelines of all Jobs that were ever made.
	started []string
	named   int
	last    Decision
	done    bool
}

func newWorld(pipelines ...string) *world {
	w := &world{object: metav1.ObjectMeta{
		Generation: 1, Labels: map[string]string{}, Annotations: map[string]string{},
		Finalizers: []string{v1alpha1.FinalizerDeleteWorkflows},
	}}
	w.Situation = Situation{
		Now: metav1.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), Object: &w.object, Request: true,
		Inputs: v1alpha1.WorkflowRun{
			Action: v1alpha1.ActionConfigure, Generation: 1, SpecDigest: "spec-1", PromiseDigest: "promise-1", PromiseVersion: "v1",
		},
		Pipelines: pipelines, Namespace: "team", Interval: time.Hour, RetryFailed: true,
		NewJobName: func(pipeline string) string {
			w.named++
			return fmt.Sprint(pipeline, "-", w.named)
		},
	}
	return w
}

// The steps of carrying out a decision.
const (
	stepStop = iota
	stepLabel
	stepStatus
	stepUnlabel
	stepStart
	allSteps
)

// passUntil decides, and crashes before that step.
func (w *world) passUntil(crash int) {
	if w.Inputs.Action == v1alpha1.ActionDelete {
		w.last, w.done = Delete(w.Situation)
	} else {
		w.last = Configure(w.Situation)
	}
	d := w.last
	steps := []func(){
		stepStop: func() {
			for _, job := range d.Stop {
				w.job(job.Name).State = JobStopping
			}
		},
		stepLabel: func() {
			if d.Suspended {
				w.label(v1alpha1.LabelWorkflowSuspended)
			}
		},
		stepStatus: func() { w.Status = d.Status },
		stepUnlabel: func() {
			for _, label := range d.Unlabel {
				delete(w.object.Labels, label)
			}
		},
		stepStart: func() {
			if d.Start != nil {
				w.Jobs = append(w.Jobs, Job{Name: d.Start.Job, Pipeline: d.Start.Name, Action: w.Inputs.Action, Hash: Hash(w.Inputs)})
				w.started = append(w.started, d.Start.Name)
			}
		},
	}
	for _, step := range steps[:crash] {
		step()
	}
}

func (w *world) pass() { w.passUntil(allSteps) }

// end makes the active Job end, and takes a pass.
func (w *world) end(state JobState) {
	w.endQuietly(state, v1alpha1.PipelineReceipt{})
	w.pass()
}

func (w *world) endQuietly(state JobState, receipt v1alpha1.PipelineReceipt) {
	job := w.ActiveJob()
	if job.State = state; state == JobSucceeded {
		receipt.Job = job.Name
		w.Status.Progress.Receipt = &receipt
		if !slices.ContainsFunc(w.Works, func(made v1alpha1.Work) bool { return made.Name == job.Pipeline }) {
			w.Works = append(w.Works, work(w.Namespace, job.Pipeline, metav1.ConditionTrue, ""))
		}
	}
}

// finish lets every Job succeed.
func (w *world) finish() *world {
	for w.pass(); w.ActiveJob() != nil; {
		w.end(JobSucceeded)
	}
	return w
}

// settled returns a world whose first run is over and forgotten.
func settled(pipelines ...string) *world {
	w := newWorld(pipelines...).finish()
	w.started = nil
	return w
}

func (w *world) edit() {
	w.object.Generation++
	w.Inputs.Generation, w.Inputs.SpecDigest = w.object.Generation, fmt.Sprint("spec-", w.object.Generation)
}

func (w *world) delete(pipelines ...string) {
	w.Inputs.Action, w.Pipelines = v1alpha1.ActionDelete, pipelines
}

func (w *world) label(name string) { w.object.Labels[name] = "true" }

func (w *world) wait(d time.Duration) { w.Now = metav1.NewTime(w.Now.Add(d)) }

func (w *world) dropFinishedJobs() {
	w.Jobs = slices.DeleteFunc(w.Jobs, func(job Job) bool { return !job.Active() })
}

// condition returns its status, reason and message as one text.
func (w *world) condition(conditionType string) string {
	c := meta.FindStatusCondition(w.Status.Conditions, conditionType)
	if c == nil {
		return "absent"
	}
	return fmt.Sprint(c.Status, " ", c.Reason, ": ", c.Message)
}

func work(namespace, pipeline string, ready metav1.ConditionStatus, reason string) v1alpha1.Work {
	return v1alpha1.Work{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: namespace, Name: pipeline, Generation: 2, Labels: map[string]string{v1alpha1.LabelPipelineName: pipeline},
		},
		Status: v1alpha1.WorkStatus{Conditions: []metav1.Condition{
			{Type: v1alpha1.ConditionReady, Status: ready, Reason: reason, ObservedGeneration: 2},
		}},
	}
}
