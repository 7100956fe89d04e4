package integration_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

var metricsVersion = schema.GroupVersion{Group: "metrics.k8s.io", Version: "v1beta1"}

// metricsAPI plays metrics-server, for the sessions in one namespace.
type metricsAPI struct {
	namespace string
	// outage answers in its place, if it is set.
	outage atomic.Pointer[http.HandlerFunc]

	mu  sync.Mutex
	cpu map[string]resource.Quantity
}

type podMetricsList struct {
	metav1.TypeMeta `json:",inline"`

	Items []podMetrics `json:"items"`
}

type podMetrics struct {
	Metadata   metav1.ObjectMeta  `json:"metadata"`
	Timestamp  metav1.Time        `json:"timestamp"`
	Window     string             `json:"window"`
	Containers []containerMetrics `json:"containers"`
}

type containerMetrics struct {
	Name  string              `json:"name"`
	Usage corev1.ResourceList `json:"usage"`
}

func serveMetricsAPI() *metricsAPI {
	GinkgoHelper()
	api := &metricsAPI{namespace: namespace, cpu: map[string]resource.Quantity{}}
	DeferCleanup(Must(cluster.Serve(ctx, testbed.API{
		GroupVersion: metricsVersion,
		Resources:    []metav1.APIResource{{Name: "pods", Kind: "PodMetrics", Namespaced: true, Verbs: []string{"get", "list"}}},
		Handler:      api,
	})), ctx)
	return api
}

// reports sets the CPU use of a session's container. Another container in its pod always uses four cores.
func (m *metricsAPI) reports(s *session, cpu string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.cpu[s.name] = resource.MustParse(cpu)
}

func (m *metricsAPI) losesTrackOf(s *session) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.cpu, s.name)
}

// hangs leaves every read unanswered until the spec ends, and returns the count of those reads.
func (m *metricsAPI) hangs() (reads func() int32) {
	var count atomic.Int32
	mended := make(chan struct{})
	m.outage.Store(new(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		count.Add(1)
		select {
		case <-r.Context().Done():
		case <-mended:
		}
		w.WriteHeader(http.StatusServiceUnavailable)
	})))
	DeferCleanup(func() {
		m.outage.Store(nil)
		close(mended)
	})
	return count.Load
}

func (m *metricsAPI) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if outage := m.outage.Load(); outage != nil {
		outage.ServeHTTP(w, r)
		return
	}
	m.mu.Lock()
	cpu := maps.Clone(m.cpu)
	m.mu.Unlock()

	list := podMetricsList{TypeMeta: metav1.TypeMeta{APIVersion: metricsVersion.String(), Kind: "PodMetricsList"}}
	for name, used := range cpu {
		list.Items = append(list.Items, podMetrics{
			Metadata:  metav1.ObjectMeta{Namespace: m.namespace, Name: name + "-0", Labels: selectorOf(name)},
			Timestamp: metav1.Now(),
			Window:    "15s",
			Containers: []containerMetrics{
				{Name: "helper", Usage: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("4")}},
				{Name: "amalthea-session", Usage: corev1.ResourceList{corev1.ResourceCPU: used}},
			},
		})
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(list) // It fails only if the caller has gone.
}

// proxyReports answers for the session's proxy, on the pod's own address.
func (s *session) proxyReports(statistics string) {
	GinkgoHelper()
	routes := http.NewServeMux()
	routes.HandleFunc("GET /request_stats", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, statistics) })
	server := &httptest.Server{
		Listener: Must(new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(s.pod().Status.PodIP, "65534"))),
		Config:   &http.Server{Handler: routes},
	}
	server.Start()
	DeferCleanup(server.Close)
}

func lastRequest(at time.Time, byAUser bool) string {
	return fmt.Sprintf(`{"last_request_time": %q, "user_activity": %t}`, at.Format(time.RFC3339), byAUser)
}
