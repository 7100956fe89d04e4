//go:build e2e

package e2e_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	clusterv1 "github.com/quintet-io/quintet/api/cluster/v1alpha1"
)

const (
	// pbsImageVariable holds the full path of an image archive with OpenPBS, which no distribution packages.
	pbsImageVariable = "QUINTET_PBS_IMAGE"
	pbsSpecs         = "A PBS cluster"
	// pbsUser submits the jobs, since root may not.
	pbsUser = "submitter"
)

// Without an image the specs are filtered out, on top of any filter on the command line, and the report names them.
func init() {
	if os.Getenv(pbsImageVariable) != "" {
		return
	}
	if err := flag.Set("ginkgo.skip", pbsSpecs); err != nil {
		panic(err)
	}
	ReportAfterSuite("name the PBS specs that were skipped", func(report Report) {
		fmt.Printf("\nThese specs were skipped, because %s names no image archive:\n", pbsImageVariable)
		for _, spec := range report.SpecReports {
			if slices.Contains(spec.Labels(), "pbs") {
				fmt.Println("  " + spec.FullText())
			}
		}
	})
}

func qsub(arguments string) string {
	return fmt.Sprintf("su - %s -c 'qsub %s'", pbsUser, arguments)
}

var pbs = batchSystem{
	submit: func(script string, nodes []string) string {
		return qsub("-j oe -o /dev/null -l select=ncpus=1:host=" + strings.Join(nodes, "+ncpus=1:host=") + " " + script)
	},
	onEachNode:  "pbsdsh --",
	runningJobs: "qselect -s R",
	knownNodes:  "pbsnodes -a | grep '^[a-z]'",
	openNodes:   `pbsnodes -a | awk '/^[a-z]/ {node = $1} /^ *state = (free|job-busy)$/ {print node}'`,
}

// loadArchive gives the node the image in an archive such as `docker save` writes, and returns its name.
func loadArchive(ctx context.Context, archive string) string {
	GinkgoHelper()
	var manifest []struct{ RepoTags []string }
	Expect(json.Unmarshal([]byte(run(ctx, "tar", "-xOf", archive, "manifest.json")), &manifest)).To(Succeed())
	Expect(manifest).To(ConsistOf(HaveField("RepoTags", Not(BeEmpty()))), "%s must hold one image, with a name", archive)
	run(ctx, "lab", "import", archive)
	return manifest[0].RepoTags[0]
}

var _ = Describe(pbsSpecs, Label("cluster", "pbs"), Ordered, func() {
	var (
		controller release
		c          batchCluster
	)

	BeforeAll(func(ctx SpecContext) {
		image := loadArchive(ctx, os.Getenv(pbsImageVariable))
		controller = newRelease(ctx, "cluster-controller")
		controller.install(ctx)
		c = exampleCluster(createNamespace(ctx, "pbs"), "pbs", pbs)
		c.Spec.StateVolume = &clusterv1.StateVolume{Size: "1Gi"}
		c.editPods(func(pod *corev1.PodSpec) {
			// The kubelet then changes the modes of all that is on the state volume.
			pod.SecurityContext = &corev1.PodSecurityContext{FSGroup: new(int64(2000))}
			main := &pod.Containers[0]
			main.Image, main.ImagePullPolicy = image, corev1.PullIfNotPresent
			main.Resources.Requests = corev1.ResourceList{
				corev1.ResourceCPU: resource.MustParse("100m"), corev1.ResourceMemory: resource.MustParse("256Mi"),
			}
			main.Lifecycle = &corev1.Lifecycle{PostStart: &corev1.LifecycleHandler{
				Exec: &corev1.ExecAction{Command: []string{"useradd", "--create-home", "--uid=2000", pbsUser}},
			}}
		})
		c.create(ctx)
	})

	JustAfterEach(func(ctx SpecContext) {
		controller.showLogIfFailed(ctx)
		c.showIfFailed(ctx)
	})

	itSubmitsGrowsAndDrains(&controller, &c)

	It("gives a node its pod's size", func(ctx SpecContext) {
		Expect(c.onHead(ctx, "pbsnodes "+c.worker(0))).To(And(
			ContainSubstring("resources_available.ncpus = 1\n"), MatchRegexp(`resources_available.mem = 25\dmb`)))
	})

	It("runs a job on the head too, and returns a job's output", func(ctx SpecContext) {
		for _, node := range []string{c.head(), c.worker(1)} {
			output := sharedFolder + "/output-" + node
			c.onHead(ctx, qsub("-q workq -l select=host="+node+" -o "+output+" -- /bin/uname -n"))
			Eventually(c.shell).WithContext(ctx).WithPolling(execInterval).WithArguments(c.head(), "cat "+output).Should(Equal(node))
		}
	})

	It("runs a lost worker's job again, once the worker has come back with another address", func(ctx SpecContext) {
		job := c.startJob(ctx, c.worker(1))
		old, replacement := c.replacePod(ctx, c.worker(1))
		Expect(replacement.Status.PodIP).NotTo(Equal(old.Status.PodIP))
		Eventually(job.record).WithContext(ctx).Should(HaveExactElements("started", "started"))
		c.onHead(ctx, "qdel "+job.id)
		c.expectJobAcross(ctx, c.workers(2)...)
	})

	It("applies a setting and a queue under a running job, and reports a bad setting", func(ctx SpecContext) {
		const arraySize = "qstat -Bf | grep max_array_size"
		job := c.startJob(ctx, c.worker(0))
		c.patch(ctx, `{"settings": {"max_array_size": "77"}, `+
			`"clusterReplicaSpec": {%q: {"partition": {"settings": {"priority": "9"}}}}}`, c.workerType)
		c.awaitSettled(ctx)
		Expect(c.onHead(ctx, arraySize)).To(HaveSuffix("= 77"))
		Expect(c.onHead(ctx, "qstat -Qf cpu")).To(ContainSubstring("Priority = 9"))

		c.patch(ctx, `{"settings": {"max_array_size": "88", "no_such_setting": "1"}}`)
		Eventually(c.status).WithContext(ctx).
			Should(haveClusterCondition(clusterv1.ConditionReconciled, corev1.ConditionFalse, ContainSubstring("no_such_setting")))
		Expect(c.onHead(ctx, arraySize)).To(HaveSuffix("= 77"))
		// The head is idle, and not of that type.
		c.onHead(ctx, qsub("-q cpu -o "+sharedFolder+"/queue -- /bin/uname -n"))
		c.eventuallyOnHead(ctx, "cat "+sharedFolder+"/queue").Should(ConsistOf(c.worker(1)))

		c.patch(ctx, `{"settings": null}`)
		c.awaitSettled(ctx)
		Expect(c.onHead(ctx, arraySize)).To(HaveSuffix("= 10000"))
		job.finish(ctx)
	})

	It("keeps its queue and a running job when the head's server dies, and when the head is lost", func(ctx SpecContext) {
		held, job := c.onHead(ctx, qsub("-h -- /bin/true")), c.startJob(ctx, c.worker(0))
		// The container may end before the command has answered.
		_, _ = c.shell(ctx, c.head(), `kill -KILL "$(cat /var/lib/quintet/pbs/server_priv/server.lock)"`)
		Eventually(c.pod).WithContext(ctx).WithArguments(c.head()).Should(HaveField("Status.ContainerStatuses",
			ConsistOf(HaveField("RestartCount", BeEquivalentTo(1)))))
		c.replacePod(ctx, c.head())
		c.awaitSettled(ctx)
		c.eventuallyOnHead(ctx, "qselect -s H").Should(ConsistOf(held))
		job.finish(ctx)
		c.expectJobAcross(ctx, c.workers(2)...)
	})

	It("rolls a new template out to every pod, and keeps an administrator's drain", func(ctx SpecContext) {
		before := c.podUIDs(ctx)
		c.onHead(ctx, "pbsnodes -o -C 'bad disk' "+c.worker(1))
		controller.restart(ctx)

		original := client.MergeFrom(c.DeepCopy())
		c.editPods(func(pod *corev1.PodSpec) { pod.Containers[0].Env = []corev1.EnvVar{{Name: "EDITION", Value: "second"}} })
		Expect(cluster.Patch(ctx, c.KubeCluster, original)).To(Succeed())
		for _, uid := range before {
			Eventually(c.podUIDs).WithContext(ctx).WithTimeout(2 * time.Minute).ShouldNot(ContainElement(uid))
		}
		c.awaitSettled(ctx)
		c.eventuallyOnHead(ctx, pbs.openNodes).Should(ConsistOf(c.worker(0)))
		Expect(c.onHead(ctx, "pbsnodes "+c.worker(1))).To(And(ContainSubstring("offline"), ContainSubstring("comment = bad disk\n")))
		Eventually(c.shell).WithContext(ctx).WithPolling(execInterval).WithArguments(c.head(), "pbsnodes "+c.head()).
			Should(ContainSubstring("state = free"))
	})
})
