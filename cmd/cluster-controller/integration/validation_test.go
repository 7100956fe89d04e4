package integration_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("A spec that cannot work", func() {
	It("says why, gets no child, is not retried, and harms no other cluster", func() {
		mistakes := []struct{ name, fields, cause string }{
			{name: "with.dot", cause: "metadata.name"},
			{name: "1st", cause: "metadata.name"},
			{name: strings.Repeat("x", 55), cause: "63"},
			{fields: inSpec(`clusterType: Slurm`), cause: "Slurm"},
			{fields: inSpec(`clusterType: ""`), cause: "clusterType"},
			{fields: inSpec(`clusterReplicaSpec: {Controller: null, Cpu: null}`), cause: "clusterReplicaSpec"},
			{fields: inSpec(`clusterReplicaSpec: {Controller: null}`), cause: "Controller"},
			{fields: inSpec(`clusterType: pbspro, clusterReplicaSpec: {Server: {replicas: 2, ` + aTemplate + `}}`), cause: "Server"},
			{fields: inType("big_mem", aTemplate), cause: "big_mem"},
			{fields: inType("cpu", aTemplate), cause: "cpu"},
			{fields: workers(`replicas: -1`), cause: "replicas"},
			{fields: workers(`restartPolicy: Sometimes`), cause: "Sometimes"},
			{fields: workers(podSpec(`containers: []`)), cause: "container"},
			{fields: workers(podSpec(`containers: [{name: kubenode}]`)), cause: "image"},
			{fields: workers(podSpec(`containers: [{name: node, image: node}]`)), cause: "kubenode"},
			{fields: inSpec(`stateVolume: {size: plenty}`), cause: "size"},
		}
		for i, mistake := range mistakes {
			if mistake.name == "" {
				mistakes[i].name = fmt.Sprint("mistake-", i)
			}
			kubeClusters.Named(mistakes[i].name).Create(aSlurm, mistake.fields)
		}

		for _, mistake := range mistakes {
			By(mistake.name + " " + mistake.fields)
			invalid := kubeCluster{Object: kubeClusters.Named(mistake.name)}
			invalid.becomes("Invalid", mistake.cause).warns("KubeClusterFailedValidation", mistake.cause)
		}
		for _, kind := range []Kind{Pods, services, ConfigMaps, Secrets} {
			Expect(kind.All()).To(BeEmpty())
		}
		AwaitIdleness(shared)
		passes := func() float64 { return Scrape().Sum("controller_runtime_reconcile_total") }
		Eventually(func(g Gomega) { g.Consistently(passes, aMoment).Should(Equal(passes())) }).Should(Succeed())
		createSlurm().settles()
	})

	It("leaves a running cluster as it is, until it is mended", func() {
		hpc := createSlurm().settles()
		before := uids(Pods)

		hpc.Edit(workers(`replicas: -1`))
		hpc.becomes("Invalid", "replicas")
		keepsPods(before)

		hpc.Edit(workers(`replicas: 2`))
		hpc.settles().isNot("Invalid")
		Expect(uids(Pods)).To(Equal(before))
	})
})
