package integration_test

import (
	"encoding/json"
	"fmt"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

// The labels are spelled out, since users' selectors depend on every letter.
const (
	nameLabel = "kubeclusetr.org/clusetr-name"
	roleLabel = "kubeclusetr.org/clusetr-role"
)

var (
	services = KindOf("v1", "Service")
	claims   = KindOf("v1", "PersistentVolumeClaim")
)

func labelsOf(clusterType, replicaType string, index int) string {
	return fmt.Sprintf(`kubeclusetr.org/controller-name: kubecluster-controller, %s: hpc, kubeclusetr.org/clusetr-type: %s,
		kubeclusetr.org/replica-type: %s, kubeclusetr.org/replica-index: "%d"`, nameLabel, clusterType, replicaType, index)
}

// uids maps the name of each object of a kind to its UID.
func uids(of Kind) map[string]string {
	GinkgoHelper()
	list := &metav1.PartialObjectMetadataList{TypeMeta: metav1.TypeMeta{APIVersion: of.APIVersion, Kind: of.Name + "List"}}
	Expect(cluster.Client.List(ctx, list, client.InNamespace(namespace))).To(Succeed())
	found := map[string]string{}
	for _, item := range list.Items {
		found[item.Name] = string(item.UID)
	}
	return found
}

// namesOf returns a function that lists the objects of a kind.
func namesOf(kind Kind) func() []string {
	return func() (names []string) {
		GinkgoHelper()
		for _, object := range kind.All() {
			names = append(names, object.Name)
		}
		return names
	}
}

// hasReplicas waits until there are just those pods, and a Service for each.
func hasReplicas(names ...string) {
	GinkgoHelper()
	Eventually(namesOf(Pods)).Should(ConsistOf(names))
	Eventually(namesOf(services)).Should(ConsistOf(names))
}

// keepsPods expects those very pods for a moment, none of them being deleted.
func keepsPods(before map[string]string) {
	GinkgoHelper()
	Consistently(uids).WithArguments(Pods).Should(Equal(before))
	for name := range before {
		Pods.Named(name).Has(`metadata: {deletionTimestamp: null}`)
	}
}

// isReplacedWhen waits for another object of that name to follow the action.
func isReplacedWhen(object Object, action func()) {
	GinkgoHelper()
	before := object.Appears().UID()
	action()
	Eventually(object.UID).ShouldNot(BeElementOf("", before), "%s should be replaced", object)
}

func pod(name string) corev1.Pod {
	GinkgoHelper()
	return Read[corev1.Pod](Pods.Named(name).Appears())
}

func mainOf(podName string) corev1.Container {
	GinkgoHelper()
	containers := pod(podName).Spec.Containers
	return containers[slices.IndexFunc(containers, func(container corev1.Container) bool { return container.Name == "kubenode" })]
}

// variables gives each one's value, or the path of the field that it refers to.
func variables(container corev1.Container) map[string]string {
	values := map[string]string{}
	for _, variable := range container.Env {
		values[variable.Name] = variable.Value
		if variable.ValueFrom != nil && variable.ValueFrom.FieldRef != nil {
			values[variable.Name] = variable.ValueFrom.FieldRef.FieldPath
		}
	}
	return values
}

// include matches a map that has at least those entries.
func include(entries map[string]string) types.GomegaMatcher {
	var matchers []types.GomegaMatcher
	for key, value := range entries {
		matchers = append(matchers, HaveKeyWithValue(key, value))
	}
	return And(matchers...)
}

func ports(container corev1.Container) map[string]int32 {
	numbers := map[string]int32{}
	for _, port := range container.Ports {
		numbers[port.Name] = port.ContainerPort
	}
	return numbers
}

func servicePorts(name string) map[string]int32 {
	GinkgoHelper()
	numbers := map[string]int32{}
	for _, port := range Read[[]corev1.ServicePort](services.Named(name).Appears(), "spec", "ports") {
		numbers[port.Name] = port.Port
	}
	return numbers
}

// nodeOf is what a pod's agent is told of itself.
func nodeOf(podName string) (node batch.Node) {
	GinkgoHelper()
	Expect(json.Unmarshal([]byte(variables(mainOf(podName))[batch.NodeVariable]), &node)).To(Succeed())
	return node
}

// storedConfig is what a starting head would read.
func storedConfig() (config batch.Config) {
	GinkgoHelper()
	Expect(json.Unmarshal([]byte(ConfigMaps.Named("hpc").Appears().Text("data", batch.ConfigKey)), &config)).To(Succeed())
	return config
}

// secretOf is the Secret that a pod mounts.
func secretOf(podName string) Object {
	GinkgoHelper()
	var volumes []corev1.Volume
	Expect(pod(podName).Spec.Volumes).To(ContainElement(HaveField("Secret", Not(BeNil())), &volumes))
	return Secrets.Named(volumes[0].Secret.SecretName)
}

func mungeKey() string {
	GinkgoHelper()
	return secretOf(head).Appears().Value(batch.MungeKey)
}

// The rest plays the node.

func inNamespace(name string) client.ObjectKey {
	return client.ObjectKey{Namespace: namespace, Name: name}
}

func setStatus(podName string, change func(*corev1.PodStatus)) {
	GinkgoHelper()
	Expect(cluster.Node.SetPodStatus(ctx, inNamespace(Pods.Named(podName).Appears().Name), change)).To(Succeed())
}

func exit(podName string, code int32) {
	GinkgoHelper()
	Pods.Named(podName).ComesToHave(`status: {phase: Running}`)
	Expect(cluster.Node.EndPod(ctx, inNamespace(podName), code)).To(Succeed())
}

func evict(podName string) {
	GinkgoHelper()
	setStatus(podName, func(status *corev1.PodStatus) {
		*status = corev1.PodStatus{Phase: corev1.PodFailed, Reason: "Evicted", QOSClass: status.QOSClass}
	})
}

// pause holds up a step for one pod, or for all, until it is resumed or the spec ends.
func pause(podName string, step testbed.Step) (resume func()) {
	resume = cluster.Node.Pause(namespace, podName, step)
	DeferCleanup(resume)
	return resume
}
