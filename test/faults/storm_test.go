package faults_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
	"github.com/quintet-io/quintet/internal/testbed/servers"
	"github.com/quintet-io/quintet/test/rig"
)

// patience outlasts the backoff of a watch or a store on a busy machine.
const patience = 3 * time.Minute

// storm carries out a plan on a rig. Its maps are keyed by the targets of steps.
type storm struct {
	*rig.Rig
	planner     *planner
	tally       *tally
	controllers map[string]*testbed.Controller
	ledgers     map[string]*ledger
	gates       map[string]*servers.Gate
	proxies     map[string]*proxy
}

func newStorm(ctx context.Context, seed uint64) *storm {
	bench := Must(rig.Start(ctx, rig.Options{Progress: GinkgoWriter}))
	DeferCleanup(bench.Stop)
	s := &storm{
		Rig: bench, tally: &tally{counts: map[string]int{}},
		controllers: map[string]*testbed.Controller{}, ledgers: map[string]*ledger{}, proxies: map[string]*proxy{},
		gates: map[string]*servers.Gate{"Git": &bench.Git.Gate, "S3": &bench.S3.Gate, "AWS": bench.AWS.Gate},
	}
	names := map[string][]string{}
	for i, domain := range rig.Domains {
		// After each kill, an election would only wait for the Lease to expire.
		command := bench.Command(domain, "--leader-elect=false")
		proxy := Must(startProxy(&command, rand.New(rand.NewPCG(seed, uint64(1+i))), s.tally))
		DeferCleanup(proxy.Config.Close)
		s.proxies[domain.Controller()] = proxy
		s.controllers[domain.Controller()] = Must(bench.Run(ctx, command))

		workloads := []rig.Workload{bench.Workload(domain)}
		if domain == rig.Platform {
			workloads = append(workloads, bench.Requests())
		}
		for _, workload := range workloads {
			s.ledgers[workload.Namespace()] = Must(openLedger(ctx, workload, bench.Client))
			names[domain.Controller()] = append(names[domain.Controller()], workload.Namespace())
		}
	}
	s.planner = newPlanner(seed, names, slices.Sorted(maps.Keys(s.gates)))
	s.watch(ctx, &corev1.Secret{}, &corev1.PersistentVolumeClaim{})
	return s
}

// watch shows the ledgers every version of those kinds, since one could be replaced between two inventories.
func (s *storm) watch(ctx context.Context, kinds ...client.Object) {
	see := func(item any) {
		if object := item.(client.Object); s.ledgers[object.GetNamespace()] != nil {
			s.ledgers[object.GetNamespace()].see(rig.Describe(object))
		}
	}
	watches := Must(cache.New(s.Config, cache.Options{}))
	for _, kind := range kinds {
		Must(Must(watches.GetInformer(ctx, kind)).AddEventHandler(
			toolscache.ResourceEventHandlerFuncs{AddFunc: see, UpdateFunc: func(_, item any) { see(item) }}))
	}
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	DeferCleanup(stop)
	go func() { _ = watches.Start(running) }() // It fails only if it has been started before.
	Expect(watches.WaitForCacheSync(ctx)).To(BeTrue())
}

// wave returns once its faults have ended.
func (s *storm) wave(ctx context.Context, kills int) error {
	s.failRequests(true)
	defer s.failRequests(false)
	for _, round := range s.planner.wave(kills) {
		if err := s.play(ctx, round); err != nil {
			return err
		}
	}
	return nil
}

func (s *storm) failRequests(failing bool) {
	for _, proxy := range s.proxies {
		proxy.failing.Store(failing)
	}
}

func (s *storm) play(ctx context.Context, round round) error {
	began, outcomes := time.Now(), make(chan error, len(round))
	var targets sync.WaitGroup
	for _, steps := range round {
		targets.Go(func() {
			for _, step := range steps {
				<-time.After(time.Until(began.Add(step.at))) // This paces the stream.
				if err := s.take(ctx, step); err != nil {
					outcomes <- fmt.Errorf("%s %s: %w", step.action, step.target, err)
					return
				}
				s.tally.add(string(step.action) + " " + step.target)
			}
		})
	}
	targets.Wait()
	close(outcomes)
	return <-outcomes
}

func (s *storm) take(ctx context.Context, step step) error {
	switch step.action {
	case kill:
		return s.killAndRestart(ctx, s.controllers[step.target])
	case restart:
		return s.RestartAPIServer(ctx)
	case refuse:
		s.gates[step.target].Down()
	case hang:
		s.gates[step.target].Hang()
	case restore:
		return s.gates[step.target].Up()
	case create, edit, remove: // The API server may be away.
		return rig.Await(ctx, patience, func(ctx context.Context) error { return s.ledgers[step.target].write(ctx, step) })
	}
	return nil
}

// killAndRestart tries again as a kubelet would, since a controller exits if the API server fails it as it starts.
func (s *storm) killAndRestart(ctx context.Context, controller *testbed.Controller) error {
	if !controller.Running() {
		return errors.Join(errors.New("it has ended by itself"), controller.Stop())
	}
	controller.Kill()
	return rig.Await(ctx, patience, func(ctx context.Context) error {
		err := controller.Restart(ctx)
		if err != nil {
			s.tally.add(failedStarts)
		}
		return err
	})
}

func (s *storm) eachLedger(check func(*ledger) error) error {
	var faults []error
	for name, ledger := range s.ledgers {
		if err := check(ledger); err != nil {
			faults = append(faults, fmt.Errorf("in %s:\n%w", name, err))
		}
	}
	return errors.Join(faults...)
}

func (s *storm) converged(ctx context.Context) error {
	return s.eachLedger(func(l *ledger) error { return l.converged(ctx) })
}

func (s *storm) harmed() error { return s.eachLedger((*ledger).harmed) }
