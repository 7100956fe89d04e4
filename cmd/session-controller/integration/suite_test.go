// Package integration_test runs the built controller, with the arguments and rights of its chart, against a real API
// server. It knows the controller only as a user does: through objects, flags and metrics.
//
// One cluster-scoped controller serves most specs. Each spec, or each ordered group, has a namespace of its own.
package integration_test

import (
	"context"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega/format"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

const (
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
	format.RegisterCustomFormatter(formatStatus)
	RunSuite(t, "Session controller", aMoment)
}

var _ = BeforeSuite(func() {
	binary = Must(testbed.Build(ctx, "cmd/session-controller", GinkgoWriter))
	cluster = StartCluster(testbed.Options{
		CRDs:        []string{"deploy/session-controller/crds"},
		AddToScheme: v1alpha1.AddToScheme,
	})

	namespace = EnterNamespace()
	shared = RunShared(install("clusterScoped=true").Command(binary, "--scheduling-timeout="+schedulingTimeout.String()))
})

var _ = BeforeEach(OncePerOrdered, func() {
	namespace = EnterNamespace()
	DeferCleanup(cluster.Client.DeleteAllOf, ctx, &v1alpha1.AmaltheaSession{}, client.InNamespace(namespace))
})

var _ = JustAfterEach(func() {
	if CurrentSpecReport().Failed() {
		PrintLogs()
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

func ago(duration time.Duration) time.Time {
	return time.Now().Add(-duration).Truncate(time.Second)
}
