package workflow

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

func TestDeletionWaitsAndThenRunsEveryPipeline(t *testing.T) {
	g, w := NewWithT(t), newWorld("configure", "never")
	w.pass()
	w.delete("first", "second")
	w.pass()
	g.Expect(w.condition(v1alpha1.ConditionDeleteCompleted)).To(MatchRegexp("^False DeleteWorkflowInProgress: .*configure-1"))
	g.Expect(w.done).To(BeFalse())
	g.Expect(w.finish().started).To(Equal([]string{"configure", "first", "second"}))
	g.Expect(w.done).To(BeTrue())
}

func TestAFailedDeletePipelineAloneRunsAgain(t *testing.T) {
	g, w := NewWithT(t), settled()
	w.delete("first", "second")
	w.pass()
	w.end(JobSucceeded)
	w.end(JobFailed)
	g.Expect(w.finish().condition(v1alpha1.ConditionDeleteCompleted)).To(HavePrefix("False DeleteWorkflowFailed"))
	g.Expect(w.done).To(BeFalse())
	w.label(v1alpha1.LabelManualReconciliation)
	g.Expect(w.finish().started).To(Equal([]string{"first", "second", "second"}))
	g.Expect(w.done).To(BeTrue())
}

func TestADeleteWorkflowThatCannotStartCanBeSkipped(t *testing.T) {
	g, w := NewWithT(t), newWorld("hung")
	w.pass()
	w.delete()
	w.Fault = Cause{"Lookup", "no such version"}
	w.pass()
	g.Expect(w.condition(v1alpha1.ConditionDeleteCompleted)).To(MatchRegexp("no such version.*" + v1alpha1.AnnotationSkipDelete))
	w.object.Annotations[v1alpha1.AnnotationSkipDelete] = "true"
	w.pass()
	g.Expect(w.done).To(BeFalse())
	g.Expect(w.Jobs).To(ConsistOf(HaveField("State", JobStopping)))
	w.end(JobFailed)
	g.Expect(w.done).To(BeTrue())
}

func TestAPauseHoldsADeletion(t *testing.T) {
	g, w := NewWithT(t), settled()
	w.delete()
	w.label(v1alpha1.LabelPaused)
	g.Expect(w.finish().done).To(BeFalse())
	clear(w.object.Labels)
	g.Expect(w.finish().done).To(BeTrue())
}

func TestWithoutADeleteWorkflowOnlyAFaultyJobIsStopped(t *testing.T) {
	g, w := NewWithT(t), newWorld("a")
	w.pass()
	w.object.Finalizers = nil
	w.delete()
	w.pass()
	g.Expect(w.last.Stop).To(BeEmpty())
	w.Jobs[0].Fault = "cannot pull the image"
	w.pass()
	g.Expect(w.last.Stop).To(HaveLen(1))
}
