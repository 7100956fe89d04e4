package fakeaws

func (a *AWS) terminateInstance(f form) (markup, *refusal) {
	g, instance := a.state.instance(f.text("InstanceId"))
	if instance == nil {
		return "", invalid("Instance Id not found - No managed instance found for instance ID: %s", f.text("InstanceId"))
	}
	if instance.counts() {
		if refused := g.decrement(f, instance.capacity()); refused != nil {
			return "", refused
		}
	}
	a.terminate(g, instance)
	return element("Activity", field("AutoScalingGroupName", g.Name), field("StatusCode", "InProgress")), nil
}

// decrement lowers the desired capacity, if the request says so.
func (g *Group) decrement(f form, capacity int64) *refusal {
	if !f.isTrue("ShouldDecrementDesiredCapacity") {
		return nil
	}
	if g.Desired-capacity < g.Min {
		return invalid("AutoScalingGroup %s has min-size=%d and desired-size=%d. "+
			"Removing the instance without replacement would violate the min-size.", g.Name, g.Min, g.Desired)
	}
	g.Desired -= capacity
	return nil
}

// instancesIn returns those that a request names, which must all be in one state, and their capacity.
func (a *AWS) instancesIn(g *Group, f form, state string) (instances []*Instance, capacity int64, _ *refusal) {
	ids := f.texts("InstanceIds.member")
	if len(ids) == 0 || len(ids) > 20 {
		return nil, 0, invalid("Specify between 1 and 20 instances.")
	}
	for _, id := range ids {
		owner, instance := a.state.instance(id)
		if owner != g {
			return nil, 0, invalid("The instance %s is not part of Auto Scaling group %s.", id, g.Name)
		}
		if instance.State != state {
			return nil, 0, invalid("The instance %s is not in %s.", id, state)
		}
		instances, capacity = append(instances, instance), capacity+instance.capacity()
	}
	return instances, capacity, nil
}

func (a *AWS) enterStandby(g *Group, f form) *refusal {
	instances, capacity, refused := a.instancesIn(g, f, InService)
	if refused != nil {
		return refused
	}
	if refused := g.decrement(f, capacity); refused != nil {
		return refused
	}
	for _, instance := range instances {
		a.enter(g, instance, EnteringStandby, a.options.Delays.Terminate)
	}
	return nil
}

func (a *AWS) exitStandby(g *Group, f form) *refusal {
	instances, capacity, refused := a.instancesIn(g, f, Standby)
	if refused != nil {
		return refused
	}
	if g.Desired+capacity > g.Max {
		return invalid("AutoScalingGroup %s has max-size=%d and desired-size=%d. "+
			"To place the instances back in service, raise the max-size.", g.Name, g.Max, g.Desired)
	}
	g.Desired += capacity
	for _, instance := range instances {
		a.enter(g, instance, Pending, a.options.Delays.Launch)
	}
	return nil
}
