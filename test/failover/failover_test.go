package failover_test

import (
	"context"
	"net/http"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
	"github.com/quintet-io/quintet/test/rig"
)

// The specs follow each controller's Lease from one replica to the next.
var _ = Describe("Of two replicas of each controller", Label("minio"), Ordered, func() {
	var (
		bench *rig.Rig
		all   []*replicas
	)

	BeforeAll(func(ctx SpecContext) { bench, all = startAll(ctx) })

	JustAfterEach(func() {
		for _, r := range all {
			r.showIfFailed()
		}
	})

	It("the standby writes nothing while the leader works", func() {
		fixture.EachSideBySide(all, func(r *replicas) {
			r.Expect(r.requestsOf(r.leader, isAction)).NotTo(BeEmpty())
			r.Expect(r.requestsOf(r.standby, func(testbed.Request) bool { return true })).
				To(HaveEach(HaveField("Verb", BeElementOf("get", "list", "watch"))))
		})
	})

	It("the leader hands over on SIGTERM, even while Git, S3 and AWS leave its calls unanswered", func(ctx SpecContext) {
		resume := hangServers(ctx, bench, all)
		fixture.EachSideBySide(all, func(r *replicas) {
			signalled := time.Now()
			r.Expect(r.leader.Stop()).To(Succeed())
			terms := r.history.since(r.awaitSuccession())
			r.Expect(terms).To(HaveLen(3))
			r.Expect(terms[1].holder).To(BeEmpty(), "the Lease was not released")
			r.Expect(terms[2].began).To(BeTemporally("<", signalled.Add(terms[0].duration)), "a crash would have been as quick")
		})
		resume()
		fixture.EachSideBySide(all, func(r *replicas) {
			interrupted, fresh := r.objects, r.create(ctx)
			r.addStandby(ctx)
			r.awaitSettled(ctx, interrupted, fresh)
		})
	})

	It("the standby waits out the Lease of a killed leader, and calls no server until then", func(ctx SpecContext) {
		fixture.EachSideBySide(all, func(r *replicas) {
			r.leader.Kill()
			waiting := r.create(ctx)
			r.awaitAttempts(r.standby, 2) // The leader's last calls have arrived by then.
			calls := r.outsideCalls()
			r.Eventually(func() string {
				latest := r.outsideCalls()
				holder := *r.lease(ctx).Spec.HolderIdentity
				if holder == r.leader.identity {
					r.Expect(latest).To(Equal(calls), "the standby has called a server")
				}
				return holder
			}).WithPolling(250 * time.Millisecond).Should(Equal(r.standby.identity))

			terms := r.history.since(r.awaitSuccession())
			r.Expect(terms).To(HaveLen(2))
			r.Expect(terms[1].began).To(BeTemporally(">=", terms[0].expiry()))
			r.addStandby(ctx)
			r.awaitSettled(ctx, waiting)
			if len(calls) > 0 {
				r.Expect(len(r.outsideCalls())).To(BeNumerically(">", len(calls)), "the work needed no server")
			}
		})
	})

	It("a leader that is cut off from the API server has exited before the standby leads", func(ctx SpecContext) {
		fixture.EachSideBySide(all, func(r *replicas) {
			interrupted := r.create(ctx)
			r.awaitAction(r.leader, interrupted)
			r.leader.network.Hang()
			former := r.awaitSuccession()
			r.Expect(former.Running()).To(BeFalse(), "it could still write to Git, S3 or AWS")
			r.Expect(former.Stop()).To(lostTheLease("took no renewal"))
			r.awaitSettled(ctx, interrupted, r.create(ctx))
		})
	})

	It("each has acted only during its own term", func() {
		fixture.EachSideBySide(all, func(r *replicas) {
			for _, one := range r.started {
				terms, actions := r.history.since(one), r.requestsOf(one, isAction)
				r.Expect(terms[1:]).NotTo(ContainElement(Satisfy(func(t term) bool { return t.holder == one.identity })))
				r.Expect(actions).To(HaveEach(HaveField("Received", BeTemporally(">", terms[0].began))))
				if len(terms) > 1 {
					r.Expect(actions).To(HaveEach(HaveField("Received", BeTemporally("<", terms[1].began))))
				}
			}
		})
	})

	It("a leader whose Lease is taken exits as soon as it reads that, and leaves it to the taker", func(ctx SpecContext) {
		fixture.EachSideBySide(all, func(r *replicas) {
			now := metav1.NowMicro().UTC().Format(metav1.RFC3339Micro)
			r.Expect(bench.Client.Patch(ctx, r.lease(ctx), client.RawPatch(types.MergePatchType,
				[]byte(`{"spec": {"holderIdentity": "another", "acquireTime": "`+now+`", "renewTime": "`+now+`"}}`)))).To(Succeed())
			r.Eventually(r.leader.Running).Should(BeFalse())
			r.Expect(r.leader.Stop()).To(lostTheLease(`its holder is now "another"`))

			attempts := r.requestsOf(r.leader, isElection)
			refused := slices.IndexFunc(attempts, func(request testbed.Request) bool { return request.Code == http.StatusConflict })
			r.Expect(attempts[refused+1:]).To(ConsistOf(HaveField("Verb", "get")))
			r.Expect(r.lease(ctx).Spec.HolderIdentity).To(HaveValue(Equal("another")))
		})
	})
})

func lostTheLease(why string) OmegaMatcher {
	return MatchError(And(ContainSubstring("exit status 1"), MatchRegexp("lost the Lease .*"+why)))
}

func (r *replicas) lease(ctx context.Context) *coordinationv1.Lease {
	var leases coordinationv1.LeaseList
	r.Expect(r.bench.Client.List(ctx, &leases, client.InNamespace(r.domain.Home()))).To(Succeed())
	r.Expect(leases.Items).To(HaveLen(1))
	return &leases.Items[0]
}
