package integration_test

import (
	"strings"
	"sync"

	. "github.com/onsi/ginkgo/v2"
)

// The CRDs of other operators. The cluster has them only while a spec needs them.
const (
	strimziCRDs    = "cmd/clowder-controller/integration/testdata/strimzi.yaml"
	prometheusCRDs = "cmd/clowder-controller/integration/testdata/prometheus.yaml"
)

var (
	crds       = kind{"apiextensions.k8s.io/v1", "CustomResourceDefinition"}
	kafkas     = kind{"kafka.strimzi.io/v1beta2", "Kafka"}
	connects   = kind{"kafka.strimzi.io/v1beta2", "KafkaConnect"}
	topics     = kind{"kafka.strimzi.io/v1beta2", "KafkaTopic"}
	kafkaUsers = kind{"kafka.strimzi.io/v1beta2", "KafkaUser"}
	monitors   = kind{"monitoring.coreos.com/v1", "ServiceMonitor"}
)

func installCRDs(file string) (uninstall func()) {
	GinkgoHelper()
	installed := must(cluster.Apply(ctx, "", file))
	uninstall = sync.OnceFunc(func() {
		for _, crd := range installed {
			crds.named(crd.GetName()).remove()
		}
		for _, crd := range installed {
			crds.named(crd.GetName()).goes()
		}
	})
	DeferCleanup(uninstall)
	return uninstall
}

// markReady reports one of Strimzi's objects as ready, with further fields in its status.
func markReady(o object, fields ...string) {
	GinkgoHelper()
	observed := "observedGeneration: " + o.appears().json("metadata", "generation")
	o.editStatus(strings.Join(append(fields, observed, `conditions: [{type: Ready, status: "True"}]`), ", "))
}

// startBrokers does what Strimzi does for the environment's Kafka.
func startBrokers() {
	GinkgoHelper()
	createSecret("$NS-cluster-ca-cert", `ca.crt: authority`)
	markReady(kafkas.named("$NS"), `listeners: [{name: tls, addresses: [{host: broker.test, port: 9093}]}]`)
}

// admit does what Strimzi does for an app's KafkaUser, and returns the user's Secret.
func admit(a app) object {
	GinkgoHelper()
	name := "$NS-" + a.name
	secret := createSecret(name, `password: $SECRET`)
	markReady(kafkaUsers.named(name), "username: "+name, "secret: "+name)
	return secret
}
