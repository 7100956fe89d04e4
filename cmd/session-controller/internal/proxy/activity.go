package proxy

import (
	"encoding/json"
	"net/http"
	"sync"
	"time"
)

// activity remembers the latest user traffic, and serves it as Stats.
type activity struct {
	now func() time.Time

	mu   sync.Mutex
	last time.Time
	seen bool
}

func newActivity(now func() time.Time) *activity {
	return &activity{now: now, last: now()}
}

func (a *activity) record() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.last, a.seen = a.now(), true
}

func (a *activity) stats() Stats {
	a.mu.Lock()
	defer a.mu.Unlock()
	return Stats{LastRequestTime: a.last.UTC(), UserActivity: new(a.seen)}
}

func (a *activity) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(a.stats()) // It fails only when the client has left.
}
