// Package unsupported stands for the providers that this release lacks altogether. An app that would get something
// from one is left as it is, since rendering it without would take that away from its running pods.
package unsupported

import (
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/provider"
)

// Provider reports the autoscaler, the service mesh, the sidecars and the reverse proxy.
var Provider = provider.Provider{Name: "unsupported", Environment: environment, App: app}

func environment(env provider.Environment) (provider.Output, error) {
	on := turnedOn(env.Modes())
	return provider.Output{}, report(on, sets.KeySet(on))
}

func app(a provider.App) (provider.Output, error) {
	used := sets.New[string]()
	useSidecars := func(pod *v1alpha1.PodSpec) {
		for _, sidecar := range pod.Sidecars {
			if sidecar.Enabled {
				used.Insert("the sidecar " + sidecar.Name)
			}
		}
	}
	for _, deployment := range a.Spec.Deployments {
		used.Insert("serviceMesh")
		if deployment.AutoScaler != nil || deployment.AutoScalerSimple != nil {
			used.Insert("autoScaler")
		}
		useSidecars(&deployment.PodSpec)
	}
	for _, job := range a.Spec.Jobs {
		if job.IsScheduled() {
			useSidecars(&job.PodSpec)
		}
	}
	return provider.Output{}, report(turnedOn(a.Modes()), used)
}

func turnedOn(modes *v1alpha1.Providers) map[string]bool {
	return map[string]bool{
		"autoScaler":   modes.AutoScaler.Mode == v1alpha1.AutoScalerEnabled || modes.AutoScaler.Mode == v1alpha1.AutoScalerKEDA,
		"serviceMesh":  modes.ServiceMesh.Mode == v1alpha1.ServiceMeshEnabled,
		"reverseProxy": modes.ReverseProxy.Mode == v1alpha1.ReverseProxyEphemeral,

		"the sidecar " + v1alpha1.SidecarTokenRefresher: modes.Sidecars.TokenRefresher.Enabled,
		"the sidecar " + v1alpha1.SidecarOTelCollector:  modes.Sidecars.OTelCollector.Enabled,
	}
}

func report(on map[string]bool, used sets.Set[string]) error {
	var lacks []error
	for _, name := range sets.List(used) {
		if on[name] {
			lacks = append(lacks, provider.Unsupported(name))
		}
	}
	return errors.Join(lacks...)
}

// Traces names what Clowder adds to a pod for the features that this release lacks.
func Traces(pod *corev1.PodTemplateSpec) []string {
	var traces []string
	for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		if container.Name == v1alpha1.SidecarTokenRefresher || container.Name == v1alpha1.SidecarOTelCollector {
			traces = append(traces, container.Name)
		}
	}
	if slices.ContainsFunc(pod.Spec.Volumes, func(volume corev1.Volume) bool { return volume.Name == "tls-ca" }) {
		traces = append(traces, "tls")
	}
	if pod.Annotations["traffic.sidecar.istio.io/excludeOutboundPorts"] == "443,9093,5432,10000" {
		traces = append(traces, "mesh")
	}
	return traces
}
