package provision

import (
	"fmt"
	"slices"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
)

// Actionable reports whether the plan has a step that can be taken in this pass.
func (p *Plan) Actionable(tried Outcomes) bool {
	if len(p.Steps) == 0 {
		return false
	}
	taken, _ := tried.Of(p.Steps[0])
	return !taken
}

// CarryOut takes the steps, up to one that fails or that the pass has taken before, and records their outcomes.
func (p *Plan) CarryOut(tried Outcomes, take func(Step) error) {
	for _, step := range p.Steps {
		if taken, _ := tried.Of(step); taken {
			return
		}
		err := take(step)
		if tried[step.String()] = err; err != nil && !slices.Contains(p.optional, step.String()) {
			return
		}
	}
}

// Conclude returns the verdict, given what became of the step that is next.
func (p *Plan) Conclude(subject Subject) Verdict {
	if len(p.Steps) == 0 {
		return p.Verdict
	}
	state := v1alpha1.StateModifying
	if subject.Group.DeletionTimestamp != nil {
		state = v1alpha1.StateDeleting
	} else if p.Verdict.State == v1alpha1.StateUpgrading {
		state = p.Verdict.State
	}
	next := p.Steps[0]
	switch taken, err := subject.Tried.Of(next); {
	case cloud.Is(err, cloud.NotYet):
		return Verdict{state, ReasonWaiting, fmt.Sprintf("Waiting to %s: %v", next, err)}
	case err != nil:
		return Verdict{v1alpha1.StateError, ReasonCallFailed, fmt.Sprintf("Could not %s: %v", next, err)}
	case p.Verdict.State == state:
		return p.Verdict
	case taken:
		return Verdict{state, ReasonWaiting, fmt.Sprintf("Asked to %s, which does not show yet", next)}
	default:
		return Verdict{state, ReasonWaiting, fmt.Sprintf("About to %s", next)}
	}
}
