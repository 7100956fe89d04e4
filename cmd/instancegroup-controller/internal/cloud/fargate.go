package cloud

// FargateProfile says which pods run on Fargate.
type FargateProfile struct {
	Name, RoleARN string
	Subnets       []string
	Selectors     []FargateSelector
	Tags          map[string]string
	// Status is only read.
	Status string
}

// FargateSelector chooses pods.
type FargateSelector struct {
	Namespace string
	Labels    map[string]string
}

// CreateFargateProfile makes a profile.
type CreateFargateProfile struct {
	changesFargateProfiles

	Cluster string
	Profile FargateProfile
}

func (s CreateFargateProfile) String() string { return "create the Fargate profile " + s.Profile.Name }

// DeleteFargateProfile deletes one.
type DeleteFargateProfile struct {
	changesFargateProfiles

	Cluster, Name string
}

func (s DeleteFargateProfile) String() string { return "delete the Fargate profile " + s.Name }
