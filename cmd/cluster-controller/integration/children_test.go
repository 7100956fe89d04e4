package integration_test

import (
	"encoding/base64"
	"os/exec"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("A Slurm cluster", Ordered, ContinueOnFailure, func() {
	var hpc kubeCluster

	BeforeAll(func() {
		hpc = createSlurm(`metadata: {labels: {team: physics}}`).settles()
	})

	It("has a pod and a headless Service for each replica, with the labels that users select by", func() {
		hasReplicas(head, worker0, worker1)
		for name, labels := range map[string]string{head: labelsOf("slurm", "controller", 0), worker1: labelsOf("slurm", "cpu", 1)} {
			Pods.Named(name).Has(`metadata: {labels: {team: null, ` + labels + `}}`)
			services.Named(name).Has(`metadata: {labels: {team: null, ` + labels + `}}`)
			services.Named(name).Has(`spec: {clusterIP: None, publishNotReadyAddresses: true}`)
			Expect(services.Named(name).JSON("spec", "selector")).To(MatchYAML(Expand("{" + labels + "}")))
			Expect(servicePorts(name)).To(Equal(ports(mainOf(name))))
		}
		Expect(pod(head).Labels).To(HaveKeyWithValue(roleLabel, "controller"))
		Expect(pod(worker1).Labels).NotTo(HaveKey(roleLabel))
	})

	It("owns each child", func() {
		for _, child := range []Object{Pods.Named(head), services.Named(worker0), ConfigMaps.Named("hpc"), secretOf(head)} {
			child.Has(hpc.AsOwner())
			child.Has(`metadata: {ownerReferences: [{blockOwnerDeletion: true}]}`)
		}
	})

	It("keeps its key in a Secret that only root can read", func() {
		key := mungeKey()
		Expect(len(key)).To(BeNumerically(">=", 32), "munge takes no shorter key")
		for _, public := range []Object{ConfigMaps.Named("hpc"), Pods.Named(head), hpc.Object} {
			Expect(public.JSON()).NotTo(Or(ContainSubstring(key), ContainSubstring(base64.StdEncoding.EncodeToString([]byte(key)))))
		}
		Expect(secretOf(worker0)).To(Equal(secretOf(head)))
		Expect(pod(worker0).Spec.Volumes).To(ContainElement(HaveField("Secret", And(
			Not(BeNil()), HaveField("DefaultMode", HaveValue(BeElementOf(int32(0o400), int32(0o600))))))))
	})

	It("reports its state, and has nothing added to its spec", func() {
		hpc.Has(`metadata: {generation: 1, finalizers: null}`)
		hpc.Has(`spec: {mainContainer: null, clusterReplicaSpec: {Controller: {replicas: null, restartPolicy: null}}}`)
		hpc.Has(`status: {observedGeneration: 1, completionTime: null}`)
		Expect(hpc.JSON("status", "replicaStatuses")).To(MatchYAML(`{Controller: {active: 1}, Cpu: {active: 2}}`))
		Expect(hpc.status().StartTime).NotTo(BeNil())
		Expect(hpc.Conditions()).To(And(
			HoldCondition("Created", metav1.ConditionTrue, "KubeClusterCreated"),
			HoldCondition("Running", metav1.ConditionTrue, "KubeClusterRunning")))

		listing := exec.CommandContext(ctx, cluster.Kubectl, "get", "kc", "--namespace", namespace,
			"--kubeconfig", cluster.Kubeconfig, "--cache-dir", GinkgoT().TempDir())
		Expect(listing.Output()).To(MatchRegexp(`NAME +AGE +STATE\nhpc +\w+ +Running\n`))
	})

	It("gets back a child that is deleted, with the same ports and key", func() {
		config, numbers, key := storedConfig(), ports(mainOf(worker0)), mungeKey()

		for _, child := range []Object{ConfigMaps.Named("hpc"), services.Named(worker0), Pods.Named(worker0)} {
			isReplacedWhen(child, child.Remove)
		}

		hpc.settles()
		Expect(storedConfig()).To(Equal(config))
		Expect(ports(mainOf(worker0))).To(Equal(numbers))
		Expect(servicePorts(worker0)).To(Equal(numbers))
		Expect(mungeKey()).To(Equal(key))
	})

	It("is left alone while it is being deleted, and takes its children with it", func() {
		hpc.Edit(`metadata: {finalizers: [example.com/hold]}`)
		hpc.Remove()
		AwaitIdleness(shared)
		services.Named(worker0).Remove()
		Consistently(services.Named(worker0).Exists).Should(BeFalse())

		hpc.Edit(`metadata: {finalizers: null}`)

		for _, kind := range []Kind{Pods, services, ConfigMaps, Secrets} {
			Eventually(namesOf(kind)).Should(BeEmpty())
		}
	})
})

var _ = Describe("A PBS cluster", func() {
	It("has a server that is also a node, PBS's ports and variables, and no key", func() {
		hpc := createPBS(workers(mainContainer(`ports: [{name: comm-port, containerPort: 17002}]`))).settles()

		hasReplicas(pbsHead, worker0, worker1)
		Pods.Named(pbsHead).Has(`metadata: {labels: {` + roleLabel + `: controller, ` + labelsOf("pbspro", "server", 0) + `}}`)
		Expect(ports(mainOf(pbsHead))).To(Equal(map[string]int32{"serve-port": 15001, "comm-port": 17001, "sched-port": 15004}))
		Expect(servicePorts(worker0)).To(Equal(map[string]int32{"serve-port": 15001, "comm-port": 17002, "sched-port": 15004}))
		Expect(variables(mainOf(worker0))).To(include(map[string]string{
			"PBS_SERVER_ADDRESS": pbsHead, "LOCAL_NAME": "metadata.name", "LOCAL_IP": "status.podIP",
		}))
		Expect(Secrets.All()).To(BeEmpty())
		Eventually(hpc.scheduler.states).Should(Equal(map[string]string{pbsHead: "idle", worker0: "idle", worker1: "idle"}))
		hpc.Has(`status: {replicaStatuses: {Server: {active: 1}, Cpu: {active: 2}}}`)
	})

	It("runs with its server alone", func() {
		createPBS(inSpec(`clusterReplicaSpec: {Cpu: null}`)).settles()

		hasReplicas(pbsHead)
	})
})

var _ = Describe("Replica types", func() {
	It("have any letter case, which status keeps, and one replica by default", func() {
		hpc := create("hpc", head, inSpec(`clusterType: slurm`), inType("controller", aTemplate), inType("BigMem", aTemplate)).settles()

		hasReplicas(head, "hpc-bigmem-0")
		Expect(hpc.JSON("status", "replicaStatuses")).To(MatchYAML(`{controller: {active: 1}, BigMem: {active: 1}}`))
		Expect(variables(mainOf("hpc-bigmem-0"))).To(HaveKeyWithValue("SLURM_ROLE", "BigMem"))
		Expect(pod(head).Labels).To(HaveKeyWithValue(roleLabel, "controller"))
	})
})
