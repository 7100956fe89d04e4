package fakeaws

import "time"

// Source is a launch configuration, or else a template. An instance's Version is a number.
type Source struct {
	Configuration                 string
	TemplateID, Template, Version string
}

// Group is an Auto Scaling group.
type Group struct {
	Name              string
	Min, Max, Desired int64
	Subnets           []string
	// Source is reported inside Mixed, if there is one.
	Source Source
	Mixed  *Mixed
	Tags   map[string]string
	// Unpropagated lists the keys of the tags that instances do not get.
	Unpropagated       []string
	Suspended, Metrics []string
	Hooks              []Hook
	WarmPool           *WarmPool
	Instances          []*Instance
	Deleting           bool
	// Activities are oldest first.
	Activities []Activity

	gone time.Time
}

// Mixed is a mixed instances policy.
type Mixed struct {
	Overrides                                []Override
	OnDemandStrategy, SpotStrategy           string
	OnDemandBase, OnDemandPercent, SpotPools int64
}

// Override is an instance type of a mixed policy. Weight is 0 if it has none.
type Override struct {
	Type   string
	Weight int64
}

// Hook is a lifecycle hook.
type Hook struct {
	Name, Transition, DefaultResult    string
	HeartbeatSeconds                   int64
	NotificationARN, RoleARN, Metadata string
}

// WarmPool is a group's pool of stopped instances. MaxPrepared is -1 if it follows the group's maximum.
type WarmPool struct {
	Min, MaxPrepared int64
	Deleting         bool
	Instances        []*Instance

	gone time.Time
}

// Activity is a launch or a termination.
type Activity struct {
	ID, Description string
	// Failure is empty if it succeeded.
	Failure string
	Started time.Time
}

// The lifecycle states of an instance.
const (
	Pending         = "Pending"
	PendingWait     = "Pending:Wait"
	InService       = "InService"
	EnteringStandby = "EnteringStandby"
	Standby         = "Standby"
	Terminating     = "Terminating"
	TerminatingWait = "Terminating:Wait"
	// TerminatingProceed follows a terminate hook.
	TerminatingProceed = "Terminating:Proceed"
	WarmedStopped      = "Warmed:Stopped"
)

// Instance is a machine in a group or in its warm pool.
type Instance struct {
	ID, Type, Zone, State string
	// Weight is 0 if it has none.
	Weight    int64
	Unhealthy bool
	Source    Source
	Launch    Launch
	// Node names its Node, once it has registered.
	Node string

	// due is when it leaves its state, if that is a passing one, and booted is when its kubelet starts.
	due, booted time.Time
}
