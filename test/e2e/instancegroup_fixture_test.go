//go:build e2e

package e2e_test

import (
	"context"
	"encoding/json"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	groupv1 "github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/test/internal/awssim"
)

// simulated keeps other specs' pods from Nodes that have no kubelet.
var simulated = corev1.Taint{Key: "lab.test/simulated", Value: "true", Effect: corev1.TaintEffectNoSchedule}

// simulateAWS starts fakeaws with those flags, and returns the flags of Helm that point the controller at it.
func simulateAWS(ctx context.Context, flags ...string) []string {
	GinkgoHelper()
	address := run(ctx, "kubectl", "get", "node/lab", `--output=jsonpath={.status.addresses[?(@.type=="InternalIP")].address}`)
	Expect(address).NotTo(BeEmpty())
	account, err := awssim.Start(ctx, filepath.Join(repository, "bin/fakeaws"), address, labPath("kubeconfig"), flags...)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(account.Close)

	var env []corev1.EnvVar
	for _, variable := range account.Env {
		name, value, _ := strings.Cut(variable, "=")
		env = append(env, corev1.EnvVar{Name: name, Value: value})
	}
	encoded, err := json.Marshal(env) // Helm's --set would make a boolean of "true".
	Expect(err).NotTo(HaveOccurred())
	return []string{"--set=flags.progress-interval=500ms", "--set-json=env=" + string(encoded)}
}

func exampleGroup(namespace string) *groupv1.InstanceGroup {
	GinkgoHelper()
	group := readExample("instancegroup/workers")[0].(*groupv1.InstanceGroup)
	group.Namespace = namespace
	group.Spec.EKS.Configuration.Taints = []corev1.Taint{simulated}
	return group
}
