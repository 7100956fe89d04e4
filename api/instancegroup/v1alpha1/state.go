package v1alpha1

// State sums up a group. Stored groups may have others than these, which are passing steps.
type State string

// The states that the controller reports.
const (
	// StateModifying means that AWS resources are changing, or that not every node is ready.
	StateModifying State = "ReconcileModifying"
	// StateUpgrading means that outdated nodes are being replaced.
	StateUpgrading State = "InitUpgrade"
	// StateLocked means that the lock or a maintenance window holds a replacement.
	StateLocked State = "Locked"
	// StateReady means that AWS matches the spec, nothing is outdated, and the nodes are ready.
	StateReady State = "Ready"
	// StateError means a bad spec, a failed call or a failed upgrade. It ends by itself once the cause is gone.
	StateError    State = "Error"
	StateDeleting State = "Deleting"
	StateDeleted  State = "Deleted"
)

// The types of condition.
const (
	// ConditionReady is true in StateReady, and otherwise gives the cause.
	ConditionReady = "Ready"
	// ConditionNodesReady is true when the group is at its desired capacity, and each instance has a Ready Node.
	ConditionNodesReady = "NodesReady"
	// ConditionUpToDate is true when no node needs replacing.
	ConditionUpToDate = "UpToDate"
	// ConditionFullyApplied is false when part of the spec has no effect, or none yet, and names that part.
	ConditionFullyApplied = "FullyApplied"
)

// The reasons of events.
const (
	EventCreated       = "InstanceGroupCreated"
	EventDeleted       = "InstanceGroupDeleted"
	EventNodesReady    = "InstanceGroupNodesReady"
	EventNodesNotReady = "InstanceGroupNodesNotReady"
	EventUpgradeFailed = "InstanceGroupUpgradeFailed"
)
