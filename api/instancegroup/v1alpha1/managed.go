package v1alpha1

// ManagedSpec describes an EKS managed node group.
type ManagedSpec struct {
	// MinSize is the least number of nodes, and the number at creation.
	MinSize int64 `json:"minSize"`

	// MaxSize is the most.
	MaxSize int64 `json:"maxSize"`

	// Configuration describes the nodes.
	Configuration *ManagedConfiguration `json:"configuration"`
}

// ManagedConfiguration describes the nodes of a managed node group. Only its labels and versions can change.
type ManagedConfiguration struct {
	// ClusterName names the EKS cluster.
	ClusterName string `json:"clusterName,omitempty"`

	// NodeRole is the ARN of the nodes' role.
	NodeRole string `json:"nodeRole,omitempty"`

	// Subnets are IDs.
	Subnets []string `json:"subnets,omitempty"`

	// InstanceType is the EC2 instance type.
	InstanceType string `json:"instanceType,omitempty"`

	// AMIType is EKS's name for a kind of image.
	AMIType string `json:"amiType,omitempty"`

	// VolSize is the root volume's size in GiB.
	VolSize int64 `json:"volSize,omitempty"`

	// Version is the nodes' Kubernetes version.
	Version string `json:"version,omitempty"`

	// ReleaseVersion is the image's release.
	ReleaseVersion string `json:"releaseVersion,omitempty"`

	// NodeLabels are the nodes' labels.
	NodeLabels map[string]string `json:"nodeLabels,omitempty"`

	// KeyPairName turns on SSH access.
	KeyPairName string `json:"keyPairName,omitempty"`

	// SecurityGroups may connect by SSH. They are not the nodes' own groups.
	SecurityGroups []string `json:"securityGroups,omitempty"`

	// Tags each have a key and a value.
	Tags []map[string]string `json:"tags,omitempty"`
}

// FargateSpec describes a Fargate profile, which cannot be edited.
type FargateSpec struct {
	// ClusterName names the EKS cluster.
	ClusterName string `json:"clusterName"`

	// PodExecutionRoleARN is a role of yours. Without it the controller keeps one.
	PodExecutionRoleARN string `json:"podExecutionRoleArn,omitempty"`

	// Subnets are IDs of private subnets.
	Subnets []string `json:"subnets,omitempty"`

	// Selectors choose the pods, and number at most 5.
	Selectors []FargateSelector `json:"selectors"`

	// Tags go on the profile. Every pair of every entry is one tag.
	Tags []map[string]string `json:"tags,omitempty"`
}

// FargateSelector chooses pods.
type FargateSelector struct {
	// Namespace is theirs.
	Namespace string `json:"namespace"`

	// Labels must all be on a pod.
	Labels map[string]string `json:"labels,omitempty"`
}
