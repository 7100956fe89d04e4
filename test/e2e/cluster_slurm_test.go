//go:build e2e

package e2e_test

import (
	"context"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	clusterv1 "github.com/quintet-io/quintet/api/cluster/v1alpha1"
)

var slurm = batchSystem{
	submit: func(script string, nodes []string) string {
		return fmt.Sprintf("sbatch --parsable --output=/dev/null -N%d --nodelist=%s %s", len(nodes), strings.Join(nodes, ","), script)
	},
	onEachNode:  "srun",
	runningJobs: "squeue --noheader --states=running --format=%i",
	knownNodes:  "sinfo --noheader --Node --partition=all --format=%N",
	openNodes:   `sinfo --noheader --Node --partition=all --format='%N %t' | sed -nE 's/ (idle|mix|alloc)$//p'`,
}

var _ = Describe("A Slurm cluster", Label("cluster", "slurm"), Ordered, func() {
	var (
		controller release
		c          batchCluster
	)

	BeforeAll(func(ctx SpecContext) {
		controller = newRelease(ctx, "cluster-controller")
		controller.install(ctx)
		c = exampleCluster(createNamespace(ctx, "slurm"), "slurm", slurm)
		// Without requests a worker has several CPUs, however few the machine has.
		c.editPods(func(pod *corev1.PodSpec) { pod.Containers[0].Resources.Requests = nil })
		c.create(ctx)
	})

	JustAfterEach(func(ctx SpecContext) {
		controller.showLogIfFailed(ctx)
		c.showIfFailed(ctx)
	})

	It("runs srun on both workers", func(ctx SpecContext) {
		c.awaitSettled(ctx)
		Expect(strings.Fields(c.onHead(ctx, "srun -N2 hostname"))).To(ConsistOf(c.workers(2)))
	})

	itSubmitsGrowsAndDrains(&controller, &c)

	It("lets two jobs that ask for no memory share a worker", func(ctx SpecContext) {
		first, second := c.startJob(ctx, c.worker(0)), c.startJob(ctx, c.worker(0))
		first.finish(ctx)
		second.finish(ctx)
	})

	It("keeps the munge key from an ordinary user, who can still run a job", func(ctx SpecContext) {
		const asNobody = "setpriv --reuid=nobody --regid=nogroup --clear-groups "
		for _, pod := range []string{c.head(), c.worker(0)} {
			copies, err := c.shell(ctx, pod, `find /etc /mnt /run /tmp /var -type f `+
				`-size "$(wc -c < /etc/quintet/secret/munge.key)c" -exec cmp -s /etc/quintet/secret/munge.key {} ';' -print`)
			Expect(err).NotTo(HaveOccurred())
			Expect(copies).NotTo(BeEmpty())
			for key := range strings.FieldsSeq(copies) {
				Expect(c.shell(ctx, pod, asNobody+"cksum "+key)).Error().To(MatchError(ContainSubstring("Permission denied")))
			}
		}
		Expect(c.onHead(ctx, asNobody+"srun id -un")).To(Equal("nobody"))
	})

	It("runs a job on a worker that has come back with another address", func(ctx SpecContext) {
		old, replacement := c.replacePod(ctx, c.worker(1))
		Expect(replacement.Status.PodIP).NotTo(Equal(old.Status.PodIP))
		c.expectJobAcross(ctx, c.workers(2)...)
	})

	It("restarts a worker whose munged has died", func(ctx SpecContext) {
		// The container may end before the command has answered.
		_, _ = c.shell(ctx, c.worker(1), `kill -KILL "$(grep -lx munged /proc/[0-9]*/comm | cut -d/ -f3)"`)
		Eventually(c.pod).WithContext(ctx).WithArguments(c.worker(1)).Should(HaveField("Status.ContainerStatuses",
			ConsistOf(And(HaveField("RestartCount", BeEquivalentTo(1)), HaveField("Ready", true)))))
		c.expectJobAcross(ctx, c.workers(2)...)
	})

	It("applies a setting and a partition under a running job, and reports a bad setting", func(ctx SpecContext) {
		const arraySize = "scontrol show config | grep ^MaxArraySize"
		before, job := c.podUIDs(ctx), c.startJob(ctx, c.worker(0))
		c.patch(ctx, `{"settings": {"MaxArraySize": "77"}, "clusterReplicaSpec": {%q: {"partition": {"settings": {"MaxTime": "30"}}}}}`,
			c.workerType)
		c.awaitSettled(ctx)
		Expect(c.onHead(ctx, arraySize)).To(HaveSuffix("= 77"))
		Expect(c.onHead(ctx, "sinfo --noheader --partition=cpu --format='%l %D'")).To(Equal("30:00 2"))

		c.patch(ctx, `{"settings": {"MaxArraySize": "88", "NoSuchSetting": "1"}}`)
		Eventually(c.status).WithContext(ctx).
			Should(haveClusterCondition(clusterv1.ConditionReconciled, corev1.ConditionFalse, ContainSubstring("NoSuchSetting")))
		Expect(c.onHead(ctx, arraySize)).To(HaveSuffix("= 77"))
		Expect(c.onHead(ctx, "srun --partition=cpu --nodelist="+c.worker(1)+" hostname")).To(Equal(c.worker(1)))

		c.patch(ctx, `{"settings": {"NoSuchSetting": null}}`)
		c.awaitSettled(ctx)
		Expect(c.onHead(ctx, arraySize)).To(HaveSuffix("= 88"))
		job.finish(ctx)
		Expect(c.podUIDs(ctx)).To(Equal(before))
	})

	It("rolls a new template out once jobs have ended, and keeps an administrator's drain", func(ctx SpecContext) {
		before, job := c.podUIDs(ctx), c.startJob(ctx, c.worker(0))
		c.onHead(ctx, "scontrol update nodename="+c.worker(1)+" state=drain reason='bad disk'")
		controller.restart(ctx)

		original := client.MergeFrom(c.DeepCopy())
		c.Spec.ClusterReplicaSpec[c.workerType].Template.Spec.Containers[0].Env = []corev1.EnvVar{{Name: "EDITION", Value: "second"}}
		Expect(cluster.Patch(ctx, c.KubeCluster, original)).To(Succeed())
		Eventually(c.status).WithContext(ctx).Should(HaveField("Draining", ContainElement(HaveField("Name", c.worker(0)))))
		job.finish(ctx)

		for _, worker := range c.workers(2) {
			c.awaitSuccessor(ctx, worker, before[worker])
			Expect(c.shell(ctx, worker, "echo $EDITION")).To(Equal("second"))
		}
		c.awaitSettled(ctx)
		c.eventuallyOnHead(ctx, slurm.openNodes).Should(ConsistOf(c.worker(0)))
		Expect(c.onHead(ctx, "sinfo --noheader --list-reasons --format='%N %E'")).To(Equal(c.worker(1) + " bad disk"))
		Expect(c.podUIDs(ctx)).To(HaveKeyWithValue(c.head(), before[c.head()]))
		c.expectJobAcross(ctx, c.worker(0))
	})

	Context("from the toolkit, in an image with no Slurm and no libc", func() {
		var queued string

		BeforeAll(func(ctx SpecContext) {
			c = exampleCluster(createNamespace(ctx, "toolkit"), "toolkit", slurm)
			c.create(ctx)
		})

		It("runs a job in its partition", func(ctx SpecContext) {
			c.awaitSettled(ctx)
			Expect(c.onHead(ctx, "srun --partition short hostname")).To(Equal(c.worker(0)))
			Expect(c.onHead(ctx, "scontrol show config | grep ^MaxArraySize")).To(HaveSuffix("= 5000"))
		})

		It("keeps a queued job when its head is lost", func(ctx SpecContext) {
			queued = c.onHead(ctx, "sbatch --parsable --hold --output="+sharedFolder+"/queued --wrap hostname")
			c.replacePod(ctx, c.head())
			c.awaitSettled(ctx)
			c.eventuallyOnHead(ctx, "squeue --noheader --format=%i").Should(ConsistOf(queued))
		})

		It("keeps that job, its ports and its count of jobs through a suspension", func(ctx SpecContext) {
			before, err := c.status(ctx)
			Expect(err).NotTo(HaveOccurred())
			c.patch(ctx, `{"runPolicy": {"suspend": true}}`)
			c.awaitTrue(ctx, clusterv1.ConditionSuspended)
			Eventually(c.podUIDs).WithContext(ctx).Should(BeEmpty())
			c.patch(ctx, `{"runPolicy": {"suspend": false}}`)
			c.awaitSettled(ctx)
			Expect(c.status(ctx)).To(HaveField("Ports", before.Ports))

			c.onHead(ctx, "scontrol release "+queued)
			c.eventuallyOnHead(ctx, "cat "+sharedFolder+"/queued").Should(ConsistOf(c.worker(0)))
			Expect(c.onHead(ctx, "srun sh -c 'echo $((SLURM_JOB_ID - 1))'")).To(Equal(queued))
		})
	})

	It("shares a machine's network with another cluster, and names its nodes after their pods", func(ctx SpecContext) {
		namespace := createNamespace(ctx, "host-network")
		both := []batchCluster{onHostNetwork(ctx, namespace, "left"), onHostNetwork(ctx, namespace, "right")}
		for _, c = range both {
			c.awaitSettled(ctx)
		}
		for _, c = range both {
			Expect(c.onHead(ctx, "srun printenv SLURMD_NODENAME")).To(Equal(c.worker(0)))
		}
	})
})

// onHostNetwork creates a Slurm cluster with one worker, since a machine has room for one slurmd of each cluster.
func onHostNetwork(ctx context.Context, namespace, name string) batchCluster {
	GinkgoHelper()
	c := exampleCluster(namespace, "slurm", slurm)
	c.Name = name
	c.editPods(func(pod *corev1.PodSpec) { pod.HostNetwork = true })
	workers := c.Spec.ClusterReplicaSpec[c.workerType]
	workers.Replicas = new(int32(1))
	c.Spec.ClusterReplicaSpec[c.workerType] = workers
	c.create(ctx)
	return c
}
