package v1alpha1

import (
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Volume is an EBS volume.
type Volume struct {
	// Name is the device, such as /dev/xvda.
	Name string `json:"name"`

	// Type is gp2, io1, sc1 or st1, and with a launch template also gp3 or io2.
	Type string `json:"type"`

	// Size is in GiB. It is 0 with a snapshot.
	Size int64 `json:"size"`

	// IOPS applies to io1, io2 and gp3.
	IOPS int64 `json:"iops,omitempty"`

	// Throughput is in MiB/s, and applies to gp3.
	Throughput int64 `json:"throughput,omitempty"`

	// SnapshotID is the snapshot to start from.
	SnapshotID string `json:"snapshotId,omitempty"`

	// Encrypted has the volume encrypted.
	Encrypted *bool `json:"encrypted,omitempty"`

	// DeleteOnTermination is true by default.
	DeleteOnTermination *bool `json:"deleteOnTermination,omitempty"`

	// MountOptions have the volume formatted and mounted, on Amazon Linux.
	MountOptions *MountOptions `json:"mountOptions,omitempty"`
}

// MountOptions say how a volume is mounted.
type MountOptions struct {
	// FileSystem is xfs or ext4.
	FileSystem string `json:"fileSystem,omitempty"`

	// Mount is an absolute path.
	Mount string `json:"mount,omitempty"`

	// Persistent mounts it again at each boot. It is true by default.
	Persistent *bool `json:"persistance,omitempty"` //nolint:misspell // Stored objects have this spelling.
}

// MetadataOptions configure the instance metadata service. What is not set is left to AWS.
type MetadataOptions struct {
	// HTTPEndpoint is enabled or disabled.
	HTTPEndpoint string `json:"httpEndpoint,omitempty"`

	// HTTPTokens is optional or required.
	HTTPTokens string `json:"httpTokens,omitempty"`

	// HTTPPutHopLimit is from 1 to 64.
	HTTPPutHopLimit int64 `json:"httpPutHopLimit,omitempty"`
}

// Placement says on what hardware instances run.
type Placement struct {
	// Tenancy is default, dedicated or host.
	Tenancy string `json:"tenancy,omitempty"`

	// AvailabilityZone needs a launch template.
	AvailabilityZone string `json:"availabilityZone,omitempty"`

	// HostResourceGroupARN needs a launch template, and the tenancy host.
	HostResourceGroupARN string `json:"hostResourceGroupArn,omitempty"`
}

// MixedInstancesPolicy spreads a group over instance types and markets.
type MixedInstancesPolicy struct {
	// Strategy chooses spot pools: CapacityOptimized or LowestPrice.
	Strategy *string `json:"strategy,omitempty"`

	// SpotPools is how many of the cheapest pools are used, from 1 to 20.
	SpotPools *int64 `json:"spotPools,omitempty"`

	// BaseCapacity is the capacity that is always on demand.
	BaseCapacity *int64 `json:"baseCapacity,omitempty"`

	// SpotRatio is the share of spot above that, as a number or as "N%".
	SpotRatio *intstr.IntOrString `json:"spotRatio,omitempty"`

	// InstanceTypes follow instanceType, in order of preference.
	InstanceTypes []WeightedType `json:"instanceTypes,omitempty"`

	// InstancePool is SubFamilyFlexible, for every type like instanceType. instanceTypes wins over it.
	InstancePool *string `json:"instancePool,omitempty"`
}

// WeightedType is an instance type and the capacity that it counts for.
type WeightedType struct {
	// Type is the EC2 instance type.
	Type string `json:"type"`

	// Weight is 1 by default.
	Weight int64 `json:"weight,omitempty"`
}
