package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("Two shards", func() {
	// whole counts the children of a Slurm cluster: a ConfigMap, a Secret, and a pod and a Service for each node.
	whole := func(nodes int) int { return 2 + 2*nodes }
	deletions := func(shard Shard) float64 { return shard.Sum("kubeclusters_deleted_total") }

	It("split the clusters, and move one that is draining or being deleted without restarting anything", func() {
		WithoutSharedController()
		a, rest := RunShard(shared.Command, "shard=a"), RunShard(shared.Command, "shard!=a")
		HaveLeaders(home, "33b15c27-3d8dfb268d", "33b15c27-77a1ece5cf")

		By("serving and caching only their own")
		create("lab", "lab-controller-0", aSlurm, workers(`replicas: 1`)).settles()
		Expect(a.Changes()).To(BeZero())
		hpc := createSlurm(`metadata: {labels: {shard: a}}`).settles()
		a.Holds(1, whole(3))
		rest.Holds(1, whole(2))

		By("moving a cluster whose worker is draining")
		endJob := hpc.scheduler.startJob(worker1)
		hpc.Edit(workers(`replicas: 1`))
		hpc.hasNodes(map[string]string{worker0: "idle", worker1: "draining"})
		hpc.denies("Reconciled", worker1)
		pods, secrets, key, draining := uids(Pods), uids(Secrets), mungeKey(), hpc.status().Draining
		hpc.MoveTo("b")
		a.Holds(0, 0)
		AwaitIdleness(a.Controller)
		changes := a.Changes()
		rest.Holds(2, whole(3)+whole(2))
		keepsPods(pods)
		Expect(hpc.status().Draining).To(Equal(draining))

		By("finishing the drain, and following an edit, in the new shard")
		endJob()
		Pods.Named(worker1).Goes()
		hpc.Edit(inType("Gpu", aTemplate))
		hpc.settles().hasNodes(map[string]string{worker0: "idle", "hpc-gpu-0": "idle"})
		delete(pods, worker1)
		Expect(uids(Pods)).To(include(pods))
		Expect(uids(Secrets)).To(Equal(secrets))
		Expect(mungeKey()).To(Equal(key))
		Expect(a.Changes()).To(Equal(changes))

		By("counting its deletion once, in the shard that it moves to meanwhile")
		hpc.Edit(`metadata: {finalizers: [example.com/hold]}`)
		hpc.Remove()
		hpc.MoveTo("a")
		rest.Holds(1, whole(2))
		Eventually(a.Sum).WithArguments("quintet_shard_objects").Should(BeEquivalentTo(1))
		AwaitIdleness(a.Controller)
		AwaitIdleness(rest.Controller)
		Expect(deletions(a)).To(BeZero())
		hpc.Edit(`metadata: {finalizers: null}`)
		Eventually(deletions).WithArguments(a).Should(BeEquivalentTo(1))
		Expect(deletions(rest)).To(BeZero())
	})
})
