package provision

import (
	"errors"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
)

type step string

func (s step) String() string { return string(s) }

func TestOnlyAnOptionalFailureLetsLaterStepsBeTaken(t *testing.T) {
	g := NewWithT(t)
	var plan Plan
	plan.Attempt(step("optional"))
	plan.Add(step("needed"), step("later"))
	tried := Outcomes{}
	plan.CarryOut(tried, func(Step) error { return errors.New("refused") })
	g.Expect(tried).To(SatisfyAll(HaveLen(2), Not(HaveKey("later"))))
	g.Expect(plan.Actionable(tried)).To(BeFalse())
}

func TestNoStepIsTakenTwiceInAPass(t *testing.T) {
	plan := Plan{Steps: []Step{step("new"), step("old"), step("later")}}
	var taken []Step
	plan.CarryOut(Outcomes{"old": nil}, func(s Step) error { taken = append(taken, s); return nil })
	NewWithT(t).Expect(taken).To(Equal([]Step{step("new")}))
}

func TestAPlanWithStepsLeftIsNeverReady(t *testing.T) {
	for name, c := range map[string]struct {
		tried Outcomes
		want  v1alpha1.State
	}{
		"not taken":    {Outcomes{}, v1alpha1.StateModifying},
		"not yet seen": {Outcomes{"act": nil}, v1alpha1.StateModifying},
		"AWS is busy":  {Outcomes{"act": &cloud.Error{Kind: cloud.NotYet}}, v1alpha1.StateModifying},
		"denied":       {Outcomes{"act": &cloud.Error{Kind: cloud.Denied}}, v1alpha1.StateError},
	} {
		plan := Plan{Steps: []Step{step("act")}, Verdict: Verdict{State: v1alpha1.StateReady}}
		verdict := plan.Conclude(Subject{Group: &v1alpha1.InstanceGroup{}, Tried: c.tried})
		NewWithT(t).Expect(verdict).To(SatisfyAll(HaveField("State", c.want), HaveField("Message", ContainSubstring("act"))), name)
	}
}
