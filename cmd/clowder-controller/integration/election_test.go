package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("Leader election", func() {
	It("waits for the predecessor's Lease, and acts once that is free", func() {
		withoutSharedController()
		theLease().edit(`spec: {holderIdentity: predecessor, leaseDurationSeconds: 3600}`)
		writes := followWrites()
		run(shared.Command)
		createEnvironment()
		shop := createApp("shop")
		Consistently(writes).Should(BeEmpty())

		theLease().edit(`spec: {holderIdentity: null}`)

		shop.becomesReady()
	})
})
