package workflow

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

func TestTheWorstWorkCounts(t *testing.T) {
	ready, pending := work("team", "a", "True", ""), work("team", "b", "False", "UnscheduledWorkloads")
	misplaced := work("team", "c", "False", v1alpha1.ReasonMisplaced)
	failing := work("team", "d", "False", v1alpha1.ReasonPlacementsFailing)
	rewritten := work("team", "a", "True", "")
	rewritten.Generation++
	for _, c := range []struct {
		works             []v1alpha1.Work
		summary, together string
	}{
		{nil, `Unknown WorksPending: .*"a" has been deleted`, "Unknown WorksPending: Pending"},
		{[]v1alpha1.Work{ready}, "True WorksSucceeded", "True Reconciled: Reconciled"},
		{[]v1alpha1.Work{rewritten}, "Unknown WorksPending: .* team/a$", "Unknown WorksPending: Pending"},
		{[]v1alpha1.Work{ready, misplaced}, "False WorksMisplaced: .* team/c$", "False WorksFailing: Failing"},
		{[]v1alpha1.Work{pending, misplaced}, "Unknown WorksPending: .* team/b$", "Unknown WorksPending: Pending"},
		{[]v1alpha1.Work{pending, failing, misplaced}, "False WorksFailing: .* team/d$", "False WorksFailing: Failing"},
	} {
		g, w := NewWithT(t), settled("a")
		w.Pipelines = []string{"a", "b", "c", "d"}
		w.Works = c.works
		w.pass()
		g.Expect(w.condition(v1alpha1.ConditionWorksSucceeded)).To(MatchRegexp("^" + c.summary))
		g.Expect(w.condition(v1alpha1.ConditionReconciled)).To(Equal(c.together))
	}
}

func TestStaleWorksGoOnceTheNewOnesAreScheduled(t *testing.T) {
	g, w := NewWithT(t), newWorld("a")
	static := work("system", "", "True", "")
	static.Labels[v1alpha1.LabelWorkType] = v1alpha1.TypeStaticDependency
	w.Works = []v1alpha1.Work{work("team", "a", "True", ""), work("team", "gone", "True", ""), work("old", "a", "True", ""), static}
	w.pass()
	g.Expect(w.last.StaleWorks).To(BeEmpty())
	w.Works[0].Generation++
	g.Expect(w.finish().last.StaleWorks).To(BeEmpty())
	w.Works[0].Status.Conditions[0].ObservedGeneration++
	g.Expect(w.finish().last.StaleWorks).To(ConsistOf(&w.Works[1], &w.Works[2]))
}

func TestEventsMarkOnlyChanges(t *testing.T) {
	g, w := NewWithT(t), newWorld("a")
	w.pass()
	running := w.Status.Conditions
	w.end(JobFailed)
	g.Expect(Events(running, w.Status.Conditions)).
		To(ConsistOf(And(HaveField("Reason", "ConfigureWorkflowFailed"), HaveField("Warning", true))))
	g.Expect(Events(w.Status.Conditions, w.Status.Conditions)).To(BeEmpty())
}
