package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "github.com/quintet-io/quintet/internal/fixture"
)

// leaseName is the predecessor's too, so that the two never act together.
const leaseName = "d2dc1fe0.amalthea.dev"

func leader() string {
	if holder := find[coordinationv1.Lease](leaseName).Spec.HolderIdentity; holder != nil {
		return *holder
	}
	return ""
}

var _ = Describe("Leader election", func() {
	It("waits for the predecessor's Lease, and hands over to a standby on SIGTERM", func() {
		WithoutSharedController()
		release := install()
		lease := &coordinationv1.Lease{ObjectMeta: named(leaseName), Spec: coordinationv1.LeaseSpec{
			HolderIdentity: new("predecessor"), LeaseDurationSeconds: new(int32(3600)), RenewTime: new(metav1.NowMicro()),
		}}
		create(lease)
		audit := cluster.Audit(release.User)

		By("standing by while the predecessor leads")
		first := Run(release.Command(binary))
		s := aSession().create()
		Consistently(audit.Writes).Should(BeEmpty())
		Expect(s.status()).To(Equal(status{State: notReady}))

		By("leading once the Lease is free")
		patch(lease, func(lease *coordinationv1.Lease) { lease.Spec.HolderIdentity = nil })
		s.becomes(running)
		pod, firstLeader := s.pod(), leader()

		By("releasing the Lease as it stops")
		Run(release.Command(binary))
		Expect(leader()).To(Equal(firstLeader))
		Expect(first.Stop()).To(Succeed())
		Expect(leader()).NotTo(Equal(firstLeader))

		s.edit().withIngress().save()
		Expect(s.ingress()).NotTo(BeNil())
		s.keeps(pod)
	})
})
