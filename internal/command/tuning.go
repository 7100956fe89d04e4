package command

import (
	"context"
	"time"

	"go.uber.org/zap/zapcore"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Tuning is what a domain's settings in the cluster say about the process. The zero value changes nothing.
type Tuning struct {
	// LogLevel and TextLogs apply unless a flag or a variable says otherwise.
	LogLevel zapcore.Level
	TextLogs bool
	// Lease is given whole, or not at all.
	Lease LeaseTiming
	// Cache narrows the kinds that [Controller.Cache] does not name.
	Cache map[client.Object]cache.ByObject
	// Notices are logged once, to say which settings were not taken as written.
	Notices []string
}

// LeaseTiming paces the election.
type LeaseTiming struct {
	// Duration is how long a standby waits for a leader that has gone silent.
	Duration time.Duration
	// RenewDeadline is how long after its last renewal the leader exits.
	RenewDeadline time.Duration
	// RetryPeriod is the time between attempts to take or renew the Lease.
	RetryPeriod time.Duration
}

// DefaultLeaseTiming lets a standby take a released Lease within 1.1 s: client-go waits up to 2.2 times the period.
func DefaultLeaseTiming() LeaseTiming {
	return LeaseTiming{Duration: 15 * time.Second, RenewDeadline: 10 * time.Second, RetryPeriod: 500 * time.Millisecond}
}

// Pace is the RetryPeriod, shortened if need be so that one failed renewal does not end a term.
func (t LeaseTiming) Pace() time.Duration {
	return min(t.RetryPeriod, t.RenewDeadline/4)
}

func (c Controller) tuning(ctx context.Context, cluster *rest.Config) (Tuning, error) {
	if c.Tune == nil {
		return Tuning{}, nil
	}
	return c.Tune(ctx, cluster)
}
