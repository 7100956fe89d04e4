package cloud

import (
	"fmt"
	"strings"
)

// CreateScalingGroup makes a group at its minimum size, whose tags all propagate. It changes hooks too.
type CreateScalingGroup struct {
	changesScalingGroups

	Name  string
	Shape Shape
	Tags  map[string]string
	Hooks []Hook
}

func (s CreateScalingGroup) String() string { return "create the Auto Scaling group " + s.Name }

// UpdateScalingGroup sets a group's shape, and never sends a desired capacity.
type UpdateScalingGroup struct {
	changesScalingGroups

	Name  string
	Shape Shape
}

func (s UpdateScalingGroup) String() string { return "update the Auto Scaling group " + s.Name }

// DeleteScalingGroup deletes a group by force, with its instances.
type DeleteScalingGroup struct {
	changesScalingGroups

	Name string
}

func (s DeleteScalingGroup) String() string { return "delete the Auto Scaling group " + s.Name }

// SetTags adds or changes tags, which propagate.
type SetTags struct {
	changesScalingGroups

	Group string
	Tags  map[string]string
}

func (s SetTags) String() string { return "tag the Auto Scaling group " + s.Group }

// DeleteTags removes tags.
type DeleteTags struct {
	changesScalingGroups

	Group string
	Keys  []string
}

func (s DeleteTags) String() string { return "remove tags from the Auto Scaling group " + s.Group }

// SuspendProcesses suspends at least one scaling process.
type SuspendProcesses struct {
	changesScalingGroups

	Group     string
	Processes []string
}

func (s SuspendProcesses) String() string {
	return fmt.Sprintf("suspend %s in %s", strings.Join(s.Processes, ", "), s.Group)
}

// ResumeProcesses resumes at least one.
type ResumeProcesses struct {
	changesScalingGroups

	Group     string
	Processes []string
}

func (s ResumeProcesses) String() string {
	return fmt.Sprintf("resume %s in %s", strings.Join(s.Processes, ", "), s.Group)
}

// EnableMetrics has at least one metric collected each minute.
type EnableMetrics struct {
	changesScalingGroups

	Group   string
	Metrics []string
}

func (s EnableMetrics) String() string { return "enable metrics of " + s.Group }

// DisableMetrics stops at least one.
type DisableMetrics struct {
	changesScalingGroups

	Group   string
	Metrics []string
}

func (s DisableMetrics) String() string { return "disable metrics of " + s.Group }

// PutHook makes a hook, or changes it in place. It clears what the hook does not set.
type PutHook struct {
	changesLifecycleHooks

	Group string
	Hook  Hook
}

func (s PutHook) String() string {
	return fmt.Sprintf("set the lifecycle hook %s of %s", s.Hook.Name, s.Group)
}

// DeleteHook deletes a hook.
type DeleteHook struct {
	changesLifecycleHooks

	Group, Name string
}

func (s DeleteHook) String() string {
	return fmt.Sprintf("delete the lifecycle hook %s of %s", s.Name, s.Group)
}

// PutWarmPool makes or resizes a warm pool. Both sizes are sent, even at 0.
type PutWarmPool struct {
	changesScalingGroups

	Group            string
	Min, MaxPrepared int64
}

func (s PutWarmPool) String() string { return "set the warm pool of " + s.Group }

// DeleteWarmPool deletes a warm pool by force, with its instances.
type DeleteWarmPool struct {
	changesScalingGroups

	Group string
}

func (s DeleteWarmPool) String() string { return "delete the warm pool of " + s.Group }

// EnterStandby leaves instances running, and has the group launch others in their place.
type EnterStandby struct {
	changesScalingGroups

	Group     string
	Instances []string
}

func (s EnterStandby) String() string {
	return "launch replacements for " + strings.Join(s.Instances, ", ")
}

// TerminateInstance terminates an instance, and leaves the desired capacity as it is.
type TerminateInstance struct {
	changesScalingGroups

	ID string
}

func (s TerminateInstance) String() string { return "terminate " + s.ID }
