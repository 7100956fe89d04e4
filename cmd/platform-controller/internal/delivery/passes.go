package delivery

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

// longestLag ends the wait for a placement that was deleted before the cache saw it.
const longestLag = 15 * time.Second

// passes remembers what has been done for each Work that the cache may not show yet.
type passes struct {
	mu        sync.Mutex
	scheduled map[types.NamespacedName]string
	awaited   map[types.NamespacedName]map[string]time.Time
}

func newPasses() *passes {
	return &passes{scheduled: map[types.NamespacedName]string{}, awaited: map[types.NamespacedName]map[string]time.Time{}}
}

// await notes a placement that is about to be created.
func (p *passes) await(work types.NamespacedName, placement string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.awaited[work] == nil {
		p.awaited[work] = map[string]time.Time{}
	}
	p.awaited[work][placement] = time.Now().Add(longestLag)
}

// stopAwaiting notes that a placement is in the cache, or could not be created.
func (p *passes) stopAwaiting(work types.NamespacedName, placement string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if delete(p.awaited[work], placement); len(p.awaited[work]) == 0 {
		delete(p.awaited, work)
	}
}

// lag returns how much longer a placement of the Work may be missing from the cache, or zero.
func (p *passes) lag(work *v1alpha1.Work) (longest time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, deadline := range p.awaited[client.ObjectKeyFromObject(work)] {
		longest = max(longest, time.Until(deadline))
	}
	return longest
}

// finish notes that the Work's present spec has been scheduled, as far as it can be.
func (p *passes) finish(work *v1alpha1.Work) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.scheduled[client.ObjectKeyFromObject(work)] = revisionOf(work)
}

// isSettled reports whether the cache has every placement that the Work is going to get for now.
func (p *passes) isSettled(work *v1alpha1.Work) bool {
	p.mu.Lock()
	scheduled := p.scheduled[client.ObjectKeyFromObject(work)] == revisionOf(work)
	p.mu.Unlock()
	return scheduled && p.lag(work) == 0
}

func (p *passes) forget(work types.NamespacedName) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.scheduled, work)
	delete(p.awaited, work)
}
