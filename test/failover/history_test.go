package failover_test

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/test/rig"
)

// term is a spell in which the Lease had one holder. A released Lease has a term too, whose holder is empty.
type term struct {
	holder string
	// began and renewed are by the holder's clock, which is the API server's and ours.
	began, renewed time.Time
	duration       time.Duration
}

func (t term) expiry() time.Time { return t.renewed.Add(t.duration) }

func (t term) String() string {
	return fmt.Sprintf("%q from %s to %s", t.holder, t.began.Format(time.StampMilli), t.renewed.Format(time.StampMilli))
}

// history holds every term of a domain's Lease.
type history struct {
	watch watch.Interface

	mu    sync.Mutex
	terms []term
}

func watchLease(ctx context.Context, bench *rig.Rig, domain rig.Domain) (*history, error) {
	watcher, err := client.NewWithWatch(bench.Config, client.Options{})
	if err != nil {
		return nil, err
	}
	// A watch from the latest version fails if the server's cache is slow to learn that it has that.
	changes, err := watcher.Watch(context.WithoutCancel(ctx), &coordinationv1.LeaseList{},
		&client.ListOptions{Namespace: domain.Home(), Raw: &metav1.ListOptions{ResourceVersion: "0"}})
	if err != nil {
		return nil, err
	}
	h := &history{watch: changes}
	go func() {
		for change := range changes.ResultChan() {
			if lease, ok := change.Object.(*coordinationv1.Lease); ok {
				h.add(lease.Spec)
			}
		}
	}()
	return h, nil
}

func (h *history) add(lease coordinationv1.LeaseSpec) {
	h.mu.Lock()
	defer h.mu.Unlock()
	holder := ptr.Deref(lease.HolderIdentity, "")
	if len(h.terms) == 0 || h.terms[len(h.terms)-1].holder != holder {
		h.terms = append(h.terms, term{holder: holder, began: lease.AcquireTime.Time})
	}
	last := &h.terms[len(h.terms)-1]
	last.renewed, last.duration = lease.RenewTime.Time, time.Duration(*lease.LeaseDurationSeconds)*time.Second
}

func (h *history) all() []term {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.terms)
}

// holder is that of the latest term.
func (h *history) holder() string {
	if terms := h.all(); len(terms) > 0 {
		return terms[len(terms)-1].holder
	}
	return ""
}

// since returns a replica's term, and those that came after it.
func (h *history) since(one *replica) []term {
	terms := h.all()
	if at := slices.IndexFunc(terms, func(t term) bool { return t.holder == one.identity }); at >= 0 {
		return terms[at:]
	}
	return nil
}
