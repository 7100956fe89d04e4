// Package failover_test runs two replicas of each of the five controllers, and takes the leader away in each way that
// it can go.
package failover_test

import (
	"flag"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

var trials = flag.Int("trials", 0, "how many times to measure each controller's delay after SIGTERM")

func TestFailover(t *testing.T) {
	RegisterFailHandler(Fail)
	log.SetLogger(GinkgoLogr)
	RunSpecs(t, "Failover")
}
