package failover_test

import (
	"context"
	"fmt"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/test/rig"
)

// These specs are timed, so they exist only with -trials, as in `make soak`.
var _ = Describe("After SIGTERM to the leader", Label("minio"), Ordered, ContinueOnFailure, func() {
	if *trials == 0 {
		return
	}
	var (
		bench *rig.Rig
		all   []*replicas
	)

	BeforeAll(func(ctx SpecContext) { bench, all = startAll(ctx) })

	DescribeTable("new work is delayed by under 3 s", func(ctx SpecContext, hang bool) {
		delays := make([][]time.Duration, len(all))
		for range *trials {
			resume := func() {}
			if hang {
				resume = hangServers(ctx, bench, all)
			}
			fixture.EachSideBySide(all, func(r *replicas) {
				at := slices.Index(all, r)
				delays[at] = append(delays[at], r.timeHandover(ctx))
			})
			resume()
			fixture.EachSideBySide(all, func(r *replicas) {
				r.addStandby(ctx)
				r.awaitSettled(ctx, r.objects-1, r.objects)
			})
		}
		for at, r := range all {
			slices.Sort(delays[at])
			AddReportEntry(r.domain.Controller(), fmt.Sprintf("median %.2f s, longest %.2f s, of %d",
				delays[at][*trials/2].Seconds(), delays[at][*trials-1].Seconds(), *trials))
		}
		Expect(slices.Concat(delays...)).To(HaveEach(BeNumerically("<", 3*time.Second)))
	},
		Entry("at rest", false),
		Entry("while Git, S3 and AWS leave its calls unanswered", true),
	)
})

// timeHandover measures from SIGTERM to the standby's first write for an object that the leader never saw.
func (r *replicas) timeHandover(ctx context.Context) time.Duration {
	signalled := time.Now()
	r.Expect(r.leader.Stop()).To(Succeed())
	fresh := r.create(ctx)
	r.awaitSuccession()
	return r.awaitAction(r.leader, fresh).Received.Sub(signalled)
}
