package integration_test

import (
	. "github.com/onsi/ginkgo/v2"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

// install installs the chart in the spec's namespace.
func install(values ...string) *testbed.Release {
	GinkgoHelper()
	return Must(cluster.Install(ctx, testbed.Chart{Name: "session-controller", Namespace: namespace, Set: values}))
}
