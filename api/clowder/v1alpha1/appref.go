package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ClowdAppRef stands in for an app that runs elsewhere, so that others can depend on it.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=Ready,type=boolean,JSONPath=`.status.ready`
// +kubebuilder:printcolumn:name=Env,type=string,JSONPath=`.spec.envName`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
type ClowdAppRef struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is what is asked for.
	// +optional
	Spec ClowdAppRefSpec `json:"spec,omitzero"`

	// Status is what the controller last saw.
	// +optional
	Status ClowdAppRefStatus `json:"status,omitzero"`
}

// ClowdAppRefList is a list of them.
//
// +kubebuilder:object:root=true
type ClowdAppRefList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []ClowdAppRef `json:"items"`
}

// ClowdAppRefSpec describes an app that runs elsewhere.
type ClowdAppRefSpec struct {
	// EnvName is the ClowdEnvironment whose apps can depend on it.
	EnvName string `json:"envName"`

	// Deployments are its endpoints.
	Deployments []RemoteDeployment `json:"deployments,omitempty"`

	// RemoteEnvironment gives its ports, where they differ from this environment's.
	// +optional
	RemoteEnvironment RemoteEnvironment `json:"remoteEnvironment,omitzero"`

	// RemoteCluster has no effect.
	// +optional
	RemoteCluster RemoteCluster `json:"remoteCluster,omitzero"`

	// Serves names the apps that get this ref, even though a ClowdApp has the same name.
	Serves []string `json:"serves,omitempty"`

	// Disabled hides it from all apps.
	Disabled bool `json:"disabled,omitempty"`
}

// RemoteDeployment is one endpoint of an app that runs elsewhere.
type RemoteDeployment struct {
	// Name tells it from the app's others.
	Name string `json:"name"`

	// Hostname is where it is.
	Hostname string `json:"hostname"`

	// WebServices says which ports it serves.
	// +optional
	WebServices WebServices `json:"webServices,omitzero"`

	// Web is the old name of `webServices.public.enabled`.
	Web bool `json:"web,omitempty"`
}

// RemoteEnvironment gives the ports of an app that runs elsewhere.
type RemoteEnvironment struct {
	// Name has no effect.
	Name string `json:"name,omitempty"`

	Ports `json:",inline"`

	// TLS gives the ports that serve TLS.
	// +optional
	TLS TLS `json:"tls,omitzero"`
}

// Ports are the four ports that a deployment can serve.
type Ports struct {
	// Port is the public one.
	Port int32 `json:"port,omitempty"`

	// PrivatePort is the private one.
	PrivatePort int32 `json:"privatePort,omitempty"`

	// H2CPort is the public one for HTTP/2.
	H2CPort int32 `json:"h2cPort,omitempty"`

	// H2CPrivatePort is the private one for HTTP/2.
	H2CPrivatePort int32 `json:"h2cPrivatePort,omitempty"`
}

// TLS gives the ports that serve TLS. It is configured once `port` and `privatePort` are both set.
type TLS struct {
	// Enabled turns TLS on for each service that does not say.
	Enabled bool `json:"enabled,omitempty"`

	Ports `json:",inline"`
}

// RemoteCluster describes where an app runs, for people.
type RemoteCluster struct {
	// Name is the cluster's name.
	Name string `json:"name,omitempty"`

	// Region is its region.
	Region string `json:"region,omitempty"`
}

// ClowdAppRefStatus is what the controller last saw of a ref.
type ClowdAppRefStatus struct {
	// Ready is true while apps can depend on the ref. The remote app is not probed.
	Ready bool `json:"ready"`

	// Conditions are sorted by type.
	// +listType=atomic
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}
