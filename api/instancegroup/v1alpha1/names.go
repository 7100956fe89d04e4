package v1alpha1

// Finalizer holds a group until all that it made in AWS is gone.
const Finalizer = "finalizer.instancegroups.keikoproj.io"

// The provisioners.
const (
	ProvisionerEKS     = "eks"
	ProvisionerManaged = "eks-managed"
	ProvisionerFargate = "eks-fargate"
)

// The types of strategy.
const (
	StrategyRollingUpdate = "rollingUpdate"
	StrategyCRD           = "crd"
	StrategyManaged       = "managed"
)

// The values of RollingUpdate.OnDrainTimeout.
const (
	DrainTimeoutHold      = "Hold"
	DrainTimeoutTerminate = "Terminate"
)

// The values of CRDStrategy.ConcurrencyPolicy.
const (
	ConcurrencyForbid  = "Forbid"
	ConcurrencyReplace = "Replace"
	ConcurrencyAllow   = "Allow"
)

// The values of EKSSpec.Type.
const (
	TypeLaunchTemplate      = "LaunchTemplate"
	TypeLaunchConfiguration = "LaunchConfiguration"
)

// The values of UserData.Stage.
const (
	StagePreBootstrap  = "PreBootstrap"
	StagePostBootstrap = "PostBootstrap"
	StageNodeConfig    = "NodeConfigYaml"
)

// The values of LifecycleHook.Lifecycle and DefaultResult.
const (
	HookLaunch    = "Launch"
	HookTerminate = "Terminate"
	HookContinue  = "CONTINUE"
	HookAbandon   = "ABANDON"
)

// The values of MixedInstancesPolicy.Strategy and InstancePool.
const (
	SpotCapacityOptimized = "CapacityOptimized"
	SpotLowestPrice       = "LowestPrice"
	PoolSubFamilyFlexible = "SubFamilyFlexible"
)

// The values of InstanceGroupStatus.Lifecycle, and of LabelLifecycle.
const (
	LifecycleNormal = "normal"
	LifecycleSpot   = "spot"
	LifecycleMixed  = "mixed"
)

// The annotations of a group.
const (
	AnnotationLockUpgrades     = "instancemgr.keikoproj.io/lock-upgrades"
	AnnotationIRSA             = "instancemgr.keikoproj.io/irsa-enabled"
	AnnotationOSFamily         = "instancemgr.keikoproj.io/os-family"
	AnnotationDefaultLabels    = "instancemgr.keikoproj.io/default-labels"
	AnnotationAutoscaler       = "instancemgr.keikoproj.io/cluster-autoscaler-enabled"
	AnnotationCustomNetworking = "instancemgr.keikoproj.io/custom-networking-enabled"
	AnnotationPrefixAssignment = "instancemgr.keikoproj.io/custom-networking-prefix-assignment-enabled"
	AnnotationHostPods         = "instancemgr.keikoproj.io/custom-networking-host-pods"
)

// AnnotationConfigExcluded on a namespace exempts its groups from the platform's defaults.
const AnnotationConfigExcluded = "instancemgr.keikoproj.io/config-excluded"

// The labels of a group's nodes.
const (
	LabelRole      = "node.kubernetes.io/role"
	LabelLifecycle = "instancemgr.keikoproj.io/lifecycle"
	LabelImage     = "instancemgr.keikoproj.io/image"
)

// The tags that say whose an Auto Scaling group is.
const (
	TagCluster   = "instancegroups.keikoproj.io/ClusterName"
	TagNamespace = "instancegroups.keikoproj.io/Namespace"
	TagName      = "instancegroups.keikoproj.io/InstanceGroup"
)
