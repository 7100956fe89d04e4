package integration_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
	"github.com/quintet-io/quintet/internal/testbed/kubelet"
)

// unknownSetting is the one setting that a scheduler refuses.
const unknownSetting = "NoSuchSetting"

// scheduler is a batch system in memory, behind the head's agent. Its nodes register once their pods are ready.
type scheduler struct {
	namespace string

	mu     sync.Mutex
	config batch.Config
	nodes  map[string]batch.NodeState
	down   bool
	calls  int
}

// newScheduler answers for the head of that name, in the spec's namespace.
func newScheduler(head string) *scheduler {
	s := &scheduler{namespace: namespace, nodes: map[string]batch.NodeState{}}
	node.Handle(client.ObjectKey{Namespace: namespace, Name: head}, s.playAgent)
	return s
}

func (s *scheduler) playAgent(ctx context.Context, exec kubelet.Exec) error {
	if !slices.Equal(exec.Command, []string{"/mnt/share/cluster-agent", "sync"}) {
		return fmt.Errorf("%s: not found", exec.Command)
	}
	var request batch.Request
	if err := json.NewDecoder(exec.Stdin).Decode(&request); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls++
	if s.down {
		return errors.New("unable to contact the scheduler")
	}
	report, err := batch.Sync(ctx, s, request)
	if err != nil {
		return err
	}
	return json.NewEncoder(exec.Stdout).Encode(report)
}

func (s *scheduler) Configure(_ context.Context, config batch.Config) error {
	if _, unknown := config.Settings.Cluster[unknownSetting]; unknown {
		return &batch.RefusedError{Cause: "unrecognized key: " + unknownSetting}
	}
	s.config = config
	return nil
}

func (s *scheduler) Report(ctx context.Context) (batch.Report, error) {
	var pods corev1.PodList
	err := cluster.Client.List(ctx, &pods, client.InNamespace(s.namespace), client.MatchingLabels{nameLabel: s.config.Cluster})
	s.change(slices.Collect(maps.Keys(s.nodes)), func(node *batch.NodeState) { node.Up = false })
	for _, pod := range pods.Items {
		takesJobs := pod.Name != s.config.Head || s.config.System == "pbspro"
		if takesJobs && pod.Status.Phase == corev1.PodRunning && pod.DeletionTimestamp == nil {
			s.change([]string{pod.Name}, func(node *batch.NodeState) { node.Up = true })
		}
	}
	report := batch.Report{Nodes: maps.Clone(s.nodes)}
	for _, node := range s.nodes {
		if node.Busy {
			report.Jobs++
		}
	}
	return report, err
}

func (s *scheduler) Drain(_ context.Context, nodes []string) error {
	s.change(nodes, func(node *batch.NodeState) { node.Drained, node.Ours = true, true })
	return nil
}

func (s *scheduler) Resume(_ context.Context, nodes []string) error {
	s.change(nodes, func(node *batch.NodeState) { node.Drained, node.Ours = false, false })
	return nil
}

func (s *scheduler) Remove(_ context.Context, nodes []string) error {
	maps.DeleteFunc(s.nodes, func(name string, _ batch.NodeState) bool { return slices.Contains(nodes, name) })
	return nil
}

func (s *scheduler) change(names []string, change func(*batch.NodeState)) {
	for _, name := range names {
		node := s.nodes[name]
		change(&node)
		s.nodes[name] = node
	}
}

// The rest is for specs.

func (s *scheduler) locked(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

func (s *scheduler) startJob(on string) (end func()) {
	setBusy := func(busy bool) {
		s.locked(func() { s.change([]string{on}, func(node *batch.NodeState) { node.Busy = busy }) })
	}
	setBusy(true)
	return func() { setBusy(false) }
}

func (s *scheduler) drainByHand(name string) {
	s.locked(func() {
		s.change([]string{name}, func(node *batch.NodeState) { node.Drained, node.Ours = true, false })
	})
}

func (s *scheduler) stopAnswering() (resume func()) {
	s.locked(func() { s.down = true })
	return func() { s.locked(func() { s.down = false }) }
}

// states gives each node as idle, busy, draining, drained, held (by an administrator) or down.
func (s *scheduler) states() map[string]string {
	states := map[string]string{}
	s.locked(func() {
		for name, node := range s.nodes {
			states[name] = describe(node)
		}
	})
	return states
}

func describe(node batch.NodeState) string {
	switch {
	case node.Drained && !node.Ours:
		return "held"
	case node.Drained && node.Busy:
		return "draining"
	case node.Drained:
		return "drained"
	case !node.Up:
		return "down"
	case node.Busy:
		return "busy"
	}
	return "idle"
}

func (s *scheduler) inForce() (config batch.Config) {
	s.locked(func() { config = s.config })
	return config
}

func (s *scheduler) timesAsked() (calls int) {
	s.locked(func() { calls = s.calls })
	return calls
}
