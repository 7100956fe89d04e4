package command

import (
	"context"
	"fmt"
	"strconv"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

// lease follows client-go's dealings with the Lease, to end a term sooner than client-go does. That goes on leading
// until its deadline after it has seen another holder, and then tries to release the Lease before it says so, which
// can take until after the Lease has expired.
type lease struct {
	resourcelock.Interface
	renewDeadline time.Duration
	// lose is told why this replica must stop at once.
	lose func(cause error)

	// mu is held during each request, since the lock is not safe for concurrent use.
	mu sync.Mutex
	// term is nil until the Lease has been taken, and runs out unless it is renewed.
	term     *time.Timer
	released bool
}

func (l *lease) Get(ctx context.Context) (*resourcelock.LeaderElectionRecord, []byte, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	record, raw, err := l.Interface.Get(ctx)
	if err != nil {
		return nil, nil, err
	}
	if l.held() && record.HolderIdentity != l.Identity() {
		l.lose(fmt.Errorf("lost the Lease %s: its holder is now %q", l.Describe(), record.HolderIdentity))
	}
	// A standby counts from the last change of these bytes, whose own times are in whole seconds.
	return record, strconv.AppendInt(raw, record.RenewTime.UnixMicro(), 10), nil
}

func (l *lease) Create(ctx context.Context, record resourcelock.LeaderElectionRecord) error {
	return l.claim(func() error { return l.Interface.Create(ctx, record) })
}

func (l *lease) Update(ctx context.Context, record resourcelock.LeaderElectionRecord) error {
	return l.claim(func() error { return l.Interface.Update(ctx, record) })
}

func (l *lease) claim(write func() error) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.released {
		return nil // client-go renews for as long as the servers drain.
	}
	deadline := time.Now().Add(l.renewDeadline)
	if err := write(); err != nil {
		return err
	}
	if l.held() {
		l.term.Stop()
	}
	l.term = time.AfterFunc(time.Until(deadline), func() {
		l.lose(fmt.Errorf("lost the Lease %s: the API server took no renewal for %s", l.Describe(), l.renewDeadline))
	})
	return nil
}

func (l *lease) held() bool {
	return l.term != nil && !l.released
}

// release gives the Lease up for good, if this replica holds it.
func (l *lease) release(ctx context.Context) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.held() || !l.term.Stop() {
		return nil
	}
	l.released = true
	record, _, err := l.Interface.Get(ctx)
	if err != nil || record.HolderIdentity != l.Identity() {
		return err
	}
	now := metav1.Now()
	return l.Interface.Update(ctx, resourcelock.LeaderElectionRecord{
		LeaseDurationSeconds: 1, AcquireTime: now, RenewTime: now, LeaderTransitions: record.LeaderTransitions,
	})
}
