package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("An object that has a child's name", Ordered, ContinueOnFailure, func() {
	BeforeAll(func() { createEnvironment() })

	It("is left alone if it is a user's, and the app goes on once it has gone", func() {
		theirs := createSecret("shop", `password: $SECRET`)
		before := theirs.json()

		shop := createApp("shop", anAPI)

		shop.failsWith("Secret", "shop")
		Expect(theirs.json()).To(Equal(before))
		deployments.named("shop-api").isAbsent()

		theirs.remove()
		shop.succeeds()
	})

	It("is left alone if it is another app's", func() {
		first := createApp("a", `deployments: [{name: b-c, replicas: 0, podSpec: {image: "first:1"}}]`)
		first.succeeds()

		second := createApp("a-b", `deployments: [{name: c, replicas: 0, podSpec: {image: "second:1"}}]`)

		second.failsWith("a-b-c")
		deployments.named("a-b-c").belongsTo(first.object)
		deployments.named("a-b-c").has(runningImage("first:1"))

		first.remove()
		second.succeeds()
		deployments.named("a-b-c").has(runningImage("second:1"))
	})

	It("gives way to an app that is deleted and made again at once", func() {
		again := createApp("again", anAPI)
		again.succeeds()
		again.remove()
		again.goes()

		again = createApp("again", aNewerAPI)

		again.becomesReady()
		deployments.named("again-api").belongsTo(again.object)
	})
})
