package activity

import (
	"context"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
)

// Interval is the time between two samples of a source.
const Interval = 10 * time.Second

// sampleLife lets a source miss two samples before a session's status shows a gap.
const sampleLife = 3 * Interval

// Monitor keeps a Reading for each session that it is told to watch. It is safe for concurrent use.
type Monitor struct {
	listCPU CPULister
	// window is how long a request keeps a session busy.
	window  time.Duration
	changed func(session types.NamespacedName)
	now     func() time.Time

	mu      sync.Mutex
	cpu     cpuState
	watched map[types.NamespacedName]*watched
}

type watched struct {
	target   Target
	traffic  trafficState
	reported Reading
}

// NewMonitor returns a Monitor that calls changed when a session's Reading has.
func NewMonitor(listCPU CPULister, trafficWindow time.Duration, changed func(session types.NamespacedName)) *Monitor {
	return &Monitor{
		listCPU: listCPU,
		window:  trafficWindow,
		changed: changed,
		now:     time.Now,
		cpu:     cpuState{samples: map[types.NamespacedName]cpuSample{}},
		watched: map[types.NamespacedName]*watched{},
	}
}

// Start samples until the context ends.
func (m *Monitor) Start(ctx context.Context) error {
	var loops sync.WaitGroup
	loops.Go(func() { wait.NonSlidingUntilWithContext(ctx, m.sampleCPU, Interval) })
	loops.Go(func() { wait.NonSlidingUntilWithContext(ctx, m.sampleTraffic, Interval) })
	loops.Wait()
	return nil
}

// Watch starts or goes on watching a session, and returns its Reading without waiting for a sample.
func (m *Monitor) Watch(session types.NamespacedName, target Target) Reading {
	m.mu.Lock()
	defer m.mu.Unlock()
	w := m.watched[session]
	if w == nil || w.target.UID != target.UID {
		w = &watched{}
		m.watched[session] = w
	}
	w.target = target
	w.reported = m.read(w)
	return w.reported
}

// Forget stops watching a session.
func (m *Monitor) Forget(session types.NamespacedName) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.watched, session)
}

func (m *Monitor) read(w *watched) Reading {
	reading := Reading{CPU: m.cpu.signal(w.target), Outage: m.cpu.outage}
	if w.target.StatsAddress != "" {
		reading.Traffic = w.traffic.signal(m.now(), m.window)
		reading.ProxyUnreachable = w.traffic.failures >= patientReads
	}
	return reading
}

// announce reports a session whose Reading is new. The caller holds the lock.
func (m *Monitor) announce(session types.NamespacedName, w *watched) {
	if reading := m.read(w); reading != w.reported {
		w.reported = reading
		m.changed(session)
	}
}
