package workflow

import (
	"flag"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

func init() {
	_ = flag.Set("rapid.seed", "1") // A default only: the command line is parsed later.
}

func TestWhatRestartsAFinishedRun(t *testing.T) {
	for name, c := range map[string]struct {
		change   func(*world)
		restarts bool
	}{
		"nothing":                         {func(*world) {}, false},
		"the loss of old Jobs":            {(*world).dropFinishedJobs, false},
		"an edit":                         {(*world).edit, true},
		"a generation alone":              {func(w *world) { w.object.Generation, w.Inputs.Generation = 2, 2 }, false},
		"a default of a new schema":       {func(w *world) { w.Inputs.SpecDigest = "defaulted" }, false},
		"the Promise's spec":              {func(w *world) { w.Inputs.PromiseDigest = "promise-2" }, true},
		"another version":                 {func(w *world) { w.Inputs.PromiseVersion = "v2" }, true},
		"the Promise's asking":            {func(w *world) { w.Inputs.RequestEpoch++ }, true},
		"the manual label":                {func(w *world) { w.label(v1alpha1.LabelManualReconciliation) }, true},
		"that label with another value":   {func(w *world) { w.object.Labels[v1alpha1.LabelManualReconciliation] = "yes" }, false},
		"the label to run from start":     {func(w *world) { w.label(v1alpha1.LabelRunFromStart) }, true},
		"most of the interval":            {func(w *world) { w.wait(59 * time.Minute) }, false},
		"the interval":                    {func(w *world) { w.wait(time.Hour) }, true},
		"an edit while paused":            {func(w *world) { w.Paused = true; w.edit() }, false},
		"the end of a pause":              {func(w *world) { w.Paused = true; w.pass(); w.Paused = false }, true},
		"an edit while held":              {func(w *world) { w.Hold = "unavailable"; w.edit() }, false},
		"an edit with an unknown version": {func(w *world) { w.Fault = Cause{"Lookup", "no such version"}; w.edit() }, false},
	} {
		t.Run(name, func(t *testing.T) {
			g, w := NewWithT(t), settled("a", "b")
			c.change(w)
			if w.finish().finish(); c.restarts {
				g.Expect(w.started).To(Equal([]string{"a", "b"}))
				g.Expect(w.object.Labels).To(BeEmpty())
			} else {
				g.Expect(w.started).To(BeEmpty())
			}
		})
	}
}

func TestASettledStatusHoldsStill(t *testing.T) {
	g, w := NewWithT(t), settled("a")
	before := w.Status
	w.wait(time.Minute)
	w.pass()
	g.Expect(w.Status).To(Equal(before))
	g.Expect(w.last.Deadline).To(Equal(before.Progress.Run.FinishedAt.Add(time.Hour)))
	g.Expect(w.Status.Message).To(Equal("Resource requested"))
}

func TestAnEditWaitsForTheRunningJob(t *testing.T) {
	g, w := NewWithT(t), newWorld("a", "b")
	w.pass()
	w.edit()
	w.pass()
	g.Expect(w.last.Stop).To(BeEmpty())
	g.Expect(w.condition(v1alpha1.ConditionConfigureCompleted)).To(ContainSubstring("a-1 has not ended"))
	g.Expect(w.finish().started).To(Equal([]string{"a", "a", "b"}))
	g.Expect(w.Status.ObservedGeneration).To(BeEquivalentTo(2))
}

func TestTheManualLabelStopsTheRunningJob(t *testing.T) {
	g, w := NewWithT(t), newWorld("a")
	w.pass()
	w.label(v1alpha1.LabelManualReconciliation)
	w.pass()
	g.Expect(w.Jobs).To(ConsistOf(HaveField("State", JobStopping)))
	w.end(JobFailed)
	g.Expect(w.Status.Phase()).To(Equal(v1alpha1.PhaseRunning))
	g.Expect(w.started).To(HaveLen(2))
}

func TestAFailureOutlivesItsPodAndItsJob(t *testing.T) {
	g, w := NewWithT(t), newWorld("a", "b")
	w.pass()
	w.Jobs[0].Fault = `container "render" exited with code 3: no quota`
	w.pass()
	w.Jobs[0].Fault, w.Jobs[0].Verdict = "", "too many retries" // The controller has restarted, and the pod is gone.
	w.end(JobFailed)
	w.dropFinishedJobs()
	w.RetryFailed = false
	w.wait(2 * time.Hour)
	w.pass()
	g.Expect(w.condition(v1alpha1.ConditionConfigureCompleted)).
		To(MatchRegexp(`^False ConfigureWorkflowFailed: Pipeline "a" .*"render" exited with code 3: no quota; too many`))
	g.Expect(w.started).To(HaveLen(1))

	w.RetryFailed = true
	w.pass()
	g.Expect(w.started).To(HaveLen(2))
	g.Expect(w.Status.Progress.Run.Periodic).To(BeFalse())
}

func TestARefusalHoldsStillUntilTheJobExists(t *testing.T) {
	g, w := NewWithT(t), newWorld("a")
	w.passUntil(stepStart)
	w.Situation = Refused(w.Situation, "exceeded quota", false)
	w.passUntil(stepStart)
	g.Expect(w.condition(v1alpha1.ConditionConfigureCompleted)).To(MatchRegexp("NotStarted: .*exceeded quota"))
	refusal := w.Status
	w.wait(time.Minute)
	w.pass()
	g.Expect(w.Status).To(Equal(refusal))
	w.pass()
	g.Expect(w.Status.Progress.Pipelines).To(ConsistOf(And(HaveField("Phase", v1alpha1.PhaseRunning), HaveField("Message", ""))))
}

func TestAChangedPromiseLeavesARequestReconciledUntilItIsAvailable(t *testing.T) {
	g, w := NewWithT(t), settled("a")
	w.Inputs.PromiseDigest, w.Hold = "promise-2", "unavailable"
	w.pass()
	g.Expect(w.last.Held).To(BeTrue())
	g.Expect(w.condition(v1alpha1.ConditionReconciled)).To(HavePrefix("True"))
	w.Hold = ""
	g.Expect(w.finish().started).To(Equal([]string{"a"}))
}

func TestSuspension(t *testing.T) {
	g, w := NewWithT(t), newWorld("a", "b", "c")
	w.pass()
	w.end(JobSucceeded)
	w.endQuietly(JobSucceeded, v1alpha1.PipelineReceipt{Suspend: true, RetryAfter: "90s", Message: "later"})
	w.pass()
	w.pass()
	g.Expect(w.object.Labels).To(HaveKey(v1alpha1.LabelWorkflowSuspended))
	g.Expect(*w.Status.Current()).To(And(HaveField("Attempts", int64(1)), HaveField("NextRetryAt", "2026-01-01T00:01:30Z")))
	g.Expect(w.last.Deadline).To(BeTemporally("==", w.Now.Add(90*time.Second)))

	w.wait(90 * time.Second)
	w.pass()
	g.Expect(w.object.Labels).To(BeEmpty())
	w.endQuietly(JobSucceeded, v1alpha1.PipelineReceipt{Suspend: true})
	w.pass()
	w.wait(24 * time.Hour)
	g.Expect(w.finish().condition(v1alpha1.ConditionReconciled)).To(Equal("Unknown WorkflowSuspended: Suspended"))

	clear(w.object.Labels)
	g.Expect(w.finish().started).To(Equal([]string{"a", "b", "b", "b", "c"}))
	g.Expect(w.Status.Progress.Pipelines[1]).To(And(HaveField("Attempts", int64(0)), HaveField("NextRetryAt", "")))
}

func TestNoCrashRunsAPipelineTwiceOrTwoAtOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, w := NewWithT(t), settled("a", "b", "c")
		triggers := []func(){
			w.edit, func() { w.label(v1alpha1.LabelManualReconciliation) }, func() { w.wait(time.Hour) },
			func() { w.Inputs.RequestEpoch++ }, func() { w.delete("a", "b", "c") },
		}
		triggers[rapid.IntRange(0, len(triggers)-1).Draw(t, "trigger")]()
		t.Repeat(map[string]func(*rapid.T){
			"pass": func(t *rapid.T) {
				busy := w.ActiveJob() != nil
				w.passUntil(rapid.IntRange(0, allSteps).Draw(t, "crash"))
				g.Expect(busy && w.last.Start != nil).To(BeFalse())
			},
			"succeed": func(*rapid.T) {
				if w.ActiveJob() != nil {
					w.endQuietly(JobSucceeded, v1alpha1.PipelineReceipt{})
				}
			},
			"drop Jobs": func(*rapid.T) { w.dropFinishedJobs() },
		})
		g.Expect(w.finish().started).To(Equal([]string{"a", "b", "c"}))
	})
}

func TestADeletedJobIsMadeAgainOnceItsPodHasEnded(t *testing.T) {
	g, w := NewWithT(t), newWorld("a")
	w.pass()
	w.Jobs, w.Lingering = nil, &w.Jobs[0]
	w.pass()
	g.Expect(w.started).To(HaveLen(1))
	w.Lingering = nil
	g.Expect(w.finish().started).To(HaveLen(2))
}

func TestOnlyNamespacesThatAnObjectHasUsedCanHoldItsWorks(t *testing.T) {
	g, w := NewWithT(t), newWorld("a")
	w.Home, w.Namespace = "team", "jobs"
	w.finish().Namespace = "team"
	g.Expect([]bool{w.Owns("team"), w.Owns("jobs"), w.Owns("rival")}).To(Equal([]bool{true, true, false}))
}

func TestARequestWithoutPipelinesWaitsForItsPromiseToo(t *testing.T) {
	g, w := NewWithT(t), newWorld()
	w.Hold = "unavailable"
	w.pass()
	g.Expect(w.last.Held).To(BeTrue())
	g.Expect(w.condition(v1alpha1.ConditionReconciled)).To(HavePrefix("Unknown"))
	w.Hold = ""
	g.Expect(w.finish().condition(v1alpha1.ConditionReconciled)).To(HavePrefix("True"))
}
