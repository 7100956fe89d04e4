package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("The counters", func() {
	type counts struct{ created, restarted, failed, deleted float64 }
	// counted reads both families.
	counted := func() []counts {
		metrics, here := Scrape(), Expand(`cluster_namespace="$NS"`)
		family := func(prefix, typeLabelOfFailed string) counts {
			sum := func(name, typeLabel string) float64 {
				return metrics.Sum(prefix+name+"_total", here, typeLabel+`="slurm"`)
			}
			return counts{
				created: sum("created", "cluster_type"), restarted: sum("restarted", "cluster_type"),
				failed: sum("failed", typeLabelOfFailed), deleted: sum("deleted", "cluster_type"),
			}
		}
		return []counts{family("kubeclusters_", "cluster_schema"), family("training_operator_clusters_", "cluster_type")}
	}

	It("count what they name once, and not again after a restart", func() {
		hpc := createSlurm(inType("Controller", `restartPolicy: ExitCode`)).settles()
		Eventually(counted).Should(HaveEach(counts{created: 1}))

		isReplacedWhen(Pods.Named(head), func() { exit(head, 137) })
		hpc.settles()
		exit(head, 1)
		hpc.fails()
		hasReplicas()
		Eventually(counted).Should(HaveEach(counts{created: 1, restarted: 1, failed: 1}))

		Restart()
		Expect(counted()).To(HaveEach(counts{}))

		hpc.Edit(runPolicy(`ttlSecondsAfterFinished: 0`))
		hpc.Goes()
		Eventually(counted).Should(HaveEach(counts{deleted: 1}))
	})
})
