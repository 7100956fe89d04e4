// Package failover_test runs two replicas of each of the five controllers, and takes the leader away in each way that
// it can go.
package failover_test

import (
	"flag"
	"sync"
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

// sideBySide takes a step with each controller at once, since most of a step is waiting.
func sideBySide(all []*replicas, step func(*replicas)) {
	var steps sync.WaitGroup
	for _, each := range all {
		steps.Go(func() {
			defer GinkgoRecover()
			step(each)
		})
	}
	steps.Wait()
	if CurrentSpecReport().Failed() {
		Fail("a step failed") // This only ends the spec, whose report keeps the first failure.
	}
}
