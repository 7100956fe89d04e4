package provider

import (
	"cmp"

	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
)

// WebPorts returns the environment's ports, with their defaults.
func (in Input) WebPorts() v1alpha1.Ports {
	web := &in.Modes().Web
	return v1alpha1.Ports{
		Port: web.Port, PrivatePort: cmp.Or(web.PrivatePort, 10000), H2CPort: web.H2CPort, H2CPrivatePort: web.H2CPrivatePort,
	}
}

// Port is one that a workload serves.
type Port struct {
	ServiceName   string
	ContainerName string
	Protocol      string
	Number        int32
	// Target is where the container listens.
	Target int32
}

// Ports returns those of a deployment, in order. An empty one has the ports of a job.
func (in Input) Ports(deployment *v1alpha1.Deployment) []Port {
	const http, h2c = "http", "kubernetes.io/h2c"
	var ports []Port
	add := func(served bool, service, container, protocol string, number int32, target *int32) {
		if served && number != 0 {
			ports = append(ports, Port{service, container, protocol, number, cmp.Or(*cmp.Or(target, &number), number)})
		}
	}
	web, public, private := in.WebPorts(), deployment.WebServices.Public, deployment.WebServices.Private
	add(deployment.IsPublic(), "public", "web", http, web.Port, nil)
	add(public.H2CEnabled, "h2c", "h2c", h2c, web.H2CPort, public.H2CTargetPort)
	add(private.Enabled, "private", "private", http, web.PrivatePort, nil)
	add(private.H2CEnabled, "h2c-private", "h2c-private", h2c, web.H2CPrivatePort, private.H2CTargetPort)
	add(true, "metrics", "metrics", http, in.Modes().Metrics.Port, nil)
	return ports
}
