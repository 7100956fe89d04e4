//go:build e2e

package e2e_test

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	clusterv1 "github.com/quintet-io/quintet/api/cluster/v1alpha1"
)

// execInterval paces the waits that run a command in a pod.
const execInterval = 300 * time.Millisecond

func (c batchCluster) head() string {
	return strings.ToLower(c.Name + "-" + c.headType + "-0")
}

func (c batchCluster) worker(index int) string {
	return strings.ToLower(fmt.Sprintf("%s-%s-%d", c.Name, c.workerType, index))
}

// workers names the first so many.
func (c batchCluster) workers(count int) []string {
	var names []string
	for index := range count {
		names = append(names, c.worker(index))
	}
	return names
}

func (c batchCluster) pod(ctx context.Context, name string) (*corev1.Pod, error) {
	var pod corev1.Pod
	return &pod, cluster.Get(ctx, client.ObjectKey{Namespace: c.Namespace, Name: name}, &pod)
}

// podUIDs is keyed by name, and leaves out the pods that are being deleted.
func (c batchCluster) podUIDs(ctx context.Context) map[string]types.UID {
	GinkgoHelper()
	var pods corev1.PodList
	Expect(cluster.List(ctx, &pods, client.InNamespace(c.Namespace), client.MatchingLabels{clusterv1.LabelCluster: c.Name})).
		To(Succeed())
	uids := map[string]types.UID{}
	for _, pod := range pods.Items {
		if pod.DeletionTimestamp == nil {
			uids[pod.Name] = pod.UID
		}
	}
	return uids
}

// replacePod deletes a pod, and returns it and its successor once that is ready.
func (c batchCluster) replacePod(ctx context.Context, name string) (old, successor *corev1.Pod) {
	GinkgoHelper()
	old, err := c.pod(ctx, name)
	Expect(err).NotTo(HaveOccurred())
	Expect(cluster.Delete(ctx, old)).To(Succeed())
	return old, c.awaitSuccessor(ctx, name, old.UID)
}

func (c batchCluster) awaitSuccessor(ctx context.Context, name string, old types.UID) (successor *corev1.Pod) {
	GinkgoHelper()
	Eventually(func() (_ *corev1.Pod, err error) {
		successor, err = c.pod(ctx, name)
		return successor, err
	}).WithContext(ctx).Should(And(
		HaveField("UID", Not(Equal(old))),
		HaveField("Status.ContainerStatuses", ConsistOf(HaveField("Ready", true)))))
	return successor
}

// shell returns what a script prints in a pod. An error quotes its complaints.
func (c batchCluster) shell(ctx context.Context, pod, script string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	var complaints strings.Builder
	command := exec.CommandContext(ctx, "kubectl", "exec", "--namespace", c.Namespace, pod, "-c", "kubenode", "--",
		"sh", "-c", script)
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s in %s: %w\n%s%s", script, pod, err, output, &complaints)
	}
	return strings.TrimSpace(string(output)), nil
}

// onHead returns what a script prints there, and fails the spec if the script fails.
func (c batchCluster) onHead(ctx context.Context, script string) string {
	GinkgoHelper()
	output, err := c.shell(ctx, c.head(), script)
	Expect(err).NotTo(HaveOccurred())
	return output
}

// eventuallyOnHead polls the words that a script prints there. It drops the head's name, since only PBS has it as a node.
func (c batchCluster) eventuallyOnHead(ctx context.Context, script string) AsyncAssertion {
	return Eventually(func() ([]string, error) {
		output, err := c.shell(ctx, c.head(), script)
		return slices.DeleteFunc(strings.Fields(output), func(word string) bool { return word == c.head() }), err
	}).WithContext(ctx).WithPolling(execInterval)
}

func (c batchCluster) showIfFailed(ctx context.Context) {
	GinkgoHelper()
	if c.KubeCluster != nil && CurrentSpecReport().Failed() {
		GinkgoWriter.Println(run(ctx, "kubectl", "get", "kubeclusters", "--namespace", c.Namespace,
			"--output=jsonpath={.items[*].status}"))
		GinkgoWriter.Println(run(ctx, "kubectl", "logs", "--namespace", c.Namespace, "--tail=25", "--ignore-errors", "--prefix",
			"--container=kubenode", "--selector="+clusterv1.LabelCluster))
	}
}
