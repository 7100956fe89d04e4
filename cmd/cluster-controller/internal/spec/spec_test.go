package spec

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/settings"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/stored"
)

const pod = "template: {spec: {containers: [{name: kubenode, image: node}]}}"

func read(t *testing.T, name, spec string) (*Cluster, error) {
	t.Helper()
	var cluster stored.Cluster
	NewWithT(t).Expect(yaml.Unmarshal([]byte("{metadata: {name: "+name+"}, spec: {"+spec+"}}"), &cluster)).To(Succeed())
	return Read(&cluster, settings.Defaults())
}

func slurm(workers string) string {
	return "clusterType: slurm, clusterReplicaSpec: {controller: {" + pod + "}, " + workers + "}"
}

func TestFaults(t *testing.T) {
	for _, c := range []struct{ name, spec, cause string }{
		{"a.b", slurm(""), "metadata.name"},
		{"c", "clusterType: Slurm", "must be slurm or pbspro"},
		{"c", "clusterType: pbspro, clusterReplicaSpec: {Controller: {" + pod + "}}", "has no Server"},
		{"c", "clusterType: pbspro, clusterReplicaSpec: {Server: {replicas: 2, " + pod + "}}", "the head needs 1"},
		{"c", slurm("Cpu: {replicas: -1, " + pod + "}"), "cannot be negative"},
		{"c", slurm("Cpu: {replicas: 4096, " + pod + "}"), "the limit is 4096"},
		{"c", slurm("Cpu: {" + pod + "}, cpu: {" + pod + "}"), "only in case"},
		{"c", slurm("big_mem: {" + pod + "}"), "names of Services"},
		{strings.Repeat("c", 51), slurm(""), "longer than 63"},
		{"c", slurm("Cpu: {restartPolicy: Sometimes, " + pod + "}"), "restartPolicy"},
		{"c", slurm("Cpu: {template: {spec: {containers: [{name: kubenode}]}}}"), "has no image"},
		{"c", slurm("Cpu: {template: {spec: {overhead: {cpu: '1e999999999'}}}}"), "overhead.cpu has a value"},
		{"c", slurm("") + ", mainContainer: node", `no container is named "node"`},
		{"c", slurm("") + ", runPolicy: {maxUnavailable: 0}", "at least 1"},
		{"c", slurm("") + ", stateVolume: {}", "either claimName or size"},
		{"c", slurm("") + ", stateVolume: {size: lots}", "a quantity"},
		{"c", slurm("") + ", settings: {a: " + strings.Repeat("x", maxSettingsBytes) + "}", "the limit is 65536"},
	} {
		NewWithT(t).Expect(read(t, c.name, c.spec)).Error().To(MatchError(ContainSubstring(c.cause)))
	}
}

func TestSize(t *testing.T) {
	for _, c := range []struct {
		resources, more string
		size            [3]int64
	}{
		{"", "", [3]int64{8, 32000, 0}},
		{"requests: {cpu: 500m, memory: 2Gi}", "", [3]int64{1, 2000, 0}},
		{"limits: {cpu: 2, memory: 4Gi, nvidia.com/gpu: 1, a.test/gpu-memory: 16}", "", [3]int64{2, 4000, 1}},
		{"requests: {cpu: 1}, limits: {cpu: 4, memory: 512Mi}", "overhead: {cpu: 1}", [3]int64{2, 500, 0}},
		{"requests: {cpu: 1}", "initContainers: [{resources: {requests: {cpu: 3}}}]", [3]int64{3, 32000, 0}},
	} {
		g := NewWithT(t)
		cluster, err := read(t, "c", slurm(
			"Cpu: {template: {spec: {containers: [{name: kubenode, image: node, resources: {"+c.resources+"}}], "+c.more+"}}}"))
		g.Expect(err).NotTo(HaveOccurred())
		size := cluster.Types[1].Size()
		g.Expect([3]int64{size.CPUs, size.MemoryMiB, size.GPUs}).To(Equal(c.size), c.resources)
	}
}
