package activity

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
)

// Usage is the CPU use of one pod's session container.
type Usage struct {
	Pod types.NamespacedName
	CPU resource.Quantity
	// At is when the node measured it.
	At time.Time
}

// CPULister returns the CPU use of all sessions.
type CPULister func(context.Context) ([]Usage, error)

// MetricsAPI lists from metrics.k8s.io, in one request however many sessions there are. An empty namespace is all.
func MetricsAPI(server rest.Interface, namespace string) CPULister {
	return func(ctx context.Context) ([]Usage, error) {
		body, err := server.Get().AbsPath("/apis/metrics.k8s.io/v1beta1").
			NamespaceIfScoped(namespace, namespace != "").Resource("pods").
			Param("labelSelector", v1alpha1.LabelName+"="+v1alpha1.Kind).
			SetHeader("Accept", "application/json").DoRaw(ctx)
		if err != nil {
			return nil, err
		}
		return parseUsage(body)
	}
}

func parseUsage(body []byte) ([]Usage, error) {
	var list struct {
		Items []struct {
			Metadata   metav1.ObjectMeta `json:"metadata"`
			Timestamp  metav1.Time       `json:"timestamp"`
			Containers []struct {
				Name  string              `json:"name"`
				Usage corev1.ResourceList `json:"usage"`
			} `json:"containers"`
		} `json:"items"`
	}
	if err := json.Unmarshal(body, &list); err != nil {
		return nil, fmt.Errorf("decode pod metrics: %w", err)
	}
	var usage []Usage
	for _, pod := range list.Items {
		for _, container := range pod.Containers {
			if cpu, measured := container.Usage[corev1.ResourceCPU]; measured && container.Name == v1alpha1.SessionContainer {
				name := types.NamespacedName{Namespace: pod.Metadata.Namespace, Name: pod.Metadata.Name}
				usage = append(usage, Usage{Pod: name, CPU: cpu, At: pod.Timestamp.Time})
			}
		}
	}
	return usage, nil
}

type cpuSample struct {
	Usage
	listed time.Time
}

type cpuState struct {
	// settled is false until it is known whether the API answers.
	settled bool
	// answered is when the API last did, or when it was first asked.
	answered time.Time
	// asked is when the last request ended.
	asked   time.Time
	outage  Outage
	samples map[types.NamespacedName]cpuSample
}

func (m *Monitor) sampleCPU(ctx context.Context) {
	request, cancel := context.WithTimeout(ctx, Interval)
	defer cancel()
	usage, err := m.listCPU(request)
	if ctx.Err() != nil {
		return
	}

	m.mu.Lock()
	defer m.mu.Unlock()
	before := m.cpu.outage
	m.cpu.record(usage, err, m.now())
	switch {
	case m.cpu.outage == before:
	case err != nil:
		log.FromContext(ctx).Info("CPU use cannot be read, so no session is hibernated for idleness", "reason", err.Error())
	default:
		log.FromContext(ctx).Info("CPU use can be read again")
	}
	for session, w := range m.watched {
		m.announce(session, w)
	}
}

func (c *cpuState) record(usage []Usage, err error, now time.Time) {
	c.asked = now
	if err == nil || c.answered.IsZero() {
		c.answered = now
	}
	lasting := outageOf(err) != Unavailable && !c.settled || now.Sub(c.answered) >= sampleLife
	if err == nil || lasting {
		c.settled, c.outage = true, outageOf(err)
	}
	for _, one := range usage {
		c.samples[one.Pod] = cpuSample{Usage: one, listed: now}
	}
	maps.DeleteFunc(c.samples, func(_ types.NamespacedName, s cpuSample) bool { return now.Sub(s.listed) >= sampleLife })
}

func outageOf(err error) Outage {
	switch {
	case err == nil:
		return ""
	case apierrors.IsNotFound(err):
		return NotInstalled
	case apierrors.IsForbidden(err):
		return Forbidden
	default:
		return Unavailable
	}
}

func (c *cpuState) signal(target Target) Signal {
	sample, found := c.samples[target.Pod]
	switch {
	case !c.settled:
		return Unsampled
	case !found, !sample.At.IsZero() && sample.At.Before(target.Started):
		return Unknown
	case sample.CPU.Cmp(target.Threshold) >= 0:
		return Busy
	case sample.listed.Before(c.asked):
		return Unsampled // An old sample may keep a session, but not hibernate it.
	default:
		return Idle
	}
}
