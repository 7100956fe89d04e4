// Package integration_test runs the built controller, with the arguments and rights of its chart, against a real API
// server. It knows the controller only as a user does: through objects, flags and metrics.
//
// One cluster-scoped controller serves most specs. Each spec, or each ordered group, has a namespace of its own.
package integration_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/format"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
	"github.com/quintet-io/quintet/internal/testbed"
)

const (
	// patience bounds a wait for something that should happen at once, on a busy machine.
	patience = 20 * time.Second
	// aMoment is how long a spec watches for something that should not happen.
	aMoment = time.Second
	// schedulingTimeout is short because its clock, unlike the others, cannot be set back to before the pod was made.
	schedulingTimeout = time.Second
)

var (
	ctx       context.Context
	binary    string
	cluster   *testbed.Cluster
	shared    *testbed.Controller
	namespace string
)

func TestIntegration(t *testing.T) {
	ctx = t.Context()
	RegisterFailHandler(Fail)
	format.RegisterCustomFormatter(formatStatus)
	SetDefaultEventuallyTimeout(patience)
	SetDefaultEventuallyPollingInterval(30 * time.Millisecond)
	SetDefaultConsistentlyDuration(aMoment)
	SetDefaultConsistentlyPollingInterval(100 * time.Millisecond)
	RunSpecs(t, "Session controller")
}

var _ = BeforeSuite(func() {
	binary = must(testbed.Build(ctx, "cmd/session-controller", GinkgoWriter))
	cluster = must(testbed.Start(ctx, testbed.Options{
		CRDs:        []string{"deploy/session-controller/crds"},
		AddToScheme: v1alpha1.AddToScheme,
	}))
	DeferCleanup(cluster.Stop)

	namespace = must(cluster.Namespace(ctx))
	shared = run(install("clusterScoped=true").Command(binary, "--scheduling-timeout="+schedulingTimeout.String()))
})

var _ = BeforeEach(OncePerOrdered, func() {
	namespace = must(cluster.Namespace(ctx))
	DeferCleanup(cluster.Client.DeleteAllOf, ctx, &v1alpha1.AmaltheaSession{}, client.InNamespace(namespace))
})

var _ = JustAfterEach(func() {
	if !CurrentSpecReport().Failed() {
		return
	}
	for line := range strings.Lines(shared.Logs()) {
		if strings.Contains(line, namespace) {
			fmt.Fprint(GinkgoWriter, line)
		}
	}
})

// formatStatus shows a status in a failure as kubectl would.
func formatStatus(value any) (string, bool) {
	if _, isStatus := value.(status); !isStatus {
		return "", false
	}
	text, err := yaml.Marshal(value)
	return "\n" + string(text), err == nil
}

// must returns the value of a step that has to succeed.
func must[T any](value T, err error) T {
	GinkgoHelper()
	Expect(err).NotTo(HaveOccurred())
	return value
}

func ago(duration time.Duration) time.Time {
	return time.Now().Add(-duration).Truncate(time.Second)
}
