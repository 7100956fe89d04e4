package fakeaws

import (
	"cmp"
	"regexp"
	"slices"
)

const (
	launching   = "autoscaling:EC2_INSTANCE_LAUNCHING"
	terminating = "autoscaling:EC2_INSTANCE_TERMINATING"
)

var hookName = regexp.MustCompile(`^[A-Za-z0-9\-_/]{1,255}$`)

func (g *Group) hookNamed(name string) int {
	return slices.IndexFunc(g.Hooks, func(h Hook) bool { return h.Name == name })
}

// hookFor returns the first hook of a transition. An instance waits for that one alone.
func (g *Group) hookFor(transition string) *Hook {
	if at := slices.IndexFunc(g.Hooks, func(h Hook) bool { return h.Transition == transition }); at >= 0 && !g.Deleting {
		return &g.Hooks[at]
	}
	return nil
}

// putHook keeps each setting of an existing hook that the request leaves out.
func (*AWS) putHook(g *Group, f form) *refusal {
	hook := Hook{Name: f.text("LifecycleHookName"), DefaultResult: "ABANDON", HeartbeatSeconds: 3600}
	at := g.hookNamed(hook.Name)
	if at >= 0 {
		hook = g.Hooks[at]
	}
	hook.Transition = f.textOr("LifecycleTransition", hook.Transition)
	hook.DefaultResult = f.textOr("DefaultResult", hook.DefaultResult)
	hook.HeartbeatSeconds = f.numberOr("HeartbeatTimeout", hook.HeartbeatSeconds)
	hook.Metadata = f.textOr("NotificationMetadata", hook.Metadata)
	hook.NotificationARN = f.textOr("NotificationTargetARN", hook.NotificationARN)
	hook.RoleARN = f.textOr("RoleARN", hook.RoleARN)
	const code = "ValidationError"
	refused := cmp.Or(f.checkRange(code, "HeartbeatTimeout", 30, 7200), f.checkOneOf(code, "DefaultResult", "ABANDON", "CONTINUE"),
		checkLength("roleARN", f.textOr("RoleARN", "unsent"), 255),
		checkLength("notificationMetadata", f.textOr("NotificationMetadata", "unsent"), 4000))
	switch {
	case refused != nil:
		return refused
	case !hookName.MatchString(hook.Name):
		return invalid("Value '%s' at 'lifecycleHookName' must satisfy the pattern %s", hook.Name, hookName)
	case hook.Transition != launching && hook.Transition != terminating:
		return invalid("'LifecycleTransition' must be %s or %s", launching, terminating)
	case hook.NotificationARN != "" && hook.RoleARN == "":
		return invalid("'RoleARN' parameter required when 'NotificationTargetARN' parameter is specified")
	case at >= 0:
		g.Hooks[at] = hook
	case len(g.Hooks) >= 50:
		return bad("LimitExceeded", "A group can have at most 50 lifecycle hooks.")
	default:
		g.Hooks = append(g.Hooks, hook)
	}
	return nil
}

func (*AWS) describeHooks(g *Group, _ form) (markup, *refusal) {
	return members("LifecycleHooks", g.Hooks, func(h Hook) markup {
		return join(field("LifecycleHookName", h.Name), field("AutoScalingGroupName", g.Name),
			field("LifecycleTransition", h.Transition), field("DefaultResult", h.DefaultResult),
			field("HeartbeatTimeout", h.HeartbeatSeconds), optional("NotificationTargetARN", h.NotificationARN),
			optional("RoleARN", h.RoleARN), optional("NotificationMetadata", h.Metadata))
	}), nil
}

func (*AWS) deleteHook(g *Group, f form) *refusal {
	at := g.hookNamed(f.text("LifecycleHookName"))
	if at < 0 {
		return invalid("No Lifecycle Hook found with name %s for group %s", f.text("LifecycleHookName"), g.Name)
	}
	g.Hooks = slices.Delete(g.Hooks, at, at+1)
	return nil
}

func (a *AWS) completeAction(g *Group, f form) *refusal {
	owner, instance := a.state.instance(f.text("InstanceId"))
	if owner != g || g.hookNamed(f.text("LifecycleHookName")) < 0 || !instance.isWaiting() {
		return invalid("No active Lifecycle Action found with instance ID %s", f.text("InstanceId"))
	}
	a.proceed(g, instance, f.text("LifecycleActionResult"))
	return nil
}

// CompleteHook lets an instance that waits for a lifecycle hook go on.
func (a *AWS) CompleteHook(instance string) {
	a.Edit(func(s *State) {
		if g, found := s.instance(instance); found != nil && found.isWaiting() {
			a.proceed(g, found, "CONTINUE")
		}
	})
}
