package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("An in-memory database", func() {
	const borrowing = `inMemoryDb: true, sharedInMemoryDbAppName: shop, dependencies: [shop]`

	It("is run for an app, lent to another, and removed", func() {
		createEnvironment(`inMemoryDb: {mode: redis}`)
		borrower := createAppIn(anotherNamespace(), "borrower", borrowing)
		shop := createApp("shop", `inMemoryDb: true`)

		shop.ComesToHave(`status: {ready: true, deployments: {managedDeployments: 1}}`)
		for _, user := range []app{shop, borrower} {
			user.isTold(`inMemoryDb: {hostname: shop-redis.$NS.svc, port: 6379, sslMode: false, password: null}`)
		}
		deployments.Named("borrower-redis").In(borrower.Namespace).IsAbsent()
		ConfigMaps.Named("shop-redis").Remove()
		ConfigMaps.Named("shop-redis").BelongsTo(shop.Object)

		shop.change(`inMemoryDb: false`)

		shop.isTold(`inMemoryDb: null`)
		for _, of := range []Kind{deployments, services, ConfigMaps} {
			of.Named("shop-redis").Goes()
		}
		borrower.failsWith("shop")
	})

	It("is found in a Secret, which is followed", func() {
		createEnvironment(`inMemoryDb: {mode: elasticache}`)
		shop, borrower := createApp("shop", `inMemoryDb: true`), createAppIn(anotherNamespace(), "borrower", borrowing)
		shop.failsWith("source: inmemorydb")

		secret := CreateSecret("in-memory-db", `db.endpoint: cache.test, db.port: "6380", db.auth_token: $SECRET`)
		shop.isTold(`inMemoryDb: {hostname: cache.test, port: 6380, password: $SECRET, sslMode: true}`)

		secret.Edit(`stringData: {db.auth_token: rotated}`)
		shop.isTold(`inMemoryDb: {password: rotated}`)
		borrower.isTold(`inMemoryDb: {password: rotated}`)

		secret.Edit(`stringData: {db.port: $SECRET}`)
		shop.failsWith("db.port")
		Expect(shop.JSON("status")).NotTo(ContainSubstring(SecretContent))
	})
})
