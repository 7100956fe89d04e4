// Package integration_test runs the built controller, with the arguments and rights of its chart, against a real API
// server. It knows the controller as a user does, through manifests, flags, metrics and what happens in AWS.
//
// One controller serves the specs. Each spec, or each ordered group, has a namespace of its own, which is part of the
// name of all that its groups make. AWS is a fake in this process, whose instances register Nodes. The specs with the
// label moto run against that emulator instead.
package integration_test

import (
	"context"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

// aMoment is how long a spec watches for something that should not happen.
const aMoment = 300 * time.Millisecond

var (
	ctx     context.Context
	binary  string
	cluster *testbed.Cluster
	release *testbed.Release
	shared  *testbed.Controller
	// home is the controller's namespace, and namespace is the spec's.
	home, namespace string

	hurried = []string{
		"--progress-interval=100ms", "--resync-interval=1s", "--aws-fact-age=200ms", "--aws-image-age=200ms",
		"--aws-qps=5000", "--aws-burst=5000", "--max-api-retries=0",
	}
)

func TestIntegration(t *testing.T) {
	ctx = t.Context()
	RunSuite(t, "Instance group controller", aMoment)
}

var _ = BeforeSuite(func() {
	binary = Must(testbed.Build(ctx, "cmd/instancegroup-controller", GinkgoWriter))
	cluster = StartCluster(testbed.Options{
		CRDs: []string{"deploy/instancegroup-controller/crds"}, AddToScheme: v1alpha1.AddToScheme,
	})
	startFake()

	home = Must(cluster.Namespace(ctx))
	release = Must(cluster.Install(ctx, testbed.Chart{Name: "instancegroup-controller", Namespace: home, Set: []string{
		"configNamespace=" + home,
		"strategyResources[0].apiGroup=example.com", "strategyResources[0].resource=upgrades",
	}}))
	command := release.Command(binary, hurried...)
	command.Env = append(command.Env, fake.Env()...)
	shared = RunShared(command)
})

var _ = BeforeEach(OncePerOrdered, func() { namespace = EnterNamespace() })

var _ = JustAfterEach(func() {
	if !CurrentSpecReport().Failed() {
		return
	}
	for _, owner := range instanceGroups.All() {
		GinkgoWriter.Printf("%s: %s\n", owner, owner.JSON("status"))
	}
	for _, write := range fake.Writes(namespace) {
		GinkgoWriter.Println(write)
	}
	PrintLogs()
})

// runWith gives the shared controller further flags, for this spec.
func runWith(flags ...string) {
	GinkgoHelper()
	rerun(flags, nil)
}

// rerun gives it further flags and variables.
func rerun(flags, env []string) {
	GinkgoHelper()
	usual := shared.Command
	shared.Command.Args, shared.Command.Env = slices.Concat(usual.Args, flags), slices.Concat(usual.Env, env)
	DeferCleanup(func() error {
		shared.Command = usual
		return shared.Restart(ctx)
	})
	Expect(shared.Restart(ctx)).To(Succeed())
}
