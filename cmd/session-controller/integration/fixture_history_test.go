package integration_test

import (
	"slices"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
)

// history holds every status that the controller has given a session. Polling would miss one that is briefly wrong.
type history struct {
	mu      sync.Mutex
	written []status
}

// follow starts a session's history. When the spec ends, each status in it must agree with itself.
func follow(object *v1alpha1.AmaltheaSession) *session {
	GinkgoHelper()
	watch := must(cluster.Client.Watch(ctx, &v1alpha1.AmaltheaSessionList{}, &client.ListOptions{
		Namespace: object.Namespace,
		Raw:       &metav1.ListOptions{ResourceVersion: object.ResourceVersion},
	}, client.MatchingFields{"metadata.name": object.Name}))
	s := &session{name: object.Name, uid: object.UID, history: &history{}}
	go func() {
		for event := range watch.ResultChan() {
			seen, ok := event.Object.(*v1alpha1.AmaltheaSession)
			if ok && seen.UID == s.uid && seen.Status.ObservedGeneration > 0 {
				s.history.add(seen.Status)
			}
		}
	}()
	DeferCleanup(func() {
		watch.Stop()
		for _, written := range s.history.statuses() {
			expectConsistent(written)
		}
	})
	return s
}

func (h *history) add(written status) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.written = append(h.written, written)
}

func (h *history) statuses() []status {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.written)
}

// states lists the states that the session has been through.
func (h *history) states() []v1alpha1.State {
	var states []v1alpha1.State
	for _, written := range h.statuses() {
		states = append(states, written.State)
	}
	return slices.Compact(states)
}

func expectConsistent(written status) {
	Expect(written.URL).NotTo(BeEmpty())
	if written.State == running {
		Expect(written).To(haveCondition("Ready", metav1.ConditionTrue, "Running"))
		Expect(written).To(HaveField("FailedSchedulingSince", BeNil()))
	} else {
		Expect(written).To(haveCondition("Ready", metav1.ConditionFalse, BeElementOf("SessionCreated", string(written.State))))
		Expect(written).To(HaveField("Idle", false))
	}
	if written.State == failed {
		Expect(written).To(And(HaveField("FailingSince", Not(BeNil())), HaveField("Error", Not(BeEmpty()))))
	} else {
		Expect(written).To(HaveField("FailingSince", BeNil()))
	}
	if written.State == hibernated {
		Expect(written).To(And(
			HaveField("HibernatedSince", Not(BeNil())),
			HaveField("RunID", ""),
			HaveField("IdleSince", BeNil()),
			HaveField("FailedSchedulingSince", BeNil()),
			HaveField("WillHibernateAt", BeNil()),
			HaveField("ContainerCounts.Ready", BeZero()),
			HaveField("InitContainerCounts.Ready", BeZero()),
		))
	}
}
