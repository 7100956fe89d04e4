//go:build e2e

package e2e_test

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// batchJob keeps a record in the shared folder, which outlives the pod that it ran in.
type batchJob struct {
	cluster batchCluster
	id      string
	script  string
}

// submit queues a script, in which $record is the file of the job's record.
func (c batchCluster) submit(ctx context.Context, script string, nodes ...string) batchJob {
	GinkgoHelper()
	file, err := os.CreateTemp(c.sharedPath(""), "job-")
	Expect(err).NotTo(HaveOccurred())
	defer file.Close()
	job := batchJob{cluster: c, script: filepath.Base(file.Name())}
	inPod := path.Join(sharedFolder, job.script)
	Expect(fmt.Fprintf(file, "#!/bin/sh\nrecord=%s.record\n%s\n", inPod, script)).Error().NotTo(HaveOccurred())
	Expect(file.Chmod(0o755)).To(Succeed())
	job.id = c.onHead(ctx, c.system.submit(inPod, nodes))
	return job
}

// expectJobAcross runs one job on all of those nodes.
func (c batchCluster) expectJobAcross(ctx context.Context, nodes ...string) {
	GinkgoHelper()
	job := c.submit(ctx, c.system.onEachNode+` /bin/sh -c "uname -n >> $record"`, nodes...)
	Eventually(job.record).WithContext(ctx).Should(ConsistOf(nodes))
}

// startJob returns a job that is running on that node, and goes on until it is told to finish.
func (c batchCluster) startJob(ctx context.Context, node string) batchJob {
	GinkgoHelper()
	job := c.submit(ctx, `echo started >> $record; until [ -e $record.finish ]; do sleep 1; done; echo finished >> $record`, node)
	Eventually(job.record).WithContext(ctx).Should(HaveExactElements("started"))
	return job
}

// finish ends a job from startJob, and checks that it was never lost, killed or started again.
func (j batchJob) finish(ctx context.Context) {
	GinkgoHelper()
	j.cluster.eventuallyOnHead(ctx, j.cluster.system.runningJobs).Should(ContainElement(j.id))
	Expect(os.WriteFile(j.cluster.sharedPath(j.script+".record.finish"), nil, 0o644)).To(Succeed())
	Eventually(j.record).WithContext(ctx).Should(HaveExactElements("started", "finished"))
}

func (j batchJob) record() ([]string, error) {
	record, err := os.ReadFile(j.cluster.sharedPath(j.script + ".record"))
	return strings.Fields(string(record)), err
}
