package activity

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/quintet-io/quintet/cmd/session-controller/internal/proxy"
)

const (
	parallelPods  = 32
	statsTimeout  = 2 * time.Second
	maxStatsBytes = 4 << 10
	// patientReads is how many failed reads in a row make a proxy's signal Unknown.
	patientReads = int(sampleLife / Interval)
)

// podTransport reaches users' pods. It is used without a client, so that no pod can redirect it elsewhere.
var podTransport = &http.Transport{DisableKeepAlives: true, MaxResponseHeaderBytes: maxStatsBytes}

type trafficState struct {
	asked    bool
	failures int
	// trusted is true if the proxy tells users' traffic from the rest, which Amalthea's does not.
	trusted  bool
	lastUsed time.Time
}

func (m *Monitor) sampleTraffic(ctx context.Context) {
	type read struct {
		session types.NamespacedName
		address string
		into    *watched
	}
	var reads []read
	m.mu.Lock()
	for session, w := range m.watched {
		if w.target.StatsAddress != "" {
			reads = append(reads, read{session, w.target.StatsAddress, w})
		}
	}
	m.mu.Unlock()

	workqueue.ParallelizeUntil(ctx, parallelPods, len(reads), func(i int) {
		stats, err := readStats(ctx, reads[i].address)
		if err != nil {
			log.FromContext(ctx).V(1).Info("Traffic cannot be read", "session", reads[i].session, "reason", err.Error())
		}
		m.mu.Lock()
		defer m.mu.Unlock()
		reads[i].into.traffic.record(stats, err)
		m.announce(reads[i].session, reads[i].into)
	})
}

func readStats(ctx context.Context, address string) (proxy.Stats, error) {
	var stats proxy.Stats
	ctx, cancel := context.WithTimeout(ctx, statsTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+proxy.StatsPath, http.NoBody)
	if err != nil {
		return stats, err
	}
	response, err := podTransport.RoundTrip(request)
	if err != nil {
		return stats, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return stats, fmt.Errorf("the proxy answered %d", response.StatusCode)
	}
	err = json.NewDecoder(io.LimitReader(response.Body, maxStatsBytes)).Decode(&stats)
	return stats, err
}

func (t *trafficState) record(stats proxy.Stats, err error) {
	t.asked = true
	if err != nil {
		t.failures++
		return
	}
	t.failures, t.trusted = 0, stats.UserActivity != nil
	if t.trusted && *stats.UserActivity {
		t.lastUsed = stats.LastRequestTime
	}
}

func (t *trafficState) signal(now time.Time, window time.Duration) Signal {
	switch {
	case now.Sub(t.lastUsed) < window:
		return Busy
	case !t.asked, t.failures > 0 && t.failures < patientReads:
		return Unsampled
	case t.failures > 0, !t.trusted:
		return Unknown
	default:
		return Idle
	}
}
