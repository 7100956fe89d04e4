//go:build e2e

package e2e_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// itSubmitsGrowsAndDrains has the specs that every batch system must pass. They go in an Ordered container, whose
// BeforeAll installs the controller and creates the cluster with two workers. They leave it settled, with those two.
func itSubmitsGrowsAndDrains(controller *release, c *batchCluster) {
	var onFirst, onLast batchJob

	It("runs a job across its workers", func(ctx SpecContext) {
		c.awaitSettled(ctx)
		c.expectJobAcross(ctx, c.workers(2)...)
	})

	It("grows under a running job, and runs a job across the old workers and the new", func(ctx SpecContext) {
		before := c.podUIDs(ctx)
		job := c.startJob(ctx, c.worker(0))
		c.scale(ctx, 4)
		c.awaitSettled(ctx)
		c.eventuallyOnHead(ctx, c.system.openNodes).Should(ConsistOf(c.workers(4)))
		job.finish(ctx)
		c.expectJobAcross(ctx, c.workers(4)...)
		for name, uid := range before {
			Expect(c.podUIDs(ctx)).To(HaveKeyWithValue(name, uid))
		}
	})

	It("shrinks around a running job: the idle worker goes, and the busy one takes no new job", func(ctx SpecContext) {
		onFirst, onLast = c.startJob(ctx, c.worker(0)), c.startJob(ctx, c.worker(3))
		c.scale(ctx, 2)
		c.eventuallyOnHead(ctx, c.system.knownNodes).Should(ConsistOf(c.worker(0), c.worker(1), c.worker(3)))
		c.eventuallyOnHead(ctx, c.system.openNodes).Should(ConsistOf(c.workers(2)))
		Eventually(c.status).WithContext(ctx).Should(HaveField("Draining", ConsistOf(HaveField("Name", c.worker(3)))))
		Expect(c.podUIDs(ctx)).To(And(HaveKey(c.worker(3)), Not(HaveKey(c.worker(2)))))
	})

	It("keeps its pods and jobs when the controller restarts during a drain", func(ctx SpecContext) {
		before := c.podUIDs(ctx)
		controller.restart(ctx)
		// Once the new leader has answered an edit, it has judged every pod.
		c.patch(ctx, `{"runPolicy": {"drainTimeoutSeconds": 3600}}`)
		Eventually(c.status).WithContext(ctx).Should(HaveField("Draining", ConsistOf(HaveField("Name", c.worker(3)))))
		onFirst.finish(ctx)
		Expect(c.podUIDs(ctx)).To(Equal(before))
	})

	It("removes the drained worker once its job has ended, and leaves no ghost node", func(ctx SpecContext) {
		onLast.finish(ctx)
		c.awaitSettled(ctx)
		c.eventuallyOnHead(ctx, c.system.knownNodes).Should(ConsistOf(c.workers(2)))
		Expect(c.podUIDs(ctx)).To(HaveLen(3))
	})
}
