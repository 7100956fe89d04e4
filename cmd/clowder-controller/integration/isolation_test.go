package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("Another namespace's Secret", func() {
	It("is not lent by an app that has no in-memory database", func() {
		createEnvironment(`inMemoryDb: {mode: elasticache}`)
		CreateSecret("in-memory-db", `db.endpoint: cache.test, db.port: "6380", db.auth_token: $SECRET`)
		const borrowing = `inMemoryDb: true, sharedInMemoryDbAppName: shop, dependencies: [shop]`
		shop := createApp("shop")
		neighbour, stranger := createApp("neighbour", borrowing), createAppIn(anotherNamespace(), "stranger", borrowing)

		stranger.failsWith("shop", "has no in-memory database")
		createAppIn(anotherNamespace(), "indirect", `inMemoryDb: true, sharedInMemoryDbAppName: neighbour, dependencies: [neighbour]`).
			failsWith("neighbour", "has no in-memory database")
		stranger.configSecret().IsAbsent()
		neighbour.isTold(`inMemoryDb: {password: $SECRET}`)

		shop.change(`inMemoryDb: true`)
		stranger.isTold(`inMemoryDb: {password: $SECRET}`)
	})

	Context("beside Kafka", Ordered, ContinueOnFailure, func() {
		var env reporter

		BeforeAll(func() {
			installCRDs(strimziCRDs)
			env = createEnvironment(`kafka: {mode: operator}`)
			startBrokers()
		})

		It("does not reach an app that is named after another environment's user", func() {
			other := environments.Named("$NS-b").Create(plainEnvironment, withProviders(`kafka: {mode: operator}`))
			theirs := kafkaUsers.Named("$NS-b-shop")
			apps.Named("shop").Create(withSpec(`envName: $NS-b, kafkaTopics: [{topicName: orders}]`))
			theirs.BelongsTo(other)
			CreateSecret(theirs.Name, `password: $SECRET`)
			markReady(theirs, "username: $NS-b-shop", "secret: $NS-b-shop")

			stranger := createAppIn(anotherNamespace(), "b-shop", `kafkaTopics: [{topicName: news}]`)

			topics.Named("news").Appears()
			stranger.failsWith("KafkaUser", "belongs to ClowdEnvironment")
			stranger.configSecret().IsAbsent()
			env.succeeds()
		})

		It("is not made the password of an app that is named after it, unless it is labelled for that", func() {
			secret := CreateSecret("$NS-console", `password: $SECRET`)

			stranger := createAppIn(anotherNamespace(), "console", `kafkaTopics: [{topicName: audit}]`)

			topics.Named("audit").Appears()
			stranger.failsWith("$NS-console", "rename the app")
			Consistently(kafkaUsers.Named("$NS-console").Exists).Should(BeFalse())

			secret.Edit(labelledForAUser)
			kafkaUsers.Named("$NS-console").BelongsTo(env.Object)
		})
	})
})

var _ = Describe("The example policy", func() {
	It("admits an app only to the environment that its namespace names", func() {
		const refusal = "example.com/environment"
		earlier := createApp("earlier")
		join := func(env string) error { return apps.Named("shop").Try(withSpec("envName: " + env)) }

		policy := Must(cluster.Apply(ctx, "", "examples/policies/environment-members.yaml"))
		DeferCleanup(func() {
			for _, part := range policy {
				Expect(cluster.Client.Delete(ctx, part)).To(Succeed())
			}
			Eventually(join).WithArguments("other").Should(Succeed())
		})

		Eventually(join).WithArguments("$NS").Should(MatchError(ContainSubstring(refusal)))
		earlier.change(anAPI)

		Namespaces.Named("$NS").Edit(`metadata: {labels: {example.com/environment: $NS}}`)
		Eventually(join).WithArguments("$NS").Should(Succeed())
		Expect(join("other")).To(MatchError(ContainSubstring(refusal)))
	})
})
