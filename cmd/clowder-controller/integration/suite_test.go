// Package integration_test runs the built controller, with the arguments and rights of its chart, against a real API
// server. It knows the controller only as a user does: through manifests, flags and metrics.
//
// One controller serves most specs. Each spec, or each ordered group, has a namespace of its own and an environment of
// the same name. In a spec's YAML, $NS stands for that name.
package integration_test

import (
	"context"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

const (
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
	RunSuite(t, "Clowder controller", aMoment)
}

var _ = BeforeSuite(func() {
	binary = Must(testbed.Build(ctx, "cmd/clowder-controller", GinkgoWriter))
	cluster = StartCluster(testbed.Options{
		CRDs:        []string{"deploy/clowder-controller/crds"},
		AddToScheme: v1alpha1.AddToScheme,
	})

	home = Must(cluster.Namespace(ctx))
	release = Must(cluster.Install(ctx, testbed.Chart{Name: "clowder-controller", Namespace: home}))
	shared = RunShared(configuredBy("testdata/clowder_config.json"))
})

var _ = BeforeEach(OncePerOrdered, func() {
	namespace = emptiedAfterSpec(EnterNamespace())
	DeferCleanup(cluster.Client.DeleteAllOf, ctx, &v1alpha1.ClowdEnvironment{})
})

var _ = JustAfterEach(func() {
	if !CurrentSpecReport().Failed() {
		return
	}
	for _, owner := range slices.Concat(environments.All(), apps.All(), invocations.All()) {
		GinkgoWriter.Printf("%s: %s\n", owner, owner.JSON("status"))
	}
	PrintLogs()
})

// anotherNamespace creates a namespace whose apps are deleted after the spec.
func anotherNamespace() string {
	GinkgoHelper()
	return emptiedAfterSpec(Must(cluster.Namespace(ctx)))
}

func emptiedAfterSpec(name string) string {
	DeferCleanup(cluster.Client.DeleteAllOf, ctx, &v1alpha1.ClowdApp{}, client.InNamespace(name))
	DeferCleanup(cluster.Client.DeleteAllOf, ctx, &v1alpha1.ClowdJobInvocation{}, client.InNamespace(name))
	return name
}
