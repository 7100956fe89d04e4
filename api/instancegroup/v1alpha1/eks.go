package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
)

// EKSSpec describes an Auto Scaling group.
type EKSSpec struct {
	// MinSize is the least capacity, and the capacity at creation.
	MinSize int64 `json:"minSize,omitempty"`

	// MaxSize is the most capacity.
	MaxSize int64 `json:"maxSize,omitempty"`

	// Type is LaunchTemplate or LaunchConfiguration. Anything else means the controller's default.
	Type string `json:"type,omitempty"`

	// WarmPool keeps stopped instances ready.
	WarmPool *WarmPool `json:"warmPool,omitempty"`

	// Configuration describes the nodes.
	Configuration *Configuration `json:"configuration"`
}

// WarmPool describes a pool of stopped instances.
type WarmPool struct {
	// MinSize is the least number in the pool.
	MinSize int64 `json:"minSize,omitempty"`

	// MaxSize is the most in the pool and the group together. -1 follows the group's maxSize.
	MaxSize int64 `json:"maxSize,omitempty"`
}

// Configuration describes the nodes of an Auto Scaling group.
type Configuration struct {
	// ClusterName names the EKS cluster. It cannot change.
	ClusterName string `json:"clusterName,omitempty"`

	// Image is an AMI's ID, latest, or ssm://RELEASE.
	Image string `json:"image,omitempty"`

	// InstanceType is the EC2 instance type.
	InstanceType string `json:"instanceType,omitempty"`

	// KeyPairName names the SSH key pair.
	KeyPairName string `json:"keyPairName,omitempty"`

	// Subnets are IDs, or the values of Name tags in the cluster's VPC.
	Subnets []string `json:"subnets,omitempty"`

	// SecurityGroups are IDs, or the values of Name tags in the cluster's VPC.
	SecurityGroups []string `json:"securityGroups,omitempty"`

	// Volumes are the EBS volumes. The default is 32 GiB of gp2 at /dev/xvda.
	Volumes []Volume `json:"volumes,omitempty"`

	// Labels are the nodes' labels.
	Labels map[string]string `json:"labels,omitempty"`

	// Taints are the nodes' taints.
	Taints []corev1.Taint `json:"taints,omitempty"`

	// BootstrapArguments are flags for the kubelet.
	BootstrapArguments string `json:"bootstrapArguments,omitempty"`

	// BootstrapOptions tune how a node joins.
	BootstrapOptions *BootstrapOptions `json:"bootstrapOptions,omitempty"`

	// UserData are scripts and settings for a node's first boot.
	UserData []UserData `json:"userData,omitempty"`

	// Tags go on the group and its instances. Each has a key and a value.
	Tags []map[string]string `json:"tags,omitempty"`

	// TagSpecifications are tags for what an instance is launched with. They need a launch template.
	TagSpecifications []TagSpecification `json:"tagSpecifications,omitempty"`

	// RoleName names an IAM role of yours, which is used as it is. Without it the controller keeps one.
	RoleName string `json:"roleName,omitempty"`

	// InstanceProfileName names the instance profile that holds that role.
	InstanceProfileName string `json:"instanceProfileName,omitempty"`

	// ManagedPolicies are attached to the controller's role. Each is an ARN, or the name of one of AWS's.
	ManagedPolicies []string `json:"managedPolicies,omitempty"`

	// SpotPrice is the most to pay for a spot instance. With a launch template it needs useSpotPrice.
	SpotPrice string `json:"spotPrice,omitempty"`

	// UseSpotPrice makes a launch template ask for spot instances, at spotPrice or a recommended price.
	UseSpotPrice bool `json:"useSpotPrice,omitempty"`

	// MixedInstancesPolicy spreads the group over instance types and markets. It needs a launch template.
	MixedInstancesPolicy *MixedInstancesPolicy `json:"mixedInstancesPolicy,omitempty"`

	// MetadataOptions configure the instance metadata service.
	MetadataOptions *MetadataOptions `json:"metadataOptions,omitempty"`

	// Placement says on what hardware instances run.
	Placement *Placement `json:"placement,omitempty"`

	// LicenseSpecifications are ARNs of licence configurations. They need a launch template.
	LicenseSpecifications []string `json:"licenseSpecifications,omitempty"`

	// SuspendProcesses are the scaling processes to suspend, or all.
	SuspendProcesses []string `json:"suspendProcesses,omitempty"`

	// MetricsCollection are the group metrics to collect, or all.
	MetricsCollection []string `json:"metricsCollection,omitempty"`

	// LifecycleHooks pause instances as they come and go. Completing their actions is up to you.
	LifecycleHooks []LifecycleHook `json:"lifecycleHooks,omitempty"`
}

// BootstrapOptions tune how a node joins.
type BootstrapOptions struct {
	// MaxPods is the most pods on a node.
	MaxPods int64 `json:"maxPods,omitempty"`

	// ContainerRuntime is containerd or dockerd.
	ContainerRuntime string `json:"containerRuntime,omitempty"`
}

// UserData is a script, or a fragment of settings.
type UserData struct {
	// Name tells entries apart when the platform's defaults are merged in.
	Name string `json:"name,omitempty"`

	// Stage is PreBootstrap, PostBootstrap or NodeConfigYaml.
	Stage string `json:"stage"`

	// Data is the text, which may be in base64.
	Data string `json:"data"`
}

// TagSpecification holds the tags of one type of resource.
type TagSpecification struct {
	// ResourceType is instance, volume, network-interface or spot-instances-request.
	ResourceType string `json:"resourceType"`

	// Tags each have a key and a value.
	Tags []map[string]string `json:"tags,omitempty"`
}

// LifecycleHook pauses instances as they come or go.
type LifecycleHook struct {
	// Name is the hook's.
	Name string `json:"name"`

	// Lifecycle is Launch or Terminate.
	Lifecycle string `json:"lifecycle"`

	// DefaultResult is CONTINUE or, by default, ABANDON.
	DefaultResult string `json:"defaultResult,omitempty"`

	// HeartbeatTimeout is in seconds. The default is 300.
	HeartbeatTimeout int64 `json:"heartbeatTimeout,omitempty"`

	// NotificationARN is the queue or topic to notify.
	NotificationARN string `json:"notificationArn,omitempty"`

	// RoleARN is the role that may do so.
	RoleARN string `json:"roleArn,omitempty"`

	// Metadata is sent with each notification.
	Metadata string `json:"metadata,omitempty"`
}
