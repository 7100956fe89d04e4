package activity

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

var (
	session = types.NamespacedName{Namespace: "team", Name: "s"}
	pod     = types.NamespacedName{Namespace: "team", Name: "s-0"}
)

// rig is a Monitor of one session, whose time passes only when it samples.
type rig struct {
	*Monitor
	t      *testing.T
	time   time.Time
	target Target
	usage  []Usage
	err    error
	wakes  int
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, time: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)}
	r.target = Target{Pod: pod, UID: "first", Started: r.time, Threshold: resource.MustParse("300m")}
	r.Monitor = NewMonitor(func(context.Context) ([]Usage, error) { return r.usage, r.err },
		30*time.Minute, func(types.NamespacedName) { r.wakes++ })
	r.now = func() time.Time { return r.time }
	r.Watch(session, r.target)
	return r
}

func (r *rig) sample() Reading {
	r.time = r.time.Add(Interval)
	r.sampleCPU(r.t.Context())
	r.sampleTraffic(r.t.Context())
	return r.Watch(session, r.target)
}

func (r *rig) using(cpu string) Reading {
	r.usage, r.err = []Usage{{Pod: pod, CPU: resource.MustParse(cpu), At: r.time}}, nil
	return r.sample()
}

func (r *rig) failing(err error) Reading {
	r.usage, r.err = nil, err
	return r.sample()
}

func TestCPUIsJudgedAgainstTheThreshold(t *testing.T) {
	g, r := NewWithT(t), newRig(t)
	g.Expect(r.Watch(session, r.target).CPU).To(Equal(Unsampled))
	g.Expect(r.using("299999999n").CPU).To(Equal(Idle))
	g.Expect(r.using("1m").CPU).To(Equal(Idle))
	g.Expect(r.using("300m").CPU).To(Equal(Busy))
	g.Expect(r.wakes).To(Equal(2), "only a new verdict wakes the session")

	r.target.Started = r.time.Add(time.Hour)
	g.Expect(r.using("1m").CPU).To(Equal(Unknown), "the sample is of an earlier container")
}

func TestAShortOutageIsNotReported(t *testing.T) {
	g, r := NewWithT(t), newRig(t)
	down := errors.New("timeout")
	r.using("1m")
	g.Expect(r.failing(down)).To(Equal(Reading{CPU: Unsampled}))
	g.Expect(r.failing(down)).To(Equal(Reading{CPU: Unsampled}))
	g.Expect(r.failing(down)).To(Equal(Reading{CPU: Unknown, Outage: Unavailable}))
	g.Expect(r.using("1m")).To(Equal(Reading{CPU: Idle}))
}

func TestAMissingAPIIsReportedAtOnce(t *testing.T) {
	g := NewWithT(t)
	g.Expect(newRig(t).failing(apierrors.NewNotFound(schema.GroupResource{}, ""))).To(Equal(Reading{Outage: NotInstalled}))
	g.Expect(newRig(t).failing(apierrors.NewForbidden(schema.GroupResource{}, "", nil))).To(Equal(Reading{Outage: Forbidden}))
	g.Expect(newRig(t).failing(errors.New("timeout"))).To(Equal(Reading{CPU: Unsampled}))
}

func TestTraffic(t *testing.T) {
	g, r := NewWithT(t), newRig(t)
	var reply atomic.Value
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, reply.Load()) }))
	t.Cleanup(proxy.Close)
	r.target.StatsAddress = proxy.Listener.Addr().String()
	g.Expect(r.Watch(session, r.target).Traffic).To(Equal(Unsampled))
	after := func(fields string) Reading {
		reply.Store(fmt.Sprintf(`{"last_request_time": "2026-01-01T00:00:00Z"%s}`, fields))
		return r.using("1m")
	}

	g.Expect(after("").Traffic).To(Equal(Unknown), "this proxy counts refused requests too")
	g.Expect(after(`, "user_activity": false`).Verdict()).To(Equal(Idle))
	g.Expect(after(`, "user_activity": true`).Verdict()).To(Equal(Busy))
	g.Expect(after("garbage").Verdict()).To(Equal(Busy), "a failed read does not undo a request")
	r.time = r.time.Add(30 * time.Minute)
	g.Expect(after("garbage").Traffic).To(Equal(Unsampled))
	g.Expect(after("garbage")).To(Equal(Reading{CPU: Idle, ProxyUnreachable: true}))
	g.Expect(after(`, "user_activity": true`).Verdict()).To(Equal(Idle))
}

func TestAPodCannotRedirectTheController(t *testing.T) {
	var requests atomic.Int32
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		http.Redirect(w, r, "/elsewhere", http.StatusFound)
	}))
	t.Cleanup(proxy.Close)

	g := NewWithT(t)
	g.Expect(readStats(t.Context(), proxy.Listener.Addr().String())).Error().To(MatchError(ContainSubstring("302")))
	g.Expect(requests.Load()).To(BeEquivalentTo(1))
}

func TestOnlyTheSessionContainerCounts(t *testing.T) {
	NewWithT(t).Expect(parseUsage([]byte(`{"items": [{"metadata": {"namespace": "team", "name": "s-0"}, "containers": [
		{"name": "authproxy", "usage": {"cpu": "2"}}, {"name": "amalthea-session", "usage": {"cpu": "5m"}}]}]}`))).
		To(ConsistOf(Usage{Pod: pod, CPU: resource.MustParse("5m")}))
}
