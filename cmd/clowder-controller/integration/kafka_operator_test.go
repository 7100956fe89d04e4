package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("Kafka that Strimzi runs", Ordered, ContinueOnFailure, func() {
	var (
		env, orders    object
		shop, listener app
	)
	asking := func(fields string) string { return `kafkaTopics: [{topicName: orders, ` + fields + `}]` }

	BeforeAll(func() {
		installCRDs(strimziCRDs)
		env, orders = createEnvironment(`kafka: {mode: operator}`), topics.named("orders")
		shop = createApp("shop", asking(`partitions: 5, config: {retention.ms: "1000", max.message.bytes: "64"}`))
		listener = createAppIn(anotherNamespace(), "listener", anAPI)
	})

	It("is announced once its brokers listen, and an app's user is admitted", func() {
		kafkas.named("$NS").belongsTo(env)
		env.failsWith("listener")
		listener.failsWith("clowd env not ready")
		connects.named("$NS").isAbsent()

		startBrokers()
		connects.named("$NS").comesToHave(`spec: {bootstrapServers: "broker.test:9093"}`)
		listener.isTold(`kafka: {topics: [], brokers: [{hostname: broker.test, port: 9093, authtype: sasl, cacert: authority}]}`)
		shop.failsWith("$NS-shop")
		shop.configSecret().isAbsent()

		password := admit(shop)
		shop.isTold(`kafka: {topics: [{name: orders, requestedName: orders}], brokers: [{securityProtocol: SASL_SSL,
			sasl: {username: $NS-shop, password: $SECRET, saslMechanism: SCRAM-SHA-512}}]}`)

		password.edit(`stringData: {password: rotated}`)
		shop.isTold(`kafka: {brokers: [{sasl: {password: rotated}}]}`)
		Expect(policies.named("$NS").json("spec")).To(mention(`"$NS"`, listener.namespace))
	})

	It("counts toward the environment's readiness, which holds up no app that has no need of it", func() {
		env.comesToHave(`status: {ready: false, deployments: {managedDeployments: 2, managedTopics: 1, readyTopics: 0}}`)
		listener.change(aNewerAPI)
		deployments.named("listener-api").in(listener.namespace).comesToHave(runningImage("shop:2"))

		for _, part := range []object{kafkas.named("$NS"), connects.named("$NS"), orders} {
			markReady(part)
		}

		env.comesToHave(`status: {ready: true, deployments: {readyDeployments: 2, readyTopics: 1}}`)
	})

	It("costs no write on a restart", func() {
		shop.becomesReady()
		awaitIdleness()
		writes := followWrites()

		restart()

		Consistently(writes, aStatusDelay).Should(BeEmpty())
	})

	It("is repaired", func() {
		orders.edit(`spec: {config: {retention.ms: "1"}}`)
		kafkas.named("$NS").edit(`spec: {kafka: {replicas: 7}}`)
		connects.named("$NS").remove()

		orders.comesToHave(`spec: {config: {retention.ms: "1000"}}`)
		kafkas.named("$NS").comesToHave(`spec: {kafka: {replicas: 1}}`)
		connects.named("$NS").belongsTo(env)
	})

	It("merges a topic's settings, and blocks only an app that cannot be served", func() {
		unlimited := createApp("unlimited", asking(`partitions: 9, config: {retention.ms: "-1"}`))
		wrong := createApp("wrong", asking(`config: {retention.ms: forever}`))
		younger := createApp("younger", asking(`config: {max.message.bytes: "128"}`))

		wrong.failsWith("retention.ms")
		younger.failsWith("max.message.bytes")
		orders.comesToHave(`spec: {partitions: 9, replicas: 1, config: {retention.ms: "-1", max.message.bytes: "64"}}`)
		admit(unlimited)
		unlimited.succeeds()
		shop.succeeds()

		unlimited.remove()
		kafkaUsers.named("$NS-unlimited").goes()
		orders.comesToHave(`spec: {partitions: 9, config: {retention.ms: "1000"}}`)
		wrong.remove()
		younger.remove()
	})

	It("makes any topic that Kafka allows, and fails only the app that asks for another", func() {
		misnamed := createApp("misnamed", `kafkaTopics: [{topicName: Not_A_Name}, {topicName: "two words"}]`)
		defer misnamed.remove()
		admit(misnamed)
		misnamed.failsWith("two words")
		topics.named("not-a-name-mzc3w06n").comesToHave(`spec: {topicName: Not_A_Name}`)

		shop.change(asking(`partitions: 5, config: {retention.ms: "2000"}`))

		orders.comesToHave(`spec: {config: {retention.ms: "2000", max.message.bytes: null}}`)
		shop.succeeds()
	})

	It("keeps a topic that no app wants any more", func() {
		shop.remove()

		kafkaUsers.named("$NS-shop").goes()
		orders.keeps(`spec: {partitions: 9}`)
	})

	It("is not taken from another environment", func() {
		other := environments.named("$NS-other").create(plainEnvironment,
			withProviders(`kafka: {mode: operator, cluster: {name: $NS}}`))

		other.failsWith("Kafka")

		kafkas.named("$NS").belongsTo(env)
		kafkas.named("$NS").has(`metadata: {labels: {env: $NS}}`)
	})
})
