package decide

import (
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/provider"
	"github.com/quintet-io/quintet/internal/children"
)

// reports plays Strimzi's part, by giving an object a status.
func (w *world) reports(kind, name, reported string) {
	object := w.objects.Get(children.Key{Kind: kind, Namespace: "shared", Name: name}).(*unstructured.Unstructured)
	overlay(w, &object.Object, "status: "+reported)
}

// runKafka stores the environment's plan, and has the cluster listen.
func (w *world) runKafka() {
	w.store("env", w.planEnvironment())
	w.reports("Kafka", "env", `{listeners: [{name: ext, addresses: [{host: node, port: 1}]},
		{name: tls, addresses: [{host: k, port: 9093}]}]}`)
	w.secret("shared/env-cluster-ca-cert", "ca.crt=CA")
}

func TestTheClusterComesBeforeConnectAndTheApps(t *testing.T) {
	w := newWorld(t, `kafka: {mode: operator}`)
	app, quiet := w.app("a", `kafkaTopics: [topicName: t]`), w.app("b", `{}`)
	w.Expect(w.planEnvironment()).To(failsWith("no listener"))
	w.Expect(planned(w.planEnvironment(), "KafkaConnect/env").Object).To(BeNil())
	w.Expect(w.plan(app).Err).To(MatchError(provider.ErrEnvNotReady))

	w.runKafka()
	w.Expect(w.field(planned(w.planEnvironment(), "KafkaConnect/env"), "spec", "bootstrapServers")).To(MatchYAML("k:9093"))
	w.Expect(w.section(quiet, "kafka")).To(
		Equal(`{"brokers":[{"authtype":"sasl","cacert":"CA","hostname":"k","port":9093,"sasl":{}}],"topics":[]}`))
	w.Expect(w.plan(app)).To(failsWith("KafkaUser 'env-a'"))

	w.reports("KafkaUser", "env-a", `{username: user, secret: env-a}`)
	w.secret("shared/env-a", "password=p")
	w.Expect(w.section(app, "kafka")).To(Equal(`{"brokers":[{"authtype":"sasl","cacert":"CA","hostname":"k","port":9093,"sasl":` +
		`{"password":"p","saslMechanism":"SCRAM-SHA-512","securityProtocol":"SASL_SSL","username":"user"},` +
		`"securityProtocol":"SASL_SSL"}],"topics":[{"name":"t","requestedName":"t"}]}`))
}

func TestTheClustersSpec(t *testing.T) {
	w := newWorld(t, `kafka: {mode: operator, pvc: true, enableLegacyStrimzi: true, clusterName: old,
		cluster: {name: new, replicas: 3, storageSize: 100Gi, resources: {limits: {cpu: "2"}}}}`)
	kafka := planned(w.planEnvironment(), "Kafka/old")
	for path, want := range map[string]string{
		"kafka.listeners":   `[{name: tcp, port: 9092, tls: false, type: internal}]`,
		"kafka.config":      `{default.replication.factor: "3", offsets.topic.replication.factor: "3"}`,
		"kafka.resources":   `{limits: {cpu: "2"}, requests: {cpu: 250m, memory: 600Mi}}`,
		"kafka.storage":     `{type: persistent-claim, size: 100Gi, deleteClaim: false}`,
		"zookeeper.storage": `{type: persistent-claim, size: 50Gi, deleteClaim: false}`,
	} {
		w.Expect(w.field(kafka, strings.Split("spec."+path, ".")...)).To(MatchYAML(want), path)
	}

	w.env.Spec.Providers.Kafka.Cluster.StorageSize = "lots"
	w.Expect(w.planEnvironment()).To(failsWith("storageSize"))
	w.uninstalled = true
	w.Expect(w.planEnvironment()).To(failsWith("does not serve Kafka"))
}

func TestTopicsMergeSafely(t *testing.T) {
	w := newWorld(t, `kafka: {mode: operator, enableLegacyStrimzi: true, cluster: {replicas: 2}}`)
	topic := func(fields string) string { return "kafkaTopics: [{topicName: t, " + fields + "}]" }
	oldest := w.app("a", topic(`config: {retention.ms: "-1", retention.bytes: "5", cleanup.policy: delete, max.message.bytes: "1"}`))
	w.app("b", topic(`partitions: 9, replicas: 5,
		config: {retention.ms: "7", retention.bytes: "10", cleanup.policy: "delete, compact"}`))
	bad, contrary := w.app("c", topic(`config: {retention.bytes: lots}`)), w.app("d", topic(`config: {max.message.bytes: "2"}`))
	w.runKafka()
	w.Expect(w.field(planned(w.planEnvironment(), "KafkaTopic/t"), "spec")).To(MatchYAML(`{partitions: 9, replicas: 2,
		config: {retention.ms: "-1", retention.bytes: "10", cleanup.policy: "compact,delete", max.message.bytes: "1"}}`))
	w.Expect(w.plan(oldest).Err).NotTo(HaveOccurred())
	w.Expect(w.plan(bad)).To(failsWith("must be a whole number"))
	w.Expect(w.plan(contrary)).To(failsWith("another app"))

	w.apps = []*v1alpha1.ClowdApp{contrary, oldest}
	w.Expect(w.plan(oldest).Err).NotTo(HaveOccurred(), "the topic has its value, whoever is older")
	w.apps = []*v1alpha1.ClowdApp{oldest}
	w.Expect(w.field(planned(w.planEnvironment(), "KafkaTopic/t"), "spec", "partitions")).To(MatchYAML("9"))
	w.apps = nil
	w.Expect(keysOf(w.store("env", w.planEnvironment()))).To(ContainElement("KafkaTopic/t"))
}

func TestTopicNamesStayNames(t *testing.T) {
	w := newWorld(t, `kafka: {mode: operator}`)
	app := w.app("a", `kafkaTopics: [topicName: Big_Topic, topicName: "a*"]`)
	w.runKafka()
	topics := slices.DeleteFunc(keysOf(w.owned["env"]), func(key string) bool { return !strings.HasPrefix(key, "KafkaTopic/") })
	w.Expect(topics).To(ConsistOf(MatchRegexp("/big-topic-[a-z0-9]{8}$")))
	w.Expect(w.field(planned(w.planEnvironment(), topics[0]), "spec", "topicName")).To(MatchYAML("Big_Topic"))
	w.Expect(w.field(planned(w.planEnvironment(), "KafkaUser/env-a"), "spec")).NotTo(ContainSubstring("a*"))
	w.Expect(w.plan(app)).To(failsWith(`topic "a*" may hold only`))
}

func TestUsersOutlastAFailure(t *testing.T) {
	w := newWorld(t, `kafka: {mode: operator}`)
	w.app("a", `kafkaTopics: [topicName: t]`)
	w.runKafka()
	w.uninstalled = true
	w.Expect(keysOf(w.store("env", w.planEnvironment()))).To(ContainElements("KafkaUser/env-a", "KafkaUser/env-connect"))
}

func TestNothingIsPutInAnotherEnvironmentsCluster(t *testing.T) {
	w := newWorld(t, `kafka: {mode: operator, cluster: {name: env}}`)
	w.runKafka()
	w.env.Name, w.env.UID = "other", "other"
	w.Expect(w.planEnvironment()).To(failsWith(`belongs to the environment "env"`))
	w.Expect(planned(w.planEnvironment(), "KafkaUser/other-connect").Object).To(BeNil())
}

func TestManagedBrokers(t *testing.T) {
	w := newWorld(t, `kafka: {mode: managed, managedPrefix: p., managedSecretRef: {name: msk, namespace: ops}}`)
	w.secret("ops/msk", "hostname=unused", "hostnames=k1, k2", "port=9096", "username=u", "password=p")
	w.Expect(w.section(w.app("a", `kafkaTopics: [topicName: t]`), "kafka")).To(
		MatchRegexp(`"hostname":"k1","port":9096.*"saslMechanism":"PLAIN".*"hostname":"k2".*"name":"p.t"`))
	w.Expect(w.section(w.app("b", `{}`), "kafka")).To(BeEmpty())
}
