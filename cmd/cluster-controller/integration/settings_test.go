package integration_test

import (
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("A cluster's settings", func() {
	It("take effect with no new pod, and a bad one is reported while the last good ones serve", func() {
		hpc := createSlurm().settles()
		before := uids(Pods)
		good := HaveField("Settings", batch.Settings{
			Cluster:    map[string]string{"MaxJobCount": "500"},
			Partitions: map[string]map[string]string{"cpu": {"MaxTime": "60"}},
		})

		hpc.Edit(inSpec(`settings: {MaxJobCount: "500"}, clusterReplicaSpec: {Cpu: {partition: {settings: {MaxTime: "60"}}}}`))
		hpc.settles()
		Expect(hpc.scheduler.inForce()).To(good)
		Eventually(storedConfig).Should(good)

		hpc.Edit(inSpec(`settings: {` + unknownSetting + `: "1"}`))
		hpc.denies("Reconciled", "unrecognized key: "+unknownSetting)
		hpc.becomes("Running")
		Expect(storedConfig()).To(good)

		By("keeping the good ones for a head that starts while the controller has no word from it")
		answerAgain := hpc.scheduler.stopAnswering()
		Restart()
		hpc.denies("BatchSystemReachable")
		Expect(storedConfig()).To(good)
		answerAgain()

		hpc.Edit(inSpec(`settings: {` + unknownSetting + `: null}`))
		hpc.settles()
		Expect(uids(Pods)).To(Equal(before))
	})
})

var _ = Describe("The predecessor's flags", func() {
	It("set the init image, the wait for the head, and a further init container for workers", func() {
		file := filepath.Join(GinkgoT().TempDir(), "initContainer.yaml")
		Expect(os.WriteFile(file, []byte(Expand(`
			- {name: await, image: "{{.InitContainerImage}}", command: [await, "{{.MasterAddr}}", "{{.MaxTries}}"]}
			- {name: unused, image: unused}`)), 0o600)).To(Succeed())
		runWith("--controller-threads=2", "--zap-log-level=debug", "--SlurmSchema-init-container-max-tries=5",
			"--pbsproSchema-init-container-image=pbs:19", "--pbsproSchema-init-container-max-tries=7",
			"--pbsproSchema-init-container-template-file="+file)

		createPBS()
		create("other", "other-controller-0", aSlurm)

		const ours = `{name: init-agent}, {name: init-pbspro, image: "pbs:19", command: [/mnt/share/cluster-agent, install-pbs]}`
		Pods.Named(pbsHead).ComesToHave(`spec: {initContainers: [` + ours + `]}`)
		Pods.Named(worker0).ComesToHave(
			`spec: {initContainers: [` + ours + `, {image: "pbs:19", command: [await, hpc-server-0, "7"]}]}`)
		Expect(nodeOf("other-cpu-0").HeadTries).To(Equal(5))
	})

	It("enable only some types of cluster, in any letter case", func() {
		runWith("--enable-scheme=SLURM")

		create("disabled", "disabled-server-0", aPBS).becomes("Invalid", "pbspro", "enable-scheme")
		createSlurm().settles()

		hasReplicas(head, worker0, worker1)
	})

	It("stop the start if they name an unknown type", func() {
		Expect(cluster.Run(ctx, release.Command(binary, "--enable-scheme=lsf"))).Error().To(MatchError(ContainSubstring("lsf")))
	})
})
