package faults_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/test/rig"
)

// ledger follows one workload: what has been asked of it, and what has been made.
type ledger struct {
	rig.Workload
	cluster client.Reader

	// shared is what there was before the first object.
	shared rig.Inventory
	// lasting names the things that an inventory has had, and that every later one must have.
	lasting map[string]bool

	mutex sync.Mutex
	// revisions holds the objects that are to exist, and deleted those that are not.
	revisions map[int]int
	deleted   map[int]bool
	// identities holds the first that each thing was seen with.
	identities map[string]string
	// harm is what has gone wrong for good, by the thing's name.
	harm map[string]error
}

func openLedger(ctx context.Context, workload rig.Workload, cluster client.Reader) (l *ledger, err error) {
	l = &ledger{
		Workload: workload, cluster: cluster, lasting: map[string]bool{},
		revisions: map[int]int{}, deleted: map[int]bool{}, identities: map[string]string{}, harm: map[string]error{},
	}
	if err := workload.SetUp(ctx); err != nil {
		return nil, err
	}
	l.shared, err = l.sample(ctx)
	return l, err
}

// write takes a step of the stream. It looks first, so that a loss is seen even if it is repaired later.
func (l *ledger) write(ctx context.Context, s step) error {
	if _, err := l.sample(ctx); err != nil {
		return err
	}
	l.mutex.Lock()
	if l.revisions[s.n] = s.revision; s.action == remove {
		delete(l.revisions, s.n)
		l.deleted[s.n] = true
	}
	l.mutex.Unlock()
	switch s.action {
	case create:
		return l.Create(ctx, s.n)
	case edit:
		return l.Edit(ctx, s.n, s.revision)
	default:
		return l.Delete(ctx, s.n)
	}
}

func (l *ledger) sample(ctx context.Context) (rig.Inventory, error) {
	inventory, err := l.Inventory(ctx)
	if err != nil {
		return nil, err
	}
	for name, thing := range inventory {
		if thing.Identity != "" {
			l.lasting[name] = true
			l.see(name, thing)
		}
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for name := range l.lasting {
		if _, exists := inventory[name]; !exists && !l.released(name) {
			l.harm[name] = fmt.Errorf("lost: %s", name)
		}
	}
	return inventory, nil
}

// see may be called from any goroutine.
func (l *ledger) see(name string, thing rig.Thing) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if first, known := l.identities[name]; !known {
		l.identities[name] = thing.Identity
	} else if first != thing.Identity && !l.released(name) {
		l.harm[name] = fmt.Errorf("regenerated: %s was %s, and became %s", name, first, thing.Identity)
	}
}

// released says whether a thing's object has been deleted.
func (l *ledger) released(name string) bool {
	n, owned := rig.Owner(name)
	return owned && l.deleted[n]
}

// harmed returns what no wait can put right.
func (l *ledger) harmed() error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return errors.Join(slices.Collect(maps.Values(l.harm))...)
}

// converged passes if there is all that the objects must have, and nothing else. No write may be under way.
func (l *ledger) converged(ctx context.Context) error {
	var faults []error
	expected := map[string]string{}
	for name, thing := range l.shared {
		expected[name] = thing.State
	}
	for n, revision := range l.revisions {
		faults = append(faults, l.Settled(ctx, n))
		maps.Copy(expected, l.Expected(n, revision))
	}
	for n := range l.deleted {
		object := l.Object(n)
		err := l.cluster.Get(ctx, client.ObjectKeyFromObject(object), object)
		if err == nil {
			err = fmt.Errorf("stuck: %s %s has the finalizers %v", object.GetKind(), object.GetName(), object.GetFinalizers())
		}
		faults = append(faults, client.IgnoreNotFound(err))
	}
	inventory, err := l.sample(ctx)
	if err != nil {
		return err
	}
	return errors.Join(append(faults, l.compare(expected, inventory)...)...)
}

func (l *ledger) compare(expected map[string]string, inventory rig.Inventory) (faults []error) {
	for name := range expected {
		if _, exists := inventory[name]; !exists {
			faults = append(faults, fmt.Errorf("missing: %s", name))
		}
	}
	for name, thing := range inventory {
		switch state, wanted := expected[name]; {
		case wanted && state != thing.State:
			faults = append(faults, fmt.Errorf("stale: %s is at %q, and should be at %q", name, thing.State, state))
		case wanted:
		case !l.released(name):
			faults = append(faults, fmt.Errorf("surplus: %s", name))
		case !thing.Stays:
			faults = append(faults, fmt.Errorf("orphaned: %s", name))
		}
	}
	return faults
}
