package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("Leader election", func() {
	It("waits for the predecessor's Lease, and hands over to a standby on SIGTERM", func() {
		WithoutSharedController()
		lease := Leases.Named("33b15c27").In(home)
		lease.Edit(`spec: {holderIdentity: predecessor, leaseDurationSeconds: 3600}`)
		writes := FollowWrites()
		first := Run(shared.Command)
		hpc := createSlurm()
		Consistently(writes).Should(BeEmpty())

		lease.Edit(`spec: {holderIdentity: null}`)
		hpc.settles()
		before := uids(Pods)

		Run(shared.Command)
		Expect(first.Stop()).To(Succeed())
		hpc.Edit(workers(`replicas: 3`))
		hpc.settles()
		Expect(uids(Pods)).To(And(include(before), HaveKey(worker2)))
	})
})
