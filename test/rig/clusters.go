package rig

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/internal/testbed/kubelet"
)

// clusters have one worker or two. An edit drains and replaces those that stay.
type clusters struct{ series }

func newClusters(r *Rig) Workload {
	return clusters{series{r, "clusters", clusterManifest, Conditions("Ready", "Reconciled")}}
}

func workersAt(revision int) int { return 1 + revision%2 }

func clusterManifest(name string, revision int) string {
	return fmt.Sprintf(`
apiVersion: kubecluster.org/v1alpha1
kind: KubeCluster
metadata: {name: %s}
spec:
  clusterType: slurm
  stateVolume: {size: 1Gi}
  clusterReplicaSpec:
    Controller:
      template:
        spec:
          containers: [{name: kubenode, image: "busybox:1.37"}]
    Cpu:
      replicas: %d
      template:
        spec:
          containers: [{name: kubenode, image: "busybox:1.37", env: [{name: %s, value: "%d"}]}]
`, name, workersAt(revision), revisionVariable, revision)
}

func (c clusters) Create(ctx context.Context, n int) error {
	c.rig.kubelet.Handle(client.ObjectKey{Namespace: c.namespace, Name: Name(n) + "-controller-0"}, playIdleBatchSystem)
	return c.series.Create(ctx, n)
}

// playIdleBatchSystem answers for a head's agent. No job runs, so a node is drained as soon as that is asked.
func playIdleBatchSystem(_ context.Context, exec kubelet.Exec) error {
	var request struct {
		Config               struct{ Head string }
		Nodes, Drain, Absent []string
	}
	if err := json.NewDecoder(exec.Stdin).Decode(&request); err != nil {
		return err
	}
	nodes := map[string]map[string]bool{}
	for _, name := range request.Nodes {
		if name != request.Config.Head {
			drained := slices.Contains(request.Drain, name)
			nodes[name] = map[string]bool{"up": !slices.Contains(request.Absent, name), "drained": drained, "ours": drained}
		}
	}
	return json.NewEncoder(exec.Stdout).Encode(map[string]map[string]map[string]bool{"nodes": nodes})
}

func (clusters) Expected(n, revision int) map[string]string {
	name := Name(n)
	expected := map[string]string{
		"ConfigMap " + name:                        "",
		"Secret " + name + "-munge":                "",
		"PersistentVolumeClaim " + name + "-state": "",
		"Pod " + name + "-controller-0":            "",
		"Service " + name + "-controller-0":        "",
	}
	for i := range workersAt(revision) {
		worker := fmt.Sprintf("%s-cpu-%d", name, i)
		expected["Pod "+worker], expected["Service "+worker] = strconv.Itoa(revision), ""
	}
	return expected
}

func (c clusters) Inventory(ctx context.Context) (Inventory, error) {
	return c.children(ctx, &corev1.PodList{}, &corev1.ConfigMapList{})
}
