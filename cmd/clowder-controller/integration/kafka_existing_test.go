package integration_test

import (
	. "github.com/onsi/ginkgo/v2"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("Kafka that is run elsewhere", func() {
	const orders = `kafkaTopics: [{topicName: orders}]`

	It("is announced once its Service, its authority and the app's topics exist", func() {
		installCRDs(strimziCRDs)
		env := createEnvironment(`kafka: {mode: app-interface, cluster: {name: central, namespace: $NS}}`)
		shop, plain := createApp("shop", orders), createApp("plain")
		env.failsWith("central-kafka-bootstrap")
		plain.isTold(`{publicPort: 8000, kafka: null}`)

		services.Named("central-kafka-bootstrap").Create(`spec: {ports: [{port: 9092}]}`)
		env.succeeds()
		shop.failsWith("source: kafka", "orders")

		topic := topics.Named("orders").Create(`spec: {partitions: 1}`)
		shop.isTold(`kafka: {brokers: [{hostname: central-kafka-bootstrap.$NS.svc, port: 9092}], topics: [{name: orders}]}`)

		env.Edit(withProviders(`kafka: {cluster: {forceTLS: true}}`))
		shop.failsWith("central-cluster-ca-cert")
		CreateSecret("central-cluster-ca-cert", `ca.crt: authority`)
		shop.isTold(`kafka: {brokers: [{port: 9093, securityProtocol: SSL, cacert: authority}]}`)
		topic.Has(`metadata: {generation: 1, ownerReferences: null, labels: null}`)
	})

	It("is described by a Secret, which is followed, and needs no Strimzi", func() {
		createEnvironment(`kafka: {mode: managed, managedPrefix: stage-, managedSecretRef: {name: managed, namespace: $NS}}`)
		shop := createAppIn(anotherNamespace(), "shop", orders)
		shop.failsWith("managed")

		secret := CreateSecret("managed", `hostname: a.test, port: "9096", username: me, password: $SECRET`)
		shop.isTold(`kafka: {topics: [{requestedName: orders, name: stage-orders}],
			brokers: [{hostname: a.test, port: 9096, cacert: null, sasl: {password: $SECRET, saslMechanism: PLAIN}}]}`)

		secret.Edit(`stringData: {hostnames: "b.test,c.test"}`)
		shop.isTold(`kafka: {brokers: [{hostname: b.test}, {hostname: c.test}]}`)
	})
})
