package testbed_test

import (
	"context"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/internal/testbed"
)

var (
	cluster   *testbed.Cluster
	namespace string
)

func TestTestbed(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(30 * time.Second)
	SetDefaultConsistentlyDuration(300 * time.Millisecond)
	RunSpecs(t, "Testbed")
}

var _ = BeforeSuite(func(ctx context.Context) {
	var err error
	cluster, err = testbed.Start(ctx, testbed.Options{CRDs: []string{"internal/testbed/testdata/crds"}})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(cluster.Stop)
})

var _ = BeforeEach(func(ctx context.Context) {
	var err error
	namespace, err = cluster.Namespace(ctx)
	Expect(err).NotTo(HaveOccurred())
})
