package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

var _ = Describe("The restart policy", Ordered, ContinueOnFailure, func() {
	var hpc kubeCluster

	BeforeAll(func() {
		hpc = createSlurm(
			inType("Always", `restartPolicy: Always, `+aTemplate),
			inType("OnFailure", `restartPolicy: OnFailure, `+aTemplate), inType("OnFailure", podSpec(`restartPolicy: Never`)),
			inType("ExitCode", `restartPolicy: ExitCode, replicas: 3, `+aTemplate),
			inType("Never", `restartPolicy: Never, replicas: 2, `+aTemplate)).settles()
	})

	It("sets the pod's own, and warns if the template has one", func() {
		for name, policy := range map[string]string{
			worker0: "Always", "hpc-always-0": "Always", "hpc-onfailure-0": "OnFailure", "hpc-exitcode-0": "Never", "hpc-never-0": "Never",
		} {
			Pods.Named(name).Has(`spec: {restartPolicy: ` + policy + `}`)
		}
		hpc.warns("SettedPodTemplateRestartPolicy")
	})

	It("replaces a failed worker, and under ExitCode one that was killed or evicted", func() {
		for name, code := range map[string]int32{"hpc-always-0": 1, "hpc-onfailure-0": 1, "hpc-exitcode-0": 128} {
			isReplacedWhen(Pods.Named(name), func() { exit(name, code) })
		}
		for _, name := range []string{"hpc-exitcode-1", worker0} {
			isReplacedWhen(Pods.Named(name), func() { evict(name) })
		}

		hpc.warns("KubeClusterRestarting")
		hpc.settles().isNot("Restarting")
	})

	It("keeps any other that has ended, counts those that failed, and runs on", func() {
		before := uids(Pods)

		exit("hpc-exitcode-2", 127)
		exit("hpc-never-0", 137)
		exit("hpc-never-1", 0)

		hpc.ComesToHave(`status: {replicaStatuses: {ExitCode: {active: 2, failed: 1}, Never: {active: null, failed: 1}}}`)
		keepsPods(before)
		hpc.notes("ExitedWithCode", "127")
		hpc.becomes("Running").denies("Reconciled")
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
			status.ContainerStatuses = []corev1.ContainerStatus{{Name: "kubenode", State: corev1.ContainerState{
				Waiting: &corev1.ContainerStateWaiting{Reason: "ImagePullBackOff", Message: "no such image"},
			}}}
		})
		hpc.warns("ImagePullBackOff", "no such image")
		hpc.says("BatchSystemReachable")
		hpc.isNot("Running")

		startFirst()
		hpc.becomes("Running").denies("Reconciled", worker1, "no such image")
	})

	It("once its head has turned unready", func() {
		hpc := createSlurm().settles()
		heal := pause(head, testbed.Starting)

		setStatus(head, func(status *corev1.PodStatus) {
			status.ContainerStatuses[0].Ready = false
			status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionFalse}}
		})
		hpc.denies("Running", head)

		heal()
		hpc.settles()
	})
})
