package integration_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"

	. "github.com/quintet-io/quintet/internal/fixture"
)

// predecessor describes the children that kubecluster gives one type of cluster.
type predecessor struct {
	clusterType, spec, headKey string
	configMap                  string
	ports                      map[string]int32
	// podSpec takes the key of a replica type.
	podSpec func(key string) string
}

const ownVariables = `{name: LOCAL_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}},
	{name: LOCAL_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}`

var earlierSlurm = predecessor{
	clusterType: "slurm", spec: aSlurm, headKey: "Controller",
	ports: map[string]int32{"slurmctl-port": 12102, "slurmd-port": 12268},
	configMap: `{binaryData: {munge.key: Y29ycmVjdC1ob3JzZS1iYXR0ZXJ5LXN0YXBsZQ==},
		data: {ready: "true", controller-entrypoint: start the head, worker-entrypoint: start a worker, slurm.conf: "` +
		`# Edited by hand.\nClusterName=hpc \nControlMachine=hpc-controller-0 \nSlurmctldPort=12102 \nSlurmdPort=12268 \n\n` +
		`NodeName=hpc-cpu-0 NodeAddr=hpc-cpu-0 CPUs=8 RealMemory=32000 Gres=gpu:0 State=UNKNOWN \n` +
		`NodeName=hpc-cpu-1 NodeAddr=hpc-cpu-1 CPUs=8 RealMemory=32000 Gres=gpu:0 State=UNKNOWN \n` +
		`PartitionName=all Nodes=ALL Default=YES MaxTime=INFINITE State=UP\n"}}`,
	podSpec: func(key string) string {
		script := map[string]string{"Controller": "controller-entrypoint", "Cpu": "worker-entrypoint"}[key]
		return `spec: {dnsPolicy: ClusterFirstWithHostNet,
			volumes: [{name: hpc, configMap: {name: hpc, defaultMode: 511}}, {name: slurm-config-dir, emptyDir: {}}],
			initContainers: [{name: init-slurm, image: "slurm-minimal:v1", command: [sh, -c, copy], volumeMounts: [
				{name: hpc, mountPath: /etc/slurm/slurm.conf, subPath: slurm.conf, readOnly: true},
				{name: slurm-config-dir, mountPath: /mnt/share}, {name: hpc, mountPath: /tmp/configmap-ready, subPath: ready}]}],
			containers: [{name: kubenode, image: "node:1", command: [/bin/bash, -c, /tmp/entrypoint.sh <<< /etc/slurm],
				securityContext: {runAsUser: 0},
				ports: [{name: slurmctl-port, containerPort: 12102}, {name: slurmd-port, containerPort: 12268}],
				env: [{name: SLURMD_PORT, value: "12268"}, {name: SLURMCTL_PORT, value: "12102"},
					{name: SLURM_CONTROLLER_ADDRESS, value: hpc-controller-0}, ` + ownVariables + `,
					{name: SLURM_CONF, value: /etc/slurm/slurm.conf}, {name: SLURM_ROLE, value: ` + key + `},
					{name: SLURM_WORKER_REPLICAS, value: "2"}],
				volumeMounts: [{name: slurm-config-dir, mountPath: /etc/slurm},
					{name: hpc, mountPath: /etc/slurm/slurm.conf, subPath: slurm.conf, readOnly: true},
					{name: hpc, mountPath: /etc/slurm/munge/munge/munge.key, subPath: munge.key},
					{name: hpc, mountPath: /tmp/entrypoint.sh, subPath: ` + script + `}]}]}`
	},
}

var earlierPBS = predecessor{
	clusterType: "pbspro", spec: aPBS, headKey: "Server",
	ports: map[string]int32{"serve-port": 15001, "comm-port": 17001, "sched-port": 15004},
	configMap: `data: {entrypoint.sh: start the server, worker-entrypoint.sh: start a worker,
		privConfig: "$clienthost hpc-server-0\n",
		pbs-server.conf: "PBS_SERVER=hpc-server-0\nPBS_START_SERVER=1\n", pbs-worker.conf: "PBS_SERVER=hpc-server-0\n"}`,
	podSpec: func(key string) string {
		script, config := "worker-entrypoint.sh", "pbs-worker.conf"
		if key == "Server" {
			script, config = "entrypoint.sh", "pbs-server.conf"
		}
		return `spec: {dnsPolicy: ClusterFirstWithHostNet,
			volumes: [{name: hpc, configMap: {name: hpc, defaultMode: 511}}, {name: pbs-opt-dir, emptyDir: {}}],
			initContainers: [{name: init-pbspro, image: "pbs-minimal:v1", command: [sh, -c, copy],
				volumeMounts: [{name: pbs-opt-dir, mountPath: /mnt/share}]}],
			containers: [{name: kubenode, image: "node:1", command: [/bin/bash, -c, /tmp/` + script + `],
				securityContext: {runAsUser: 0},
				ports: [{name: serve-port, containerPort: 15001}, {name: comm-port, containerPort: 17001},
					{name: sched-port, containerPort: 15004}],
				env: [{name: PBS_SERVER_ADDRESS, value: hpc-server-0}, ` + ownVariables + `],
				volumeMounts: [{name: hpc, mountPath: /etc/pbs.conf, subPath: ` + config + `},
					{name: hpc, mountPath: /tmp/` + script + `, subPath: ` + script + `},
					{name: hpc, mountPath: /tmp/var/spool/pbs/mom_priv/config, subPath: privConfig, readOnly: true},
					{name: pbs-opt-dir, mountPath: /mnt/share, readOnly: true}]}]}`
	},
}

const earlierStart = "2024-05-01T12:00:00Z"

// leaveRunning is leave, and waits until the pods run.
func (p predecessor) leaveRunning() kubeCluster {
	GinkgoHelper()
	hpc := p.leave()
	for _, pod := range Pods.All() {
		pod.ComesToHave(`status: {phase: Running}`)
	}
	return hpc
}

// leave makes hpc as the predecessor leaves it, with a head and two workers. The controller must be down.
func (p predecessor) leave(layers ...string) kubeCluster {
	GinkgoHelper()
	hpc := kubeClusters.Named("hpc").Create(append([]string{p.spec}, layers...)...)
	ConfigMaps.Named("hpc").Create(hpc.AsOwner(), p.configMap)
	for _, replica := range []struct {
		key   string
		index int
	}{{p.headKey, 0}, {"Cpu", 0}, {"Cpu", 1}} {
		p.leaveReplica(hpc, replica.key, replica.index)
	}
	hpc.EditStatus(fmt.Sprintf(`startTime: %[1]q, replicaStatuses: {%[2]s: {active: 1}, Cpu: {active: 2}}, conditions: [
		{type: Created, status: "True", reason: KubeClusterCreated, message: created, lastTransitionTime: %[1]q},
		{type: Running, status: "True", reason: KubeClusterRunning, message: running, lastTransitionTime: %[1]q}]`,
		earlierStart, p.headKey))
	return kubeCluster{Object: hpc}
}

func (p predecessor) leaveReplica(owner Object, key string, index int) {
	GinkgoHelper()
	name := fmt.Sprintf("hpc-%s-%d", strings.ToLower(key), index)
	labels := labelsOf(p.clusterType, strings.ToLower(key), index)
	var ports []string
	for name, number := range p.ports {
		ports = append(ports, fmt.Sprintf("{name: %s, port: %d}", name, number))
	}
	services.Named(name).Create(owner.AsOwner(), `metadata: {labels: {`+labels+`}}`,
		`spec: {clusterIP: None, selector: {`+labels+`}, ports: [`+strings.Join(ports, ", ")+`]}`)
	if key == p.headKey {
		labels += ", " + roleLabel + ": controller"
	}
	Pods.Named(name).Create(owner.AsOwner(), `metadata: {labels: {`+labels+`}}`, p.podSpec(key))
}
