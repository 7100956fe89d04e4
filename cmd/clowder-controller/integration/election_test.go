package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("Leader election", func() {
	It("waits for the predecessor's Lease, and acts once that is free", func() {
		WithoutSharedController()
		theLease().Edit(`spec: {holderIdentity: predecessor, leaseDurationSeconds: 3600}`)
		writes := FollowWrites()
		Run(shared.Command)
		createEnvironment()
		shop := createApp("shop")
		Consistently(writes).Should(BeEmpty())

		theLease().Edit(`spec: {holderIdentity: null}`)

		shop.becomesReady()
	})
})
