//go:build e2e

package e2e_test

import (
	"context"
	"fmt"
	"os"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gstruct"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	clusterv1 "github.com/quintet-io/quintet/api/cluster/v1alpha1"
)

// sharedFolder is in every pod of a batchCluster, as a file server's would be.
const sharedFolder = "/shared"

// batchSystem says how a user works with one. Its commands are for sh, as root on the head.
type batchSystem struct {
	// submit queues a script with one CPU on each of those nodes, and prints the job's ID.
	submit func(script string, nodes []string) string
	// onEachNode, in a job, runs the command that follows it on each of the job's nodes.
	onEachNode string
	// runningJobs prints the IDs of the jobs that are running.
	runningJobs string
	// knownNodes prints the name of every node, and openNodes of those that are up and not drained.
	knownNodes, openNodes string
}

// batchCluster is one of examples/cluster, which a spec may edit before it creates it. It has one type of worker.
type batchCluster struct {
	*clusterv1.KubeCluster

	system               batchSystem
	headType, workerType string
}

func exampleCluster(namespace, name string, system batchSystem) batchCluster {
	GinkgoHelper()
	c := batchCluster{KubeCluster: readExample("cluster/" + name)[0].(*clusterv1.KubeCluster), system: system}
	c.Namespace = namespace
	for key := range c.Spec.ClusterReplicaSpec {
		if key == "Controller" || key == "Server" {
			c.headType = key
		} else {
			c.workerType = key
		}
	}
	return c
}

// editPods changes the template of each type.
func (c batchCluster) editPods(edit func(*corev1.PodSpec)) {
	for key, replicas := range c.Spec.ClusterReplicaSpec {
		edit(&replicas.Template.Spec)
		c.Spec.ClusterReplicaSpec[key] = replicas
	}
}

func (c batchCluster) create(ctx context.Context) {
	GinkgoHelper()
	Expect(os.MkdirAll(c.sharedPath(""), 0o755)).To(Succeed())
	Expect(os.Chmod(c.sharedPath(""), 0o777)).To(Succeed())
	c.editPods(func(pod *corev1.PodSpec) {
		folder := corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: c.sharedPath("")}}
		pod.Volumes = append(pod.Volumes, corev1.Volume{Name: "shared", VolumeSource: folder})
		main := &pod.Containers[0]
		main.VolumeMounts = append(main.VolumeMounts, corev1.VolumeMount{Name: "shared", MountPath: sharedFolder})
	})
	if c.Spec.StateVolume != nil {
		reserveVolume(ctx, c.Namespace, c.Name+"-state")
	}
	Expect(cluster.Create(ctx, c.KubeCluster)).To(Succeed())
}

// sharedPath is where a file in sharedFolder is on the node.
func (c batchCluster) sharedPath(file string) string {
	return labPath("shared", c.Namespace, c.Name, file)
}

// patch merges JSON into the spec.
func (c batchCluster) patch(ctx context.Context, format string, args ...any) {
	GinkgoHelper()
	patch := fmt.Appendf(nil, `{"spec": `+format+`}`, args...)
	Expect(cluster.Patch(ctx, c.KubeCluster, client.RawPatch(types.MergePatchType, patch))).To(Succeed())
}

func (c batchCluster) scale(ctx context.Context, workers int) {
	GinkgoHelper()
	c.patch(ctx, `{"clusterReplicaSpec": {%q: {"replicas": %d}}}`, c.workerType, workers)
}

// status is empty until it describes the present spec.
func (c batchCluster) status(ctx context.Context) (clusterv1.KubeClusterStatus, error) {
	var live clusterv1.KubeCluster
	err := cluster.Get(ctx, client.ObjectKeyFromObject(c), &live)
	if live.Status.ObservedGeneration != live.Generation {
		return clusterv1.KubeClusterStatus{}, err
	}
	return live.Status, err
}

// awaitTrue returns once those conditions are all true.
func (c batchCluster) awaitTrue(ctx context.Context, conditions ...string) {
	GinkgoHelper()
	var all []OmegaMatcher
	for _, condition := range conditions {
		all = append(all, haveClusterCondition(condition, corev1.ConditionTrue, gstruct.Ignore()))
	}
	Eventually(c.status).WithContext(ctx).Should(And(all...))
}

func (c batchCluster) awaitSettled(ctx context.Context) {
	GinkgoHelper()
	c.awaitTrue(ctx, clusterv1.ConditionRunning, clusterv1.ConditionReachable, clusterv1.ConditionReconciled)
}

func haveClusterCondition(conditionType string, status corev1.ConditionStatus, message OmegaMatcher) OmegaMatcher {
	return HaveField("Conditions", ContainElement(
		And(HaveField("Type", conditionType), HaveField("Status", status), HaveField("Message", message))))
}
