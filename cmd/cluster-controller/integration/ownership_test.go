package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/quintet-io/quintet/internal/fixture"
)

const (
	aPodSpec   = `spec: {containers: [{name: other, image: other}]}`
	aClaimSpec = `spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}`
)

var _ = Describe("Someone else's", func() {
	It("ConfigMap survives a suspended cluster of its name, and holds up a running one", func() {
		theirs := ConfigMaps.Named("hpc").Create(`data: {owner: user}`)
		untouched := theirs.JSON()
		hpc := createSlurm(runPolicy(`suspend: true`)).becomes("Suspended")

		hpc.resume()
		hpc.warns("ErrResourceExists", "hpc")
		hpc.denies("Reconciled", "ConfigMap", "hpc")
		Expect(Pods.All()).To(BeEmpty())
		Expect(theirs.JSON()).To(Equal(untouched))

		theirs.Remove()
		hpc.settles()
	})

	It("pod and Service keep their names through a suspension", func() {
		theirPod := Pods.Named(worker0).Create(aPodSpec)
		theirService := services.Named(worker1).Create(`spec: {ports: [{port: 80}]}`)
		podUID, untouched := theirPod.UID(), theirService.JSON()
		hpc := createSlurm()

		hpc.warns("FailedCreatePod", worker0)
		hpc.warns("FailedCreateService", worker1)
		hpc.denies("Reconciled")
		Pods.Named(head).Appears()

		hpc.suspend()
		Eventually(namesOf(services)).Should(ConsistOf(worker1))
		Eventually(namesOf(Pods)).Should(ConsistOf(worker0))
		keepsPods(map[string]string{worker0: podUID})
		theirPod.Has(`metadata: {ownerReferences: null}`)
		Expect(theirService.JSON()).To(Equal(untouched))
	})

	It("claim holds up the pods of a cluster that would make one of its name", func() {
		theirs := claims.Named("hpc-state").Create(aClaimSpec)

		createSlurm(inSpec(`stateVolume: {size: 1Gi}`)).denies("Reconciled", "hpc-state")

		Pods.Named(head).IsAbsent()
		theirs.Has(`metadata: {ownerReferences: null}`)
	})

	It("pod with our labels is not adopted", func() {
		theirs := Pods.Named(worker0).Create(`metadata: {labels: {`+labelsOf("slurm", "cpu", 0)+`}}`, aPodSpec)

		hpc := createSlurm()

		hpc.warns("FailedCreatePod", worker0)
		hpc.becomes("Running").isNot("Adopted")
		theirs.Has(`metadata: {ownerReferences: null, deletionTimestamp: null}`)
	})
})

var _ = Describe("A refusal", func() {
	It("to delete is reported, and the deletion follows once it is allowed", func() {
		hpc := createSlurm().settles()
		allow := Refuse("DELETE", "pods, services", "true", func() error {
			return cluster.Client.Delete(ctx, services.Named(head).Manifest(), client.DryRunAll)
		})

		hpc.suspend()
		hpc.warns("FailedDeletePod", Refusal)
		hpc.warns("FailedDeleteService", Refusal)

		allow()
		hasReplicas()
	})

	It("of a pod is reported, and the pod is made once it is allowed", func() {
		lift := Limit("pods", 2)
		hpc := createSlurm()

		hpc.warns("FailedCreatePod", "quota")
		hpc.denies("Reconciled", "quota")

		lift()
		hpc.settles()
	})
})

var _ = Describe("A cluster that is made again under its name", func() {
	// The namespace controller waits for as long as a pod may take to end.
	quick := []string{
		inType("Controller", podSpec(`terminationGracePeriodSeconds: 0`)), workers(podSpec(`terminationGracePeriodSeconds: 0`)),
	}

	It("runs with a new key, though the last was deleted while its pods were being made", func() {
		keys := map[string]bool{}
		for range 10 {
			hpc := createSlurm(quick...)
			Pods.Named(head).BelongsTo(hpc.Object)
			secretOf(head).Has(hpc.AsOwner())
			keys[mungeKey()] = true
			hpc.Remove()
		}

		hpc := createSlurm().settles()

		Expect(keys).To(And(HaveLen(10), Not(HaveKey(mungeKey()))))
		Pods.Named(worker1).Has(hpc.AsOwner())
	})

	It("does so after its namespace was deleted", func() {
		createSlurm(append(quick, workers(`replicas: 10`))...)
		key := mungeKey()
		Namespaces.Named("$NS").Remove()
		Namespaces.Named("$NS").Goes()

		Namespaces.Named("$NS").Create()
		ServiceAccounts.Named("default").Appears()
		createSlurm().settles()

		Expect(mungeKey()).NotTo(Equal(key))
	})
})
