package verdict

import (
	"errors"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/schedule"
)

var (
	now       = metav1.Unix(1000, 0)
	second    = metav1.ObjectMeta{Generation: 2}
	errDenied = errors.New("denied")
	// byKratix is a Ready that has no observed generation.
	byKratix = []metav1.Condition{{Type: v1alpha1.ConditionReady, Status: metav1.ConditionTrue, Reason: reasonScheduled}}
)

func readyReason(conditions []metav1.Condition) string {
	return meta.FindStatusCondition(conditions, v1alpha1.ConditionReady).Reason
}

func placementAfter(delivery Delivery) *v1alpha1.WorkPlacement {
	placement := &v1alpha1.WorkPlacement{ObjectMeta: second}
	placement.Status = Placement(placement, delivery, now).Status
	return placement
}

func planOf(targets ...schedule.Target) schedule.Plan {
	return schedule.Plan{Groups: []schedule.Group{{WorkloadGroup: &v1alpha1.WorkloadGroup{}, Targets: targets}}}
}

func TestWork(t *testing.T) {
	written := schedule.Target{Placement: placementAfter(Delivery{Written: true})}
	outdated := schedule.Target{Placement: written.Placement.DeepCopy()}
	outdated.Placement.Generation++
	failing := schedule.Target{Placement: placementAfter(Delivery{Err: errDenied})}
	misplaced := schedule.Target{Placement: written.Placement, Misplaced: true}
	leaving := schedule.Plan{Obsolete: []*v1alpha1.WorkPlacement{written.Placement}}

	for name, c := range map[string]struct {
		plan    schedule.Plan
		reason  string
		patient bool
	}{
		"no groups":                  {schedule.Plan{}, reasonScheduled, false},
		"all written":                {planOf(written, written), reasonScheduled, false},
		"earlier content is written": {planOf(written, outdated), "WorkplacementsPending", true},
		"a group has yet to leave":   {leaving, "WorkplacementsPending", true},
		"no Destination":             {planOf(), "UnscheduledWorkloads", false},
		"misplaced":                  {planOf(outdated, misplaced), v1alpha1.ReasonMisplaced, false},
		"failing is gravest":         {planOf(misplaced, failing), v1alpha1.ReasonPlacementsFailing, false},
	} {
		t.Run(name, func(t *testing.T) {
			g, work := NewWithT(t), &v1alpha1.Work{ObjectMeta: second}
			report := Work(work, c.plan, false, now)
			g.Expect(readyReason(report.Status.Conditions)).To(Equal(c.reason))
			g.Expect(report.Patience > 0).To(Equal(c.patient))

			work.Status = report.Status
			again := Work(work, c.plan, false, metav1.Unix(2000, 0))
			g.Expect(again.Status).To(Equal(work.Status))
			g.Expect(again.Events).To(BeEmpty())
		})
	}
}

func TestAReadyThatNoLongerHoldsIsWithdrawnAtOnce(t *testing.T) {
	g, pending := NewWithT(t), planOf(schedule.Target{Placement: placementAfter(Delivery{})})
	work := &v1alpha1.Work{ObjectMeta: second}
	for _, conditions := range [][]metav1.Condition{byKratix, Work(work, schedule.Plan{}, false, now).Status.Conditions} {
		work.Status.Conditions = conditions
		report := Work(work, pending, true, now)
		g.Expect(readyReason(report.Status.Conditions)).To(Equal("WorkplacementsPending"))
		g.Expect(report.Patience).To(BeZero())
	}
}

func TestWhatIsTakenOverStandsUntilTheStoreAnswers(t *testing.T) {
	g := NewWithT(t)
	placement := &v1alpha1.WorkPlacement{ObjectMeta: second, Status: v1alpha1.WorkPlacementStatus{Conditions: byKratix}}
	work := &v1alpha1.Work{ObjectMeta: second, Status: v1alpha1.WorkStatus{Conditions: byKratix}}
	destination := &v1alpha1.Destination{ObjectMeta: second, Status: v1alpha1.DestinationStatus{Conditions: byKratix}}
	store := v1alpha1.StateStoreStatus{Conditions: byKratix, ObservedGeneration: 2}

	g.Expect(Placement(placement, Delivery{}, now).Status).To(Equal(placement.Status))
	g.Expect(Work(work, planOf(schedule.Target{Placement: placement}), false, now).Status).To(Equal(work.Status))
	g.Expect(Destination(destination, Canaries{}, now).Status).To(Equal(destination.Status))
	g.Expect(Store(&second, store, StoreHealth{}, now).Status).To(Equal(store))
	g.Expect(readyReason(Placement(placement, Delivery{Err: errDenied}, now).Status.Conditions)).To(Equal(reasonFailedWrite))
}

func TestAPlacementHoldsStillAcrossARestartUnlessItHasMoved(t *testing.T) {
	g := NewWithT(t)
	written := Delivery{Written: true}
	written.Record.Locations = []v1alpha1.Location{written.Home}
	for _, before := range []Delivery{written, {Err: errDenied}} {
		placement := placementAfter(before)
		g.Expect(Placement(placement, Delivery{Record: before.Record}, now).Status).To(Equal(placement.Status))
	}
	moved := Placement(placementAfter(written), Delivery{Home: v1alpha1.Location{Path: "moved"}}, now)
	g.Expect(readyReason(moved.Status.Conditions)).To(Equal(reasonPlaced))
}

func TestSkippedVerificationIsWarnedOfOnce(t *testing.T) {
	g, health := NewWithT(t), StoreHealth{Known: true, Unverified: true}
	report := Store(&second, v1alpha1.StateStoreStatus{}, health, now)
	g.Expect(report.Status.Status).To(Equal("Ready"))
	g.Expect(meta.IsStatusConditionFalse(report.Status.Conditions, "TLSVerified")).To(BeTrue())
	g.Expect(report.Events).To(ContainElement(And(HaveField("Warning", true), HaveField("Reason", "VerificationSkipped"))))
	g.Expect(Store(&second, report.Status, health, now).Events).To(BeEmpty())
	g.Expect(Store(&second, report.Status, StoreHealth{Known: true}, now).Status.Conditions).To(HaveLen(1))
}
