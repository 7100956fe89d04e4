package failover_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
	"github.com/quintet-io/quintet/internal/testbed/servers"
	"github.com/quintet-io/quintet/test/rig"
)

// replicas are those of one controller, with its workload. An assertion's failure names the controller.
type replicas struct {
	Gomega
	bench   *rig.Rig
	domain  rig.Domain
	load    rig.Workload
	audit   *testbed.Audit
	history *history

	leader, standby *replica
	started         []*replica
	objects         int
}

// startAll gives each controller a leader with a settled object, and a standby. It belongs in a BeforeAll.
func startAll(ctx context.Context) (*rig.Rig, []*replicas) {
	bench, err := rig.Start(ctx, rig.Options{Progress: GinkgoWriter})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(bench.Stop)
	var all []*replicas
	for _, domain := range rig.Domains {
		r := &replicas{bench: bench, domain: domain, load: bench.Workload(domain), audit: bench.Audit(bench.Command(domain).As.User)}
		r.Gomega = NewGomega(func(message string, skip ...int) { Fail(domain.Controller()+": "+message, append(skip, 0)[0]+1) })
		r.SetDefaultEventuallyTimeout(2 * time.Minute)
		r.SetDefaultEventuallyPollingInterval(100 * time.Millisecond)
		r.history, err = watchLease(ctx, bench, domain)
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(r.close)
		all = append(all, r)
	}
	fixture.EachSideBySide(all, func(r *replicas) {
		r.standby = r.add(ctx)
		r.awaitSuccession()
		r.Expect(r.load.SetUp(ctx)).To(Succeed())
		r.addStandby(ctx)
		r.awaitSettled(ctx, r.create(ctx))
	})
	return bench, all
}

func (r *replicas) close() {
	r.history.watch.Stop()
	for _, one := range r.started {
		one.Kill()
		one.network.Down()
	}
}

// addStandby returns once the new replica has found the Lease taken.
func (r *replicas) addStandby(ctx context.Context) {
	r.standby = r.add(ctx)
	r.awaitAttempts(r.standby, 1)
}

// awaitAttempts returns once a replica has tried that many more times to take or renew the Lease.
func (r *replicas) awaitAttempts(one *replica, more int) {
	attempts := func() int { return len(r.requestsOf(one, isElection)) }
	r.Eventually(attempts).WithPolling(250 * time.Millisecond).Should(BeNumerically(">=", attempts()+more))
}

// awaitSuccession returns the former leader, once the standby has taken its place.
func (r *replicas) awaitSuccession() (former *replica) {
	r.Eventually(r.history.holder).Should(Equal(r.standby.identity))
	former, r.leader, r.standby = r.leader, r.standby, nil
	return former
}

// create returns the number of a new object.
func (r *replicas) create(ctx context.Context) int {
	r.objects++
	r.Expect(r.load.Create(ctx, r.objects)).To(Succeed())
	return r.objects
}

// awaitSettled returns once the objects are ready, and all that they need exists.
func (r *replicas) awaitSettled(ctx context.Context, objects ...int) {
	for _, n := range objects {
		r.Eventually(func(g Gomega) {
			g.Expect(r.load.Settled(ctx, n)).To(Succeed())
			inventory, err := r.load.Inventory(ctx)
			g.Expect(err).NotTo(HaveOccurred())
			for name, state := range r.load.Expected(n, 0) {
				g.Expect(inventory).To(HaveKeyWithValue(name, HaveField("State", state)))
			}
		}).WithPolling(250 * time.Millisecond).Should(Succeed())
	}
}

// awaitAction returns a replica's first action for an object.
func (r *replicas) awaitAction(one *replica, n int) testbed.Request {
	var actions []testbed.Request
	r.Eventually(func() []testbed.Request {
		actions = r.requestsOf(one, func(request testbed.Request) bool {
			return isAction(request) && strings.Contains(request.Name, rig.Name(n))
		})
		return actions
	}).ShouldNot(BeEmpty(), "it has done nothing for %s", rig.Name(n))
	return actions[0]
}

// outsideCalls lists what the controller has asked of Git, S3 and AWS. The platform's bucket is the one named fleet.
func (r *replicas) outsideCalls() []string {
	s3 := slices.DeleteFunc(r.bench.S3.Requests(), func(request string) bool {
		return strings.Contains(request, " /fleet") != (r.domain == rig.Platform)
	})
	return map[rig.Domain][]string{
		rig.Platform:      slices.Concat(r.bench.Git.Requests(), s3),
		rig.Clowder:       s3,
		rig.InstanceGroup: r.bench.AWS.Requests(),
	}[r.domain]
}

// hangServers has Git, S3 and AWS answer nothing, and gives each leader an object that makes it call them.
func hangServers(ctx context.Context, bench *rig.Rig, all []*replicas) (resume func()) {
	gates := []*servers.Gate{&bench.Git.Gate, &bench.S3.Gate, bench.AWS.Gate}
	for _, gate := range gates {
		gate.Hang()
	}
	fixture.EachSideBySide(all, func(r *replicas) {
		r.awaitAction(r.leader, r.create(ctx))
		r.awaitAttempts(r.leader, 2) // A store's writer lingers before its call.
	})
	return func() {
		for _, gate := range gates {
			Expect(gate.Up()).To(Succeed())
		}
	}
}

func (r *replicas) showIfFailed() {
	if !CurrentSpecReport().Failed() {
		return
	}
	fmt.Fprintf(GinkgoWriter, "The terms of %s: %v\n", r.domain.Controller(), r.history.all())
	for _, one := range r.started[max(0, len(r.started)-2):] {
		logs := one.Logs()
		fmt.Fprintf(GinkgoWriter, "The end of the log of %s:\n%s\n", one.identity, logs[max(0, len(logs)-1500):])
	}
}
