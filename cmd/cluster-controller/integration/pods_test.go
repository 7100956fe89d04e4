package integration_test

import (
	"fmt"
	"maps"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("A Slurm pod", func() {
	const (
		runsTheAgent = `command: [/mnt/share/cluster-agent, run], args: null`
		askTheAgent  = `{exec: {command: [/mnt/share/cluster-agent, ready]}}`
	)

	It("runs the agent, with two random ports and the variables that scripts depend on", func() {
		hpc := createSlurm(workers(podSpec(`dnsPolicy: Default, initContainers: [{name: own, image: setup}],
			containers: [{name: kubenode, image: "node:1", command: [sleep], args: [1d], env: [{name: OWN, value: first}],
				resources: {requests: {cpu: 2, memory: 2Gi}}}]`)))

		Pods.Named(worker0).ComesToHave(`spec: {dnsPolicy: ClusterFirstWithHostNet, restartPolicy: Always,
			hostname: hpc-cpu-0, subdomain: hpc-cpu-0,
			initContainers: [{name: own}, {name: init-slurm, imagePullPolicy: IfNotPresent, command: [/cluster-agent, install]}],
			containers: [{` + runsTheAgent + `, securityContext: {runAsUser: 0, privileged: null},
				startupProbe: ` + askTheAgent + `, readinessProbe: ` + askTheAgent + `}]}`)
		numbers := ports(mainOf(worker0))
		Expect(numbers).To(And(HaveLen(2), HaveEach(BeNumerically("~", 15000, 5000)), Equal(ports(mainOf(head)))))
		Expect(numbers["slurmctl-port"]).NotTo(Equal(numbers["slurmd-port"]))
		Expect(storedConfig()).To(Equal(batch.Config{
			System: "slurm", Cluster: "hpc", Head: head, ControllerPort: numbers["slurmctl-port"], NodePort: numbers["slurmd-port"],
		}))
		hpc.notes("SlurmPortsNotSet")

		everywhere := map[string]string{
			"LOCAL_NAME": "metadata.name", "LOCAL_IP": "status.podIP",
			"SLURMCTL_PORT": fmt.Sprint(numbers["slurmctl-port"]), "SLURMD_PORT": fmt.Sprint(numbers["slurmd-port"]),
			"SLURM_CONTROLLER_ADDRESS": head, "SLURM_CONF": "/etc/slurm/slurm.conf", "SLURM_ROLE": "Cpu", "SLURM_WORKER_REPLICAS": "2",
		}
		Expect(variables(pod(worker0).Spec.InitContainers[0])).To(include(everywhere))
		maps.Copy(everywhere, map[string]string{"LOCAL_CPU": "2", "LOCAL_MEM": "2Gi", "LOCAL_GPU": "0"})
		Expect(variables(mainOf(worker0))).To(include(everywhere))
		Expect(mainOf(worker0).Env[0].Name).To(Equal("OWN"))
		Expect(variables(mainOf(head))).To(include(map[string]string{"SLURM_ROLE": "Controller", "LOCAL_CPU": "0", "LOCAL_MEM": "0"}))
	})

	It("has the ports that any type declares", func() {
		hpc := createSlurm(workers(mainContainer(
			`ports: [{name: slurmctl-port, containerPort: 6817}, {name: slurmd-port, containerPort: 6818}]`))).settles()

		declared := map[string]int32{"slurmctl-port": 6817, "slurmd-port": 6818}
		Expect(ports(mainOf(head))).To(Equal(declared))
		Expect(servicePorts(worker0)).To(Equal(declared))
		Expect(hpc.scheduler.inForce()).To(And(HaveField("ControllerPort", int32(6817)), HaveField("NodePort", int32(6818))))
		Expect(hpc.events()).NotTo(ContainElement(HaveField("Reason", "SlurmPortsNotSet")))
	})

	It("is a node of the pod's own size", func() {
		createSlurm(
			inType("Limited", mainContainer(`resources: {limits: {cpu: 2, memory: 4Gi, nvidia.com/gpu: 1}}`)),
			inType("Small", mainContainer(`resources: {requests: {cpu: 500m, memory: 1Gi}, limits: {example.com/gpu-memory: 8000}}`)),
			inType("Summed", podSpec(`initContainers: [{name: setup, image: setup, resources: {requests: {memory: 8Gi}}}],
				containers: [{name: kubenode, image: node, resources: {requests: {cpu: 2500m, memory: 1Gi}}},
					{name: sidecar, image: sidecar, resources: {requests: {cpu: 1, memory: 1Gi}}}]`)))

		for name, size := range map[string]batch.Node{
			"hpc-limited-0": {CPUs: 2, MemoryMiB: 4000, GPUs: 1},
			"hpc-small-0":   {CPUs: 1, MemoryMiB: 1000},
			"hpc-summed-0":  {CPUs: 3, MemoryMiB: 8000},
			worker0:         {CPUs: 8, MemoryMiB: 32000},
		} {
			Expect(nodeOf(name)).To(And(HaveField("Name", name), HaveField("CPUs", size.CPUs), HaveField("GPUs", size.GPUs),
				HaveField("MemoryMiB", BeNumerically("~", size.MemoryMiB, size.MemoryMiB/40))))
		}
	})

	It("keeps the user's settings, labels and annotations, but for a label of ours", func() {
		const sidecar = `{name: sidecar, image: logs, command: [tail], env: null, ports: [{containerPort: 9100}]}`
		hpc := createSlurm(workers(`template: {
			metadata: {labels: {team: physics, ` + nameLabel + `: other}, annotations: {example.com/note: kept}},
			spec: {nodeSelector: {disk: fast}, containers: [` + sidecar + `, {name: kubenode, image: node,
				securityContext: {capabilities: {add: [IPC_LOCK]}},
				ports: [{containerPort: 8080}, {name: stats, containerPort: 8125, protocol: UDP}]}]}}`)).settles()

		Pods.Named(worker0).Has(`metadata: {labels: {team: physics, ` + nameLabel + `: hpc}, annotations: {example.com/note: kept}}`)
		Pods.Named(worker0).Has(`spec: {nodeSelector: {disk: fast},
			containers: [` + sidecar + `, {securityContext: {runAsUser: 0, capabilities: {add: [IPC_LOCK]}}}]}`)
		Expect(Read[[]corev1.ServicePort](services.Named(worker0), "spec", "ports")).To(And(HaveLen(4), ContainElements(
			And(HaveField("Port", int32(8080)), HaveField("Protocol", corev1.ProtocolTCP)),
			And(HaveField("Port", int32(8125)), HaveField("Protocol", corev1.ProtocolUDP), HaveField("Name", "stats")))))
		Expect(hpc.warnings()).To(BeEmpty())
	})

	It("has its batch system in the container that mainContainer names", func() {
		template := podSpec(`containers: [{name: kubenode, image: other}, {name: node, image: node}]`)
		createSlurm(inSpec(`mainContainer: node`), inType("Controller", template), workers(template)).settles()

		Pods.Named(worker0).Has(`spec: {containers: [{command: null, env: null, ports: null}, {` + runsTheAgent + `}]}`)
		main := pod(worker0).Spec.Containers[1]
		Expect(variables(main)).To(HaveKey("SLURM_CONF"))
		Expect(main.VolumeMounts).To(ContainElement(HaveField("MountPath", "/mnt/share")))
		Expect(servicePorts(worker0)).To(And(HaveLen(2), Equal(ports(main))))
	})

	It("is named after itself on the host's network, and takes only its own daemon's port there", func() {
		createSlurm(inType("Controller", podSpec(`hostNetwork: true`)), workers(podSpec(`hostNetwork: true`))).settles()

		Expect(nodeOf(worker1).Name).To(Equal(worker1))
		Expect(ports(mainOf(head))).To(Equal(map[string]int32{"slurmctl-port": storedConfig().ControllerPort}))
		Expect(ports(mainOf(worker1))).To(Equal(map[string]int32{"slurmd-port": storedConfig().NodePort}))
		Pods.Named(worker1).Has(`spec: {hostNetwork: true, dnsPolicy: ClusterFirstWithHostNet}`)
	})

	It("gets the toolkit's image, unless the spec does without", func() {
		createSlurm()
		create("own", "own-controller-0", aSlurm, inSpec(`toolkit: false`))

		Expect(pod(head).Spec.InitContainers).To(ConsistOf(HaveField("Image", ContainSubstring("/slurm-toolkit:"))))
		Expect(pod("own-controller-0").Spec.InitContainers).To(ConsistOf(HaveField("Image", ContainSubstring("/cluster-agent:"))))
	})
})
