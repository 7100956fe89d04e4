package command

// The election needs these rights in the Lease's namespace. The chart makes a Role of them.
// +kubebuilder:rbac:namespace=lease,groups=coordination.k8s.io,resources=leases,verbs=get;create;update
// +kubebuilder:rbac:namespace=lease,groups="",resources=events,verbs=create;patch

// Secure metrics need these across the cluster. The chart grants them only then.
// +kubebuilder:rbac:groups=authentication.k8s.io,resources=tokenreviews,verbs=create
// +kubebuilder:rbac:groups=authorization.k8s.io,resources=subjectaccessreviews,verbs=create
