// Package integration_test runs the built controller, with the arguments and rights of its chart, against a real API
// server. It knows the controller only as a user does: through manifests, flags and metrics.
//
// One controller serves most specs. Each spec, or each ordered group, has a namespace of its own and an environment of
// the same name. In a spec's YAML, $NS stands for that name.
package integration_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
	"github.com/quintet-io/quintet/internal/testbed"
)

const (
	// patience bounds a wait for something that should happen at once, on a busy machine.
	patience = 20 * time.Second
	// aMoment is how long a spec watches for something that should not happen.
	aMoment = 300 * time.Millisecond
	// aStatusDelay outlasts the time for which a status that is not ready may be held back.
	aStatusDelay = 1300 * time.Millisecond
)

var (
	ctx     context.Context
	binary  string
	cluster *testbed.Cluster
	release *testbed.Release
	shared  *testbed.Controller
	// home is the controller's namespace, and namespace is the spec's.
	home, namespace string
)

func TestIntegration(t *testing.T) {
	ctx = t.Context()
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(patience)
	SetDefaultEventuallyPollingInterval(25 * time.Millisecond)
	SetDefaultConsistentlyDuration(aMoment)
	SetDefaultConsistentlyPollingInterval(100 * time.Millisecond)
	RunSpecs(t, "Clowder controller")
}

var _ = BeforeSuite(func() {
	binary = must(testbed.Build(ctx, "cmd/clowder-controller", GinkgoWriter))
	cluster = must(testbed.Start(ctx, testbed.Options{
		CRDs:        []string{"deploy/clowder-controller/crds"},
		AddToScheme: v1alpha1.AddToScheme,
	}))
	DeferCleanup(cluster.Stop)

	home = must(cluster.Namespace(ctx))
	release = must(cluster.Install(ctx, testbed.Chart{Name: "clowder-controller", Namespace: home}))
	shared = run(configuredBy("testdata/clowder_config.json"))
})

var _ = BeforeEach(OncePerOrdered, func() {
	namespace = anotherNamespace()
	DeferCleanup(cluster.Client.DeleteAllOf, ctx, &v1alpha1.ClowdEnvironment{})
})

var _ = JustAfterEach(func() {
	if !CurrentSpecReport().Failed() {
		return
	}
	for _, owner := range slices.Concat(environments.all(), apps.all(), invocations.all()) {
		GinkgoWriter.Printf("%s: %s\n", owner, owner.json("status"))
	}
	for line := range strings.Lines(shared.Logs()) {
		if strings.Contains(line, namespace) {
			GinkgoWriter.Print(line)
		}
	}
})

// anotherNamespace creates a namespace whose apps are deleted after the spec.
func anotherNamespace() string {
	GinkgoHelper()
	name := must(cluster.Namespace(ctx))
	DeferCleanup(cluster.Client.DeleteAllOf, ctx, &v1alpha1.ClowdApp{}, client.InNamespace(name))
	DeferCleanup(cluster.Client.DeleteAllOf, ctx, &v1alpha1.ClowdJobInvocation{}, client.InNamespace(name))
	return name
}

// must returns the value of a step that has to succeed.
func must[T any](value T, err error) T {
	GinkgoHelper()
	Expect(err).NotTo(HaveOccurred())
	return value
}
