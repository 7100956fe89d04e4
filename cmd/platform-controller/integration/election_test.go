package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

func kratixLease() Object {
	return Leases.Named("2743c979.kratix.io").In(system)
}

var _ = Describe("Leader election", func() {
	It("releases Kratix's Lease on SIGTERM, touches no store while another holds it, and acts once it is free", func() {
		WithoutSharedController()
		Expect(kratixLease().Text("spec", "holderIdentity")).To(BeEmpty())

		kratixLease().Edit(`spec: {holderIdentity: predecessor, leaseDurationSeconds: 3600}`)
		DeferCleanup(kratixLease().Edit, `spec: {holderIdentity: null}`)
		writes := FollowWrites()
		Run(command())
		store := createStore("$NS")
		Consistently(writes).Should(BeEmpty())
		Expect(store.server.Requests()).To(BeEmpty())

		kratixLease().Edit(`spec: {holderIdentity: null}`)

		store.Reaches("Ready", isTrue, "StateStoreReady")
	})
})
