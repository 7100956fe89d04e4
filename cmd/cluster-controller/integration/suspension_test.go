package integration_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

func (c kubeCluster) suspend() {
	GinkgoHelper()
	c.Edit(runPolicy(`suspend: true`))
	c.becomes("Suspended")
}

func (c kubeCluster) resume() {
	GinkgoHelper()
	c.Edit(runPolicy(`suspend: false`))
}

var _ = Describe("Suspension", func() {
	It("deletes the children whatever the clean-up policy, stops the deadline, and starts afresh", func() {
		hpc := createSlurm(runPolicy(`CleanKubeNodePolicy: None, activeDeadlineSeconds: 600`)).settles()
		started := hpc.status().StartTime
		hpc.scheduler.startJob(worker0)

		hpc.suspend()
		hasReplicas()
		ConfigMaps.Named("hpc").Goes()
		hpc.Reaches("Suspended", metav1.ConditionTrue, "KubeClusterSuspended")
		hpc.Reaches("Running", metav1.ConditionFalse, "KubeClusterSuspended")
		Eventually(hpc.status).Should(HaveField("ReplicaStatuses", Not(ContainElement(Not(BeZero())))))
		Expect(hpc.status().StartTime).To(Equal(started))
		hpc.notes("KubeClusterSuspended")
		hpc.notes("SuccessfulDeletePod")
		hpc.notes("SuccessfulDeleteService")

		hpc.backdate("startTime", time.Hour)
		hpc.resume()
		hpc.settles().isNot("Failed")
		hasReplicas(head, worker0, worker1)
		hpc.Reaches("Suspended", metav1.ConditionFalse, "KubeClusterSuspended")
		Expect(hpc.status().StartTime.Time).To(BeTemporally(">=", started.Time))
		hpc.notes("KubeClusterResumed")
	})

	It("from the start makes no child, starts no clock, and is not ended by a time to live", func() {
		hpc := createSlurm(runPolicy(`suspend: true, ttlSecondsAfterFinished: 0`)).becomes("Suspended")

		hpc.Keeps(`status: {startTime: null, completionTime: null}`)
		for _, kind := range []Kind{Pods, services, ConfigMaps} {
			Expect(kind.All()).To(BeEmpty())
		}
	})

	It("can end while the pods are still terminating", func() {
		hpc := createSlurm(runPolicy(`backoffLimit: 0`)).settles()
		finishDeleting := pause("", testbed.Deleting)

		isReplacedWhen(Pods.Named(head), func() {
			hpc.suspend()
			Eventually(Pods.Named(head).Text).WithArguments("metadata", "deletionTimestamp").ShouldNot(BeEmpty())
			hpc.resume()
			hpc.denies("Suspended")
			hpc.isNot("Running")
			finishDeleting()
		})

		hpc.settles().isNot("Failed")
	})
})

var _ = Describe("A state volume", func() {
	mountsClaim := func(name string) {
		GinkgoHelper()
		var mount corev1.VolumeMount
		Expect(mainOf(head).VolumeMounts).To(ContainElement(HaveField("MountPath", batch.StateDirectory), &mount))
		Expect(pod(head).Spec.Volumes).To(ContainElement(And(
			HaveField("Name", mount.Name), HaveField("PersistentVolumeClaim.ClaimName", name))))
		Expect(pod(worker0).Spec.Volumes).To(HaveEach(HaveField("PersistentVolumeClaim", BeNil())))
	}

	It("outlasts the head and a suspension, as do the key and the ports", func() {
		hpc := createSlurm(inSpec(`stateVolume: {size: 2Gi, storageClassName: fast}`)).settles()
		claim := claims.Named("hpc-state")
		claim.Has(`spec: {storageClassName: fast, resources: {requests: {storage: 2Gi}}}`)
		claim.BelongsTo(hpc.Object)
		uid, key, numbers := claim.UID(), mungeKey(), ports(mainOf(head))

		isReplacedWhen(Pods.Named(head), Pods.Named(head).Remove)
		hpc.suspend()
		hasReplicas()
		hpc.resume()
		hpc.settles()

		mountsClaim("hpc-state")
		Expect(claim.UID()).To(Equal(uid))
		Expect(mungeKey()).To(Equal(key))
		Expect(ports(mainOf(head))).To(Equal(numbers))
	})

	It("can be a claim of the user's, which stays theirs", func() {
		claim := claims.Named("queue").Create(aClaimSpec)

		createSlurm(inSpec(`stateVolume: {claimName: queue}`)).settles()

		mountsClaim("queue")
		claim.Has(`metadata: {ownerReferences: null}`)
		Expect(claims.All()).To(ConsistOf(claim))
	})
})
