package integration_test

import (
	"strings"
	"sync"

	. "github.com/onsi/ginkgo/v2"

	. "github.com/quintet-io/quintet/internal/fixture"
)

// The CRDs of other operators. The cluster has them only while a spec needs them.
const (
	strimziCRDs    = "cmd/clowder-controller/integration/testdata/strimzi.yaml"
	prometheusCRDs = "cmd/clowder-controller/integration/testdata/prometheus.yaml"
)

// labelledForAUser marks a Secret as Strimzi marks that of a KafkaUser.
const labelledForAUser = `metadata: {labels: {strimzi.io/kind: KafkaUser, strimzi.io/cluster: $NS}}`

var (
	kafkas     = KindOf("kafka.strimzi.io/v1beta2", "Kafka")
	connects   = KindOf("kafka.strimzi.io/v1beta2", "KafkaConnect")
	topics     = KindOf("kafka.strimzi.io/v1beta2", "KafkaTopic")
	kafkaUsers = KindOf("kafka.strimzi.io/v1beta2", "KafkaUser")
	monitors   = KindOf("monitoring.coreos.com/v1", "ServiceMonitor")
)

func installCRDs(file string) (uninstall func()) {
	GinkgoHelper()
	installed := Must(cluster.Apply(ctx, "", file))
	uninstall = sync.OnceFunc(func() {
		for _, crd := range installed {
			CRDs.Named(crd.GetName()).Remove()
		}
		for _, crd := range installed {
			CRDs.Named(crd.GetName()).Goes()
		}
	})
	DeferCleanup(uninstall)
	return uninstall
}

// markReady reports one of Strimzi's objects as ready, with further fields in its status.
func markReady(o Object, fields ...string) {
	GinkgoHelper()
	observed := "observedGeneration: " + o.Appears().JSON("metadata", "generation")
	o.EditStatus(strings.Join(append(fields, observed, `conditions: [{type: Ready, status: "True"}]`), ", "))
}

// startBrokers does what Strimzi does for the environment's Kafka.
func startBrokers() {
	GinkgoHelper()
	CreateSecret("$NS-cluster-ca-cert", `ca.crt: authority`)
	markReady(kafkas.Named("$NS"), `listeners: [{name: tls, addresses: [{host: broker.test, port: 9093}]}]`)
}

// admit does what Strimzi does for an app's KafkaUser, and returns the user's Secret.
func admit(a app) Object {
	GinkgoHelper()
	name := "$NS-" + a.Name
	secret := CreateSecret(name, `password: $SECRET`, labelledForAUser)
	markReady(kafkaUsers.Named(name), "username: "+name, "secret: "+name)
	return secret
}
