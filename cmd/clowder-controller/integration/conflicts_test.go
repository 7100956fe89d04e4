package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("An object that has a child's name", Ordered, ContinueOnFailure, func() {
	BeforeAll(func() { createEnvironment() })

	It("is left alone if it is a user's, and the app goes on once it has gone", func() {
		theirs := CreateSecret("shop", `password: $SECRET`)
		before := theirs.JSON()

		shop := createApp("shop", anAPI)

		shop.failsWith("Secret", "shop")
		Expect(theirs.JSON()).To(Equal(before))
		deployments.Named("shop-api").IsAbsent()

		theirs.Remove()
		shop.succeeds()
	})

	It("is left alone if it is another app's", func() {
		first := createApp("a", `deployments: [{name: b-c, replicas: 0, podSpec: {image: "first:1"}}]`)
		first.succeeds()

		second := createApp("a-b", `deployments: [{name: c, replicas: 0, podSpec: {image: "second:1"}}]`)

		second.failsWith("a-b-c")
		deployments.Named("a-b-c").BelongsTo(first.Object)
		deployments.Named("a-b-c").Has(runningImage("first:1"))

		first.Remove()
		second.succeeds()
		deployments.Named("a-b-c").Has(runningImage("second:1"))
	})

	It("gives way to an app that is deleted and made again at once", func() {
		again := createApp("again", anAPI)
		again.succeeds()
		again.Remove()
		again.Goes()

		again = createApp("again", aNewerAPI)

		again.becomesReady()
		deployments.Named("again-api").BelongsTo(again.Object)
	})
})
