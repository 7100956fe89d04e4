package v1alpha1

// The types of cluster.
const (
	TypeSlurm = "slurm"
	TypePBS   = "pbspro"
)

// The labels of a cluster's pods and Services. Users' selectors depend on their misspellings.
const (
	LabelController   = "kubeclusetr.org/controller-name"
	LabelCluster      = "kubeclusetr.org/clusetr-name"
	LabelClusterType  = "kubeclusetr.org/clusetr-type"
	LabelReplicaType  = "kubeclusetr.org/replica-type"
	LabelReplicaIndex = "kubeclusetr.org/replica-index"
	LabelRole         = "kubeclusetr.org/clusetr-role"

	// ControllerName is the value of LabelController.
	ControllerName = "kubecluster-controller"
	// RoleHead is the value of LabelRole, which only the head's pod has.
	RoleHead = "controller"
)

// The annotations of a pod.
const (
	// AnnotationInputs holds a digest of what the user wrote to get it.
	AnnotationInputs = "quintet.io/inputs"
	// AnnotationStateClaim names the claim that the head keeps its state on, if there is one.
	AnnotationStateClaim = "quintet.io/state-claim"
)

// The types of condition that are states. The present one is last in the list.
const (
	ConditionCreated    = "Created"
	ConditionRunning    = "Running"
	ConditionRestarting = "Restarting"
	ConditionSuspended  = "Suspended"
	ConditionFailed     = "Failed"
	// ConditionUnavailable means that jobs could run earlier, and cannot now.
	ConditionUnavailable = "Unavailable"
	// ConditionInvalid means that the spec cannot work. Whatever is running is left as it is.
	ConditionInvalid = "Invalid"
)

// The other types of condition.
const (
	// ConditionReady is True while jobs can run.
	ConditionReady = "Ready"
	// ConditionReconciled is True once every pod is ready and as the spec says, and the settings are in force.
	ConditionReconciled = "Reconciled"
	// ConditionReachable says whether the batch system answers the controller.
	ConditionReachable = "BatchSystemReachable"
	// ConditionAdopted is there while the cluster runs as an earlier controller made it.
	ConditionAdopted = "Adopted"
)
