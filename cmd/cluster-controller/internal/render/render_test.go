package render

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/quintet-io/quintet/api/cluster/v1alpha1"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/settings"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/spec"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/stored"
)

func cluster(t *testing.T) *Cluster {
	t.Helper()
	var given stored.Cluster
	NewWithT(t).Expect(yaml.Unmarshal([]byte(`
metadata: {name: c}
spec:
  clusterType: slurm
  clusterReplicaSpec:
    Controller: {template: {spec: {hostNetwork: true, containers: [{name: kubenode, image: node}]}}}
    Cpu:
      template:
        spec:
          containers:
            - name: kubenode
              image: node
              ports: [{containerPort: 53, protocol: UDP}, {containerPort: 53}, {containerPort: 53}]
`), &given)).To(Succeed())
	valid, err := spec.Read(&given, settings.Defaults())
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return &Cluster{Cluster: valid, With: settings.Defaults(), Ports: v1alpha1.Ports{Controller: 1, Node: 2}, Key: []byte("key")}
}

// A digest that differs from the one on a pod replaces it.
func TestTheInputsStayAsTheyAre(t *testing.T) {
	g, c := NewWithT(t), cluster(t)
	c.With.AgentImage, c.With.GangScheduler, c.Types[1].Count = "newer", settings.Volcano, 7
	g.Expect(c.Inputs(&c.Types[1])).To(Equal("991bf063ad7da8aec21d8121"))
}

func TestPorts(t *testing.T) {
	g, c := NewWithT(t), cluster(t)
	named := func(name string) OmegaMatcher { return HaveField("Name", name) }
	g.Expect(c.Service(&c.Types[0], 0).Spec.Ports).To(ConsistOf(named(spec.ControllerPort)))
	g.Expect(c.Service(&c.Types[1], 0).Spec.Ports).To(ConsistOf(
		And(
			named("udp-53"),
			HaveField("Protocol", corev1.ProtocolUDP),
		),
		named("tcp-53"),
		named(spec.ControllerPort),
		named(spec.NodePort),
	))
}
