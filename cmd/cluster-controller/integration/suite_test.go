// Package integration_test runs the built controller, with the arguments and rights of its chart, against a real API
// server. It knows the controller as a user does, through manifests, flags and metrics, and as the head's agent does.
//
// One controller serves most specs. Each spec, or each ordered group, has a namespace of its own. Pods are simulated,
// and the batch system is a [scheduler] in this process.
package integration_test

import (
	"context"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/cluster/v1alpha1"
	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
	"github.com/quintet-io/quintet/internal/testbed/kubelet"
)

const (
	// aMoment is how long a spec watches for something that should not happen.
	aMoment = 300 * time.Millisecond
	// aStatusDelay outlasts the time for which a status may be held back.
	aStatusDelay = 1700 * time.Millisecond
)

var (
	ctx     context.Context
	binary  string
	cluster *testbed.Cluster
	node    *kubelet.Kubelet
	release *testbed.Release
	shared  *testbed.Controller
	// home is the controller's namespace, and namespace is the spec's.
	home, namespace string
)

func TestIntegration(t *testing.T) {
	ctx = t.Context()
	RunSuite(t, "Cluster controller", aMoment)
}

var _ = BeforeSuite(func() {
	binary = Must(testbed.Build(ctx, "cmd/cluster-controller", GinkgoWriter))
	cluster = StartCluster(testbed.Options{CRDs: []string{"deploy/cluster-controller/crds"}, AddToScheme: v1alpha1.AddToScheme})
	node = Must(kubelet.Start(ctx, cluster))
	DeferCleanup(node.Stop)

	home = Must(cluster.Namespace(ctx))
	release = Must(cluster.Install(ctx, testbed.Chart{Name: "cluster-controller", Namespace: home}))
	shared = RunShared(release.Command(binary))
})

var _ = BeforeEach(OncePerOrdered, func() {
	namespace = EnterNamespace()
	DeferCleanup(cluster.Client.DeleteAllOf, ctx, &v1alpha1.KubeCluster{}, client.InNamespace(namespace))
})

var _ = JustAfterEach(func() {
	if !CurrentSpecReport().Failed() {
		return
	}
	for _, owner := range kubeClusters.All() {
		GinkgoWriter.Printf("%s: %s\n", owner, owner.JSON("status"))
	}
	PrintLogs()
})

// runWith replaces the shared controller, for this spec, by one with further flags.
func runWith(flags ...string) {
	GinkgoHelper()
	WithoutSharedController()
	Run(release.Command(binary, flags...))
}
