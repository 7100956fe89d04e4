package cloud

// ScalingGroup is an Auto Scaling group.
type ScalingGroup struct {
	Name string
	Shape
	Desired     int64
	Deleting    bool
	HasWarmPool bool
	Tags        map[string]string
	// Unpropagated lists the keys of the tags that instances do not get.
	Unpropagated                []string
	SuspendedProcesses, Metrics []string
	Instances                   []Instance
}

// Shape is what one update sets of a group.
type Shape struct {
	Min, Max int64
	Subnets  []string
	// Source is read from the mixed policy, if there is one, and is sent there.
	Source Source
	Mixed  *MixedPolicy
}

// Source names a launch configuration, or else a launch template and a version.
type Source struct {
	Configuration     string
	Template, Version string
	// TemplateID is read, and never sent.
	TemplateID string
}

// MixedPolicy spreads a group over instance types and markets. Every field is sent, but for SpotPools at 0.
type MixedPolicy struct {
	Types                          []WeightedType
	OnDemandStrategy, SpotStrategy string
	OnDemandBase, OnDemandPercent  int64
	SpotPools                      int64
}

// WeightedType is an instance type and the capacity that it counts for.
type WeightedType struct {
	Name   string
	Weight int64
}

// Instance is a member of a group or of its warm pool.
type Instance struct {
	ID, Type string
	// State is its lifecycle state, such as "InService" or "Pending:Wait".
	State     string
	Unhealthy bool
	// Weight is 1 if AWS reports none.
	Weight int64
	Source Source
}

// Hook is a lifecycle hook.
type Hook struct {
	Name, Transition, DefaultResult    string
	HeartbeatSeconds                   int64
	NotificationARN, RoleARN, Metadata string
}

// WarmPool is a group's pool of stopped instances.
type WarmPool struct {
	// MaxPrepared is -1 if it follows the group's maximum.
	Min, MaxPrepared int64
	Deleting         bool
	Instances        []Instance
}
