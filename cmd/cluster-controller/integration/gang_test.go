package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

var (
	volcanoGroups      = KindOf("scheduling.volcano.sh/v1beta1", "PodGroup")
	coschedulingGroups = KindOf("scheduling.x-k8s.io/v1alpha1", "PodGroup")
	priorityClasses    = KindOf("scheduling.k8s.io/v1", "PriorityClass")
)

// installCRD installs one from testdata, until the spec ends.
func installCRD(name string) {
	GinkgoHelper()
	crd := CRDs.Named(Must(cluster.Apply(ctx, "", "cmd/cluster-controller/integration/testdata/"+name+".yaml"))[0].GetName())
	DeferCleanup(func() {
		crd.Remove()
		crd.Goes()
	})
}

// runWithGangScheduler replaces the shared controller by that of a chart which names a gang scheduler.
func runWithGangScheduler(name string) *testbed.Controller {
	GinkgoHelper()
	WithoutSharedController()
	itsHome := Must(cluster.Namespace(ctx))
	chart := testbed.Chart{Name: "cluster-controller", Namespace: itsHome, Set: []string{"gangScheduler=" + name}}
	return Run(Must(cluster.Install(ctx, chart)).Command(binary))
}

// isSilentOnRestart expects no write from a controller that starts again.
func isSilentOnRestart(controller *testbed.Controller) {
	GinkgoHelper()
	AwaitIdleness(controller)
	Expect(controller.Stop()).To(Succeed())
	audit := cluster.Audit(controller.Command.As.User)
	Expect(controller.Restart(ctx)).To(Succeed())
	AwaitIdleness(controller)
	Consistently(audit.Writes).Should(BeEmpty())
}

func schedulingPolicy(fields string) string { return runPolicy("schedulingPolicy: {" + fields + "}") }

var _ = Describe("Gang scheduling", func() {
	sized := []string{
		inType("Controller", mainContainer(`resources: {limits: {cpu: 1, memory: 1Gi}}`)),
		workers(mainContainer(`resources: {requests: {cpu: 2}, limits: {cpu: 4}}`)),
	}

	It("with Volcano waits for its CRD, and then for the group to be admitted", func() {
		controller := runWithGangScheduler("Volcano")
		hpc := createSlurm(append(sized, `metadata: {annotations: {example.com/note: copied}}`,
			schedulingPolicy(`queue: physics, priorityClass: urgent, scheduleTimeoutSeconds: 9`))...)
		hpc.denies("Reconciled", "PodGroup", "scheduling.volcano.sh")

		installCRD("volcano")
		group := volcanoGroups.Named("hpc")
		group.BelongsTo(hpc.Object)
		group.Has(`metadata: {annotations: {example.com/note: copied}}`)
		group.Has(`spec: {minMember: 3, minResources: {cpu: "5", memory: 1Gi}, queue: physics, priorityClassName: urgent}`)
		group.EditStatus(`phase: Pending`)
		Eventually(hpc.status).Should(HaveField("LastReconcileTime", Not(BeNil())))
		isSilentOnRestart(controller)
		for _, kind := range []Kind{Pods, services, ConfigMaps} {
			Expect(kind.All()).To(BeEmpty())
		}

		group.EditStatus(`phase: Inqueue`)
		hpc.settles()
		Pods.Named(worker0).Has(`metadata: {annotations: {scheduling.k8s.io/group-name: hpc, volcano.sh/task-spec: Cpu}}`)
		Pods.Named(worker0).Has(`spec: {schedulerName: volcano}`)

		By("following the spec")
		hpc.Edit(schedulingPolicy(`minAvailable: 2, minResources: {cpu: 7}, queue: null`))
		group.ComesToHave(`spec: {minMember: 2, minResources: {cpu: "7", memory: null}, queue: default}`)

		By("starting with both kinds installed")
		hpc.settles()
		installCRD("coscheduling")
		isSilentOnRestart(controller)
		Expect(coschedulingGroups.All()).To(BeEmpty())

		hpc.suspend()
		group.Goes()
		hpc.notes("ClusterTerminated")
		hpc.notes("SuccessfulDeletePodGroup")
	})

	It("with the coscheduling plugin makes pods at once, and counts types by falling priority", func() {
		installCRD("coscheduling")
		DeferCleanup(priorityClasses.Named("$NS").Create(`value: 1000`).Remove)
		controller := runWithGangScheduler("gangs")
		hpc := createSlurm(append(sized, schedulingPolicy(`minAvailable: 1, scheduleTimeoutSeconds: 9, queue: physics`),
			inType("Gpu", mainContainer(`resources: {requests: {cpu: 16}}`)),
			inType("Gpu", podSpec(`priorityClassName: $NS, schedulerName: own`)))...).settles()

		group := coschedulingGroups.Named("hpc")
		group.Has(hpc.AsOwner())
		group.Has(`spec: {minMember: 1, minResources: {cpu: "16", memory: null}, scheduleTimeoutSeconds: 9}`)
		Pods.Named(head).Has(`{metadata: {labels: {scheduling.x-k8s.io/pod-group: hpc}}, spec: {schedulerName: gangs}}`)
		Pods.Named("hpc-gpu-0").Has(`spec: {schedulerName: own}`)
		hpc.warns("SettedPodTemplateSchedulerName")
		isSilentOnRestart(controller)

		isReplacedWhen(group, group.Remove)

		hpc.Edit(runPolicy(`activeDeadlineSeconds: 1, CleanKubeNodePolicy: None`))
		hpc.fails()
		group.Goes()
	})

	It("is off by default, whatever is installed and whatever a cluster asks for", func() {
		installCRD("volcano")
		installCRD("coscheduling")
		Expect(shared.Restart(ctx)).To(Succeed())

		createSlurm(schedulingPolicy(`minAvailable: 2, queue: physics`)).settles()

		Pods.Named(worker0).Has(`spec: {schedulerName: default-scheduler}`)
		Expect(append(volcanoGroups.All(), coschedulingGroups.All()...)).To(BeEmpty())
	})
})
