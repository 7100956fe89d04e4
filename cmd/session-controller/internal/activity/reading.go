// Package activity watches whether sessions are in use: their CPU, and the traffic that their proxies see.
// It samples in the background, so that a slow metrics API or pod never holds up a reconcile.
package activity

import (
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/types"
)

// Signal is what one source says of a session. Of two signals, the greater wins.
type Signal int

const (
	// Unknown means that the source could not be read, or has nothing on the session.
	Unknown Signal = iota
	// Idle means that the source saw no use.
	Idle
	// Unsampled means that the source's answer is still to come. It might be Busy, so this outranks Idle.
	Unsampled
	// Busy means that the source saw use.
	Busy
)

// Outage says why the metrics API cannot be read. Its values are fit to be the reason of a condition.
type Outage string

// The outages.
const (
	NotInstalled Outage = "NoMetricsAPI"
	Forbidden    Outage = "MetricsForbidden"
	Unavailable  Outage = "MetricsUnavailable"
)

// Reading is the latest that is known of a session.
type Reading struct {
	CPU     Signal
	Traffic Signal
	// Outage is empty while the metrics API answers.
	Outage Outage
	// ProxyUnreachable means that the pod has a proxy, whose traffic cannot be read.
	ProxyUnreachable bool
}

// Verdict combines the signals.
func (r Reading) Verdict() Signal {
	return max(r.CPU, r.Traffic)
}

// Target is a running container to watch.
type Target struct {
	Pod types.NamespacedName
	UID types.UID
	// Started is when the container did. A CPU sample from before then is another container's.
	Started time.Time
	// Threshold is the CPU use from which the container is busy.
	Threshold resource.Quantity
	// StatsAddress is the host and port of the pod's traffic statistics, or empty if it has no proxy.
	StatsAddress string
}
