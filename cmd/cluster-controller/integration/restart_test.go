package integration_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

// ending is a type's restart policy, the one that its pods should get, and the way in which one of them ends.
type ending struct {
	policy, podPolicy string
	end               func(podName string)
}

type endedWorker struct {
	Object

	uid     string
	cluster kubeCluster
}

// endWorkers runs a cluster for each ending, all at once, and ends the first worker of each.
func endWorkers(endings ...ending) []endedWorker {
	GinkgoHelper()
	ended := make([]endedWorker, len(endings))
	for i, e := range endings {
		name := fmt.Sprint("case", i)
		ended[i].Object = Pods.Named(name + "-cpu-0")
		ended[i].cluster = create(name, name+"-controller-0", aSlurm, workers(`restartPolicy: `+e.policy))
	}
	for i, e := range endings {
		ended[i].cluster.settles()
		ended[i].Has(`spec: {restartPolicy: ` + e.podPolicy + `}`)
		ended[i].uid = ended[i].UID()
		e.end(ended[i].Name)
	}
	return ended
}

var _ = Describe("A worker's restart policy", func() {
	exitsWith := func(code int32) func(string) { return func(name string) { exit(name, code) } }

	It("replaces one that has failed, but under ExitCode only if it was killed or evicted", func() {
		ended := endWorkers(
			ending{"Always", "Always", exitsWith(1)},
			ending{"OnFailure", "OnFailure", exitsWith(1)},
			ending{"ExitCode", "Never", exitsWith(128)},
			ending{"ExitCode", "Never", evict},
			ending{"null", "Always", evict})

		for _, worker := range ended {
			Eventually(worker.UID).ShouldNot(BeElementOf("", worker.uid), "%s should be replaced", worker)
			worker.cluster.warns("KubeClusterRestarting", worker.Name)
			worker.cluster.settles().isNot("Restarting")
		}
	})

	It("keeps any other that has ended, and counts it if it has failed, while the cluster runs on", func() {
		ended := endWorkers(
			ending{"ExitCode", "Never", exitsWith(127)},
			ending{"Never", "Never", exitsWith(137)},
			ending{"OnFailure", "OnFailure", exitsWith(0)})

		for i, counts := range []string{`active: 1, failed: 1`, `active: 1, failed: 1`, `active: 1, failed: null`} {
			ended[i].cluster.ComesToHave(`status: {replicaStatuses: {Cpu: {` + counts + `}}}`)
			ended[i].cluster.denies("Reconciled", ended[i].Name)
		}
		ended[0].cluster.notes("ExitedWithCode", "127")
		keepsPods(uids(Pods))
		for _, worker := range ended {
			Expect(worker.UID()).To(Equal(worker.uid))
			worker.cluster.becomes("Running")
		}
	})

	It("overrides the template's, with a warning", func() {
		hpc := createSlurm(workers(`restartPolicy: OnFailure, ` + podSpec(`restartPolicy: Never`)))

		hpc.warns("SettedPodTemplateRestartPolicy")
		Pods.Named(worker0).ComesToHave(`spec: {restartPolicy: OnFailure}`)
	})
})

var _ = Describe("The head", func() {
	It("is replaced when it is deleted, and the cluster does not fail meanwhile", func() {
		hpc := createSlurm(inType("Controller", `restartPolicy: Never`), runPolicy(`backoffLimit: 0`)).settles()
		finishDeleting := pause(head, testbed.Deleting)

		isReplacedWhen(Pods.Named(head), func() {
			Pods.Named(head).Remove()
			hpc.ComesToHave(`status: {replicaStatuses: {Controller: {active: null, failed: 1}}}`)
			hpc.isNot("Running")
			finishDeleting()
		})

		hpc.settles().isNot("Failed")
	})

	It("is replaced when it fails under OnFailure, while the cluster is Restarting", func() {
		hpc := createSlurm(inType("Controller", `restartPolicy: OnFailure`)).settles()
		start := pause(head, testbed.Starting)

		isReplacedWhen(Pods.Named(head), func() { exit(head, 1) })
		hpc.becomes("Restarting").Reaches("Restarting", metav1.ConditionTrue, "KubeClusterRestarting")
		Expect(hpc.Conditions()).NotTo(ContainElement(HaveField("Type", "Running")))

		start()
		hpc.settles().isNot("Failed")
		Expect(hpc.Conditions()).NotTo(ContainElement(HaveField("Type", "Restarting")))
	})
})

var _ = Describe("A cluster is not Running", func() {
	saysWhy := func(c kubeCluster, words ...string) {
		GinkgoHelper()
		Eventually(c.current).Should(ContainElement(HaveField("Message", Mention(words...))))
		c.isNot("Running")
	}

	It("while its head cannot be scheduled, and says why", func() {
		schedule := pause(head, testbed.Scheduling)
		hpc := createSlurm()

		setStatus(head, func(status *corev1.PodStatus) {
			status.Conditions = []corev1.PodCondition{{
				Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Reason: "Unschedulable", Message: "1 Insufficient cpu",
			}}
		})
		saysWhy(hpc, head, "Insufficient cpu")
		hpc.becomes("Created").warns("Unschedulable", "Insufficient cpu")

		schedule()
		hpc.settles()
	})

	It("until one worker is ready, and says what holds up the others", func() {
		startFirst := pause(worker0, testbed.Starting)
		pause(worker1, testbed.Starting)
		hpc := createSlurm()
		Pods.Named(worker1).ComesToHave(`spec: {nodeName: simulated}`)

		setStatus(worker1, func(status *corev1.PodStatus) {
			status.ContainerStatuses = []corev1.ContainerStatus{{Name: "kubenode", Image: "node:1", State: corev1.ContainerState{
				Waiting: &corev1.ContainerStateWaiting{Reason: "ImagePullBackOff", Message: "no such image"},
			}}}
		})
		hpc.warns("ImagePullBackOff", worker1, "node:1")
		hpc.says("BatchSystemReachable")
		hpc.isNot("Running")

		startFirst()
		hpc.becomes("Running").denies("Reconciled", worker1, "node:1")
	})

	It("while no node takes jobs, though every pod is ready", func() {
		hpc := createSlurm(workers(`replicas: 1`)).settles()
		hpc.scheduler.drainByHand(worker0)

		Restart()
		hpc.becomes("Unavailable", "no node").isNot("Running")

		hpc.Edit(workers(`replicas: 2`))
		hpc.settles()
	})

	It("once its head has turned unready", func() {
		hpc := createSlurm().settles()
		heal := pause(head, testbed.Starting)

		setStatus(head, func(status *corev1.PodStatus) {
			status.ContainerStatuses[0].Ready = false
			status.ContainerStatuses[0].State = corev1.ContainerState{
				Terminated: &corev1.ContainerStateTerminated{ExitCode: 137, Reason: "OOMKilled"},
			}
			status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionFalse}}
		})
		hpc.becomes("Unavailable", head, "OOMKilled").denies("Running", head)
		hpc.warns("OOMKilled", head)

		heal()
		hpc.settles()
	})
})
