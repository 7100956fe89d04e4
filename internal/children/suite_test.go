package children_test

import (
	"context"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/internal/testbed"
)

var (
	bed *testbed.Cluster
	// account has only the rights that a Syncer is documented to need.
	account testbed.Identity
)

func TestChildren(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(30 * time.Second)
	RunSpecs(t, "Children")
}

var _ = BeforeSuite(func(ctx context.Context) {
	var err error
	bed, err = testbed.Start(ctx, testbed.Options{CRDs: []string{"internal/children/testdata/widgets.yaml"}})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(bed.Stop)
	Expect(bed.Apply(ctx, "default", "internal/children/testdata/rights.yaml")).NotTo(BeEmpty())
	account, err = bed.ServiceAccount(ctx, "default", "syncer")
	Expect(err).NotTo(HaveOccurred())
})
