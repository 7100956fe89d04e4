// Package writer does all talking to state stores, with one goroutine for each, so that no reconciler waits for a store
// and no store for another. A reconciler says what should hold, and is woken when there is an outcome.
package writer

import (
	"context"
	"fmt"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/settings"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
)

// lastPush is how long a stop waits for the pushes that are under way. The next leader repeats any that is abandoned.
const lastPush = time.Second

// Key names a standing job. An object has one for each purpose.
type Key struct {
	Purpose string
	Owner   types.NamespacedName
}

// Job is an update that is carried out, retried if it fails, and repeated to repair outside edits.
type Job struct {
	store.Update
	Store v1alpha1.StateStoreRef
	// Revision is that of the store's spec. The job waits for a connection that was made from it.
	Revision string
	// Intent changes whenever the update must be carried out anew.
	Intent string
	// Size is about how much memory the plan takes.
	Size int
	// Shared, if set, is the same for jobs that have the same plan. A batch then carries out only one of them.
	Shared string
	// Planned is called when the store may be about to change.
	Planned func()
	// Wake is called when there is a result, or the store has changed. It must not block.
	Wake func()
}

// Result is the latest outcome of a job.
type Result struct {
	// Attempt is zero until there is one, and differs for each.
	Attempt uint64
	// Version is the last commit that the job changed something in.
	Version string
	Err     error
}

// Done reports whether the store is as the job intends.
func (r Result) Done() bool {
	return r.Attempt > 0 && r.Err == nil
}

// Connection is the way to a store.
type Connection struct {
	// Revision is that of the store's spec, and Credentials that of its Secret.
	Revision, Credentials string
	// Backend is nil if Err says why there is none.
	Backend store.Backend
	Err     error
	// Wake is called when the store's health changes. It must not block.
	Wake func()
}

// Health is what is known of a store.
type Health struct {
	// Revision and Credentials are those of the connection.
	Revision, Credentials string
	Known                 bool
	Err                   error
}

// NotReady returns the error of whatever depends on a store that is not healthy.
func NotReady(ref v1alpha1.StateStoreRef, cause error) error {
	return fmt.Errorf("%s %q is not ready: %w", ref.Kind, ref.Name, cause)
}

// Pool holds the writers. Only the leader's reconcilers use it.
type Pool struct {
	settings settings.Stores
	running  sync.WaitGroup
	// abandoned is closed to end the pushes that are under way.
	abandoned chan struct{}

	// mu guards the pool, its writers and their entries. It is never held while a store is spoken to.
	mu       sync.Mutex
	writers  map[v1alpha1.StateStoreRef]*writer
	entries  map[Key]*entry
	attempts uint64
	stopped  bool
}

// NewPool returns a pool without writers.
func NewPool(with settings.Stores) *Pool {
	return &Pool{
		settings: with, abandoned: make(chan struct{}), writers: map[v1alpha1.StateStoreRef]*writer{}, entries: map[Key]*entry{},
	}
}

// Start returns once the context has ended and every push that was under way has finished or been abandoned.
func (p *Pool) Start(ctx context.Context) error {
	<-ctx.Done()
	p.mu.Lock()
	p.stopped = true
	for _, w := range p.writers {
		w.stop()
	}
	p.mu.Unlock()
	defer time.AfterFunc(lastPush, func() { close(p.abandoned) }).Stop()
	p.running.Wait()
	return nil
}

// Connect gives a store's writer a new connection, and closes the one before.
func (p *Pool) Connect(ref v1alpha1.StateStoreRef, connection Connection) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stopped {
		connection.close()
		return
	}
	former := p.writers[ref]
	w := newWriter(p, ref, connection)
	p.writers[ref] = w
	for _, e := range p.entries {
		if e.Store == ref {
			w.adopt(e)
		}
	}
	ctx, stop := context.WithCancel(context.Background())
	w.stop = stop
	if former != nil {
		former.stop()
	}
	p.running.Go(func() {
		if former != nil {
			<-former.finished // Its last push must not land after our first.
		}
		w.run(ctx)
	})
}

// Disconnect ends the writer of a store that has gone.
func (p *Pool) Disconnect(ref v1alpha1.StateStoreRef) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if w := p.writers[ref]; w != nil {
		w.stop()
		delete(p.writers, ref)
		writeSeconds.DeleteLabelValues(ref.Kind, ref.Name)
	}
	for _, e := range p.entries {
		if e.Store == ref {
			e.Wake()
		}
	}
}

// Health returns what a store's writer last found.
func (p *Pool) Health(ref v1alpha1.StateStoreRef) Health {
	p.mu.Lock()
	defer p.mu.Unlock()
	if w := p.writers[ref]; w != nil {
		return w.health
	}
	return Health{}
}

// Ensure makes a job stand under a key, in place of one with another intent, and returns its result so far.
func (p *Pool) Ensure(key Key, job Job) Result {
	p.mu.Lock()
	defer p.mu.Unlock()
	former := p.entries[key]
	if former != nil && former.Store == job.Store && former.Revision == job.Revision && former.Intent == job.Intent {
		return former.result
	}
	e := &entry{Job: job, key: key}
	if former != nil {
		e.result.Version = former.result.Version
		p.drop(former)
	}
	p.entries[key] = e
	if w := p.writers[job.Store]; w != nil {
		w.adopt(e)
	}
	return e.result
}

// Release withdraws jobs.
func (p *Pool) Release(keys ...Key) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, key := range keys {
		if e := p.entries[key]; e != nil {
			p.drop(e)
		}
	}
}

func (p *Pool) drop(e *entry) {
	delete(p.entries, e.key)
	if w := p.writers[e.Store]; w != nil {
		w.drop(e)
	}
}

func (c Connection) close() {
	if c.Backend != nil {
		c.Backend.Close()
	}
}
