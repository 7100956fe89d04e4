package cloud

// A step embeds one of these to say what it changes.
type (
	changesRoles            struct{}
	changesInstanceProfiles struct{}
	changesLaunches         struct{}
	changesScalingGroups    struct{}
	changesLifecycleHooks   struct{}
	changesAccessEntries    struct{}
	changesNodeGroups       struct{}
	changesFargateProfiles  struct{}
)

func (changesRoles) Changes() Resource            { return Roles }
func (changesInstanceProfiles) Changes() Resource { return InstanceProfiles }
func (changesLaunches) Changes() Resource         { return Launches }
func (changesScalingGroups) Changes() Resource    { return ScalingGroups }
func (changesLifecycleHooks) Changes() Resource   { return LifecycleHooks }
func (changesAccessEntries) Changes() Resource    { return AccessEntries }
func (changesNodeGroups) Changes() Resource       { return NodeGroups }
func (changesFargateProfiles) Changes() Resource  { return FargateProfiles }
