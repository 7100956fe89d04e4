package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("An in-memory database", func() {
	const borrowing = `inMemoryDb: true, sharedInMemoryDbAppName: shop, dependencies: [shop]`

	It("is run for an app, lent to another, and removed", func() {
		createEnvironment(`inMemoryDb: {mode: redis}`)
		borrower := createAppIn(anotherNamespace(), "borrower", borrowing)
		shop := createApp("shop", `inMemoryDb: true`)

		shop.comesToHave(`status: {ready: true, deployments: {managedDeployments: 1}}`)
		for _, user := range []app{shop, borrower} {
			user.isTold(`inMemoryDb: {hostname: shop-redis.$NS.svc, port: 6379, sslMode: false, password: null}`)
		}
		deployments.named("borrower-redis").in(borrower.namespace).isAbsent()
		configMaps.named("shop-redis").remove()
		configMaps.named("shop-redis").belongsTo(shop.object)

		shop.change(`inMemoryDb: false`)

		shop.isTold(`inMemoryDb: null`)
		for _, of := range []kind{deployments, services, configMaps} {
			of.named("shop-redis").goes()
		}
		borrower.failsWith("shop")
	})

	It("is found in a Secret, which is followed", func() {
		createEnvironment(`inMemoryDb: {mode: elasticache}`)
		shop, borrower := createApp("shop", `inMemoryDb: true`), createAppIn(anotherNamespace(), "borrower", borrowing)
		shop.failsWith("source: inmemorydb")

		secret := createSecret("in-memory-db", `db.endpoint: cache.test, db.port: "6380", db.auth_token: $SECRET`)
		shop.isTold(`inMemoryDb: {hostname: cache.test, port: 6380, password: $SECRET, sslMode: true}`)

		secret.edit(`stringData: {db.auth_token: rotated}`)
		shop.isTold(`inMemoryDb: {password: rotated}`)
		borrower.isTold(`inMemoryDb: {password: rotated}`)

		secret.edit(`stringData: {db.port: $SECRET}`)
		shop.failsWith("db.port")
		Expect(shop.json("status")).NotTo(ContainSubstring(secretContent))
	})
})
