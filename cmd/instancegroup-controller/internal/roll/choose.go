package roll

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

// census sorts a fleet by what each member means to the roll.
type census struct {
	fleet Fleet
	// draining members have been chosen, and unproven ones are up to date but cannot take pods.
	draining, unproven []Member
	// The rest are outdated: broken ones serve nothing, aside ones are on standby, and serving ones are in good health.
	broken, aside, serving []Member
	// proven is true once a node with the current settings has become Ready.
	proven bool
}

func takeCensus(fleet Fleet, roll *v1alpha1.Roll) census {
	c := census{fleet: fleet}
	for _, member := range fleet.Members {
		switch {
		case drainOf(roll, member.ID) != nil:
			c.draining = append(c.draining, member)
		case !member.Outdated:
			c.proven = c.proven || member.fault() == ""
			if member.counts() && (member.fault() != "" || member.cordoned()) {
				c.unproven = append(c.unproven, member)
			}
		case !member.counts():
			c.aside = append(c.aside, member)
		case member.fault() != "":
			c.broken = append(c.broken, member)
		default:
			c.serving = append(c.serving, member)
		}
	}
	// A node that someone has cordoned takes no pods as it is, so it is the cheapest to lose.
	serving := Fleet{Members: c.serving}
	c.serving = slices.Concat(serving.where(Member.cordoned), serving.where(func(m Member) bool { return !m.cordoned() }))
	return c
}

// underWay counts the replacements that have begun and not ended, whoever began them. With weights, each missing unit
// counts as a node, which errs on the slow side.
func (c census) underWay() int { return len(c.draining) + len(c.unproven) + int(c.fleet.Missing()) }

// limit is how many replacements may be under way. It is one until the new settings have made a node that works.
func (c census) limit(policy *v1alpha1.RollingUpdate) int {
	if !c.proven {
		return 1
	}
	return cmp.Or(c.scaled(policy.MaxSurge), c.scaled(policy.MaxUnavailable), 1)
}

// overdrawn reports whether nodes that the roll did not take have used up what its drains were allowed.
func (c census) overdrawn(policy *v1alpha1.RollingUpdate) bool {
	return c.underWay()+len(c.broken) > max(c.limit(policy), c.pausable())
}

// choose returns the members to drain next, and those to launch a replacement for first.
func (c census) choose(policy *v1alpha1.RollingUpdate) (drain, setAside []Member) {
	limit := c.limit(policy)
	if c.scaled(policy.MaxSurge) > 0 {
		return c.chooseWithSurge(limit)
	}
	return slices.Concat(c.chooseBroken(limit), first(limit-c.underWay()-len(c.broken), c.aside, c.serving)), nil
}

// chooseBroken comes first, or a bad image could never be rolled back, and does not wait for the drains that wait for it.
// It too takes a few at a time, since a whole group that looks broken more likely means a broken network.
func (c census) chooseBroken(limit int) []Member {
	return first(limit-c.underWay()+c.pausable(), c.broken)
}

// pausable counts the draining members that still serve.
func (c census) pausable() int { return len(Fleet{Members: c.draining}.where(Member.runsPods)) }

func (c census) chooseWithSurge(surge int) (drain, setAside []Member) {
	switch {
	case len(c.broken) > 0:
		return c.chooseBroken(surge), nil
	case len(c.unproven) > 0 || c.fleet.Missing() > 0:
		return nil, nil
	case len(c.aside) > 0:
		return first(surge-len(c.draining), c.aside), nil
	default:
		return nil, first(surge-len(c.draining), c.serving)
	}
}

// scaled turns a number, or a percentage of the instances, into a number that is within the desired capacity.
func (c census) scaled(amount *intstr.IntOrString) int {
	number, _ := intstr.GetScaledValueFromIntOrPercent(amount, len(c.fleet.Members), true)
	return min(number, max(int(c.fleet.Desired), 1))
}

// first returns up to n members, of those that AWS lets go.
func first(n int, lists ...[]Member) []Member {
	members := slices.DeleteFunc(slices.Concat(lists...), func(m Member) bool { return m.State != inService && m.State != standby })
	return members[:min(max(n, 0), len(members))]
}
