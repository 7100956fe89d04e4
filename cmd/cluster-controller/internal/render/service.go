package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/spec"
)

// Service renders the one that gives a replica its name.
func (c *Cluster) Service(t *spec.Type, index int32) *corev1.Service {
	service := &corev1.Service{ObjectMeta: c.named(c.NodeName(t, index)), Spec: corev1.ServiceSpec{
		ClusterIP: corev1.ClusterIPNone,
		Selector:  c.replicaLabels(t, index),
		// The daemons need one another's names to become ready.
		PublishNotReadyAddresses: true,
	}}
	service.Labels = c.replicaLabels(t, index)
	for _, port := range c.ports(t) {
		protocol := cmp.Or(port.Protocol, corev1.ProtocolTCP)
		if !slices.ContainsFunc(service.Spec.Ports, func(p corev1.ServicePort) bool {
			return p.Port == port.ContainerPort && p.Protocol == protocol
		}) {
			service.Spec.Ports = append(service.Spec.Ports, corev1.ServicePort{
				Name:       cmp.Or(port.Name, fmt.Sprint(strings.ToLower(string(protocol)), "-", port.ContainerPort)),
				Protocol:   protocol,
				Port:       port.ContainerPort,
				TargetPort: intstr.FromInt32(port.ContainerPort),
			})
		}
	}
	return service
}

// ports returns the main container's, with those of the batch system that it lacks.
func (c *Cluster) ports(t *spec.Type) []corev1.ContainerPort {
	controller := corev1.ContainerPort{Name: spec.ControllerPort, ContainerPort: c.Ports.Controller}
	node := corev1.ContainerPort{Name: spec.NodePort, ContainerPort: c.Ports.Node}
	needed := []corev1.ContainerPort{controller, node}
	// On the host's network each port is reserved, and one that a pod does not use would keep another off the machine.
	switch hostNetwork := t.Template.Spec.HostNetwork; {
	case !c.Slurm():
		needed = []corev1.ContainerPort{
			{
				Name:          "serve-port",
				ContainerPort: 15001,
			},
			{Name: "comm-port", ContainerPort: 17001},
			{Name: "sched-port", ContainerPort: 15004},
		}
	case hostNetwork && t.Head:
		needed = []corev1.ContainerPort{controller}
	case hostNetwork:
		needed = []corev1.ContainerPort{node}
	}
	ports := slices.Clone(c.MainOf(&t.Template.Spec).Ports)
	for _, port := range needed {
		if !slices.ContainsFunc(ports, func(given corev1.ContainerPort) bool {
			isTCP := cmp.Or(given.Protocol, corev1.ProtocolTCP) == corev1.ProtocolTCP
			return given.Name == port.Name || isTCP && given.ContainerPort == port.ContainerPort
		}) {
			port.Protocol = corev1.ProtocolTCP
			ports = append(ports, port)
		}
	}
	return ports
}
