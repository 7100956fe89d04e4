package fakeaws

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// advance does all that AWS would have done by itself by now.
func (a *AWS) advance() {
	for _, g := range a.state.Groups {
		a.advanceGroup(g)
	}
	for _, cluster := range a.state.Clusters {
		cluster.advance()
	}
}

func (a *AWS) advanceGroup(g *Group) {
	for _, instance := range slices.Clone(g.Instances) {
		a.advanceInstance(g, instance)
	}
	if g.Deleting {
		if len(g.Instances) == 0 && passed(g.gone) {
			delete(a.state.Groups, g.Name)
		}
		return
	}
	a.scaleOut(g)
	if g.capacity() > g.Desired && !g.suspends("Terminate") {
		a.scaleIn(g)
	}
	if g.WarmPool != nil {
		a.advancePool(g)
	}
}

func (a *AWS) advanceInstance(g *Group, i *Instance) {
	replaced := i.Unhealthy && i.State == InService && !g.suspends("ReplaceUnhealthy") && !g.suspends("Terminate")
	if g.Deleting || replaced {
		a.terminate(g, i)
	}
	switch {
	case i.isWaiting():
		a.awaitHook(g, i)
	case !passed(i.due):
	case i.State == Pending:
		if i.booted.IsZero() {
			i.booted = after(a.options.Delays.Join)
		}
		a.waitOrEnter(g, i, launching, PendingWait, InService)
	case i.State == EnteringStandby:
		a.enter(g, i, Standby, 0)
	case i.isLeaving():
		g.Instances = without(g.Instances, i)
		a.changed(g)
	}
}

func (a *AWS) enter(g *Group, i *Instance, state string, stay time.Duration) {
	i.State, i.due = state, after(stay)
	a.changed(g)
}

func (a *AWS) waitOrEnter(g *Group, i *Instance, transition, waiting, otherwise string) {
	if hook := g.hookFor(transition); hook != nil {
		a.enter(g, i, waiting, time.Duration(hook.HeartbeatSeconds)*time.Second)
	} else {
		a.enter(g, i, otherwise, a.options.Delays.Terminate)
	}
}

// awaitHook ends a wait whose hook has timed out or has gone.
func (a *AWS) awaitHook(g *Group, i *Instance) {
	transition := launching
	if i.isLeaving() {
		transition = terminating
	}
	if hook := g.hookFor(transition); hook == nil {
		a.proceed(g, i, "ABANDON")
	} else if passed(i.due) {
		a.proceed(g, i, hook.DefaultResult)
	}
}

func (a *AWS) proceed(g *Group, i *Instance, result string) {
	switch {
	case i.isLeaving():
		a.enter(g, i, TerminatingProceed, a.options.Delays.Terminate)
	case result == "CONTINUE":
		a.enter(g, i, InService, 0)
	default:
		a.terminate(g, i)
	}
}

func (a *AWS) terminate(g *Group, i *Instance) {
	if !i.isLeaving() {
		a.record(g, "Terminating EC2 instance: "+i.ID, "")
		a.waitOrEnter(g, i, terminating, TerminatingWait, Terminating)
	}
}

func (a *AWS) scaleOut(g *Group) {
	for g.capacity() < g.Desired {
		instance := g.takeWarm()
		if instance == nil {
			if instance = a.newInstance(g); instance == nil {
				return
			}
		}
		g.Instances = append(g.Instances, instance)
		a.enter(g, instance, Pending, a.options.Delays.Launch)
	}
}

// scaleIn ends the oldest instances, which are the outdated ones, as the default termination policy would.
func (a *AWS) scaleIn(g *Group) {
	for _, i := range g.Instances {
		if i.State == InService && g.capacity()-i.capacity() >= g.Desired {
			a.terminate(g, i)
		}
	}
}

// newInstance returns nil if the group cannot launch.
func (a *AWS) newInstance(g *Group) *Instance {
	if g.suspends("Launch") {
		return nil
	}
	launch, source, failure := a.state.resolve(g)
	if failure == "" && a.state.Images[launch.Image].NoCapacity {
		failure = "We currently do not have sufficient " + launch.InstanceType + " capacity in the Availability Zone you requested"
	}
	if failure != "" {
		failure += ". Launching EC2 instance failed."
		if len(g.Activities) == 0 || g.Activities[len(g.Activities)-1].Failure != failure {
			a.record(g, "Launching a new EC2 instance.  Status Reason: "+failure, failure)
		}
		return nil
	}
	instance := &Instance{
		ID: a.newID("i"), Type: launch.InstanceType, Zone: cmp.Or(launch.Zone, a.state.emptiestZone(g)),
		Weight: g.weightOf(launch.InstanceType), Source: source, Launch: clone(launch),
	}
	a.record(g, "Launching a new EC2 instance: "+instance.ID, "")
	return instance
}

func (s *State) emptiestZone(g *Group) string {
	subnets, _ := chosen(s.Subnets, g.Subnets)
	if len(subnets) == 0 {
		return Region + "a"
	}
	used := map[string]int{}
	for _, instance := range g.Instances {
		if instance.counts() {
			used[instance.Zone]++
		}
	}
	return slices.MinFunc(subnets, func(x, y *Subnet) int { return used[x.Zone] - used[y.Zone] }).Zone
}

func (a *AWS) record(g *Group, description, failure string) {
	g.Activities = append(g.Activities, Activity{a.newID("activity"), description, failure, time.Now()})
}

func (g *Group) suspends(process string) bool { return slices.Contains(g.Suspended, process) }

func (g *Group) capacity() (total int64) {
	for _, instance := range g.Instances {
		if instance.counts() {
			total += instance.capacity()
		}
	}
	return total
}

func (i *Instance) capacity() int64 { return max(i.Weight, 1) }

// counts reports whether it is part of the desired capacity.
func (i *Instance) counts() bool    { return i.State == InService || strings.HasPrefix(i.State, Pending) }
func (i *Instance) isLeaving() bool { return strings.HasPrefix(i.State, Terminating) }
func (i *Instance) isWaiting() bool { return strings.HasSuffix(i.State, ":Wait") }
