package decide

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/cluster/v1alpha1"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/link"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/settings"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/stored"
	"github.com/quintet-io/quintet/internal/children"
)

// world plays the API server, the kubelet and the batch system for one cluster.
type world struct {
	Situation
	*WithT
	system scheduler
	// mute makes the batch system fail to answer, and stuck keeps new pods from starting.
	mute, stuck bool
	plan        *Plan
	made        int
	deleted     []string
}

func replicas(count int32, image string) v1alpha1.ReplicaSpec {
	return v1alpha1.ReplicaSpec{Replicas: &count, Template: v1alpha1.PodTemplate{
		Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "kubenode", Image: image}}},
	}}
}

// running returns a settled Slurm cluster named c.
func running(g *WithT, workers int32) *world {
	w := &world{WithT: g, system: scheduler{}, Situation: Situation{
		Now: metav1.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), With: settings.Defaults(), NewKey: func() []byte { return []byte("key") },
		Cluster: &stored.Cluster{KubeCluster: v1alpha1.KubeCluster{
			ObjectMeta: metav1.ObjectMeta{Name: "c", UID: "uid", Generation: 1},
			Spec: v1alpha1.KubeClusterSpec{ClusterType: v1alpha1.TypeSlurm, ClusterReplicaSpec: map[string]v1alpha1.ReplicaSpec{
				"Controller": replicas(1, "old"), "Cpu": replicas(workers, "old"),
			}},
		}},
	}}
	return w.settle()
}

func newWorld(t *testing.T, workers int32) *world { return running(NewWithT(t), workers) }

func (w *world) set(key string, spec v1alpha1.ReplicaSpec) *world {
	w.Cluster.Spec.ClusterReplicaSpec[key] = spec
	w.Cluster.Generation++
	return w
}

func (w *world) pod(name string) *corev1.Pod { return children.Named[*corev1.Pod](w.Children, name) }

func (w *world) wait(d time.Duration) { w.Now = metav1.NewTime(w.Now.Add(d)) }

func (w *world) settle() *world {
	for range 25 {
		w.pass()
	}
	return w
}

func (w *world) pass() {
	w.wait(time.Second)
	w.plan = Decide(w.Situation)
	next := slices.Clone(w.plan.Children.Keep)
	for _, child := range w.plan.Children.Children {
		next = slices.DeleteFunc(next, func(kept client.Object) bool { return children.KeyOf(kept) == children.KeyOf(child.Object) })
		next = append(next, w.create(child.Object))
	}
	for _, live := range children.All[*corev1.Pod](w.Children) {
		if next.Get(children.KeyOf(live)) == nil {
			w.deleted = append(w.deleted, live.Name)
		}
	}
	w.Children, w.Cluster.Status = nil, w.plan.Report(nil).Status
	for _, child := range next {
		if w.Children.Get(children.KeyOf(child)) == nil {
			w.Children = append(w.Children, child)
		}
	}
	if w.Answer = nil; w.plan.Question != nil {
		w.Answer = &link.Answer{Question: *w.plan.Question, Asked: w.Now.Time, Fault: "no route"}
		if !w.mute {
			w.Answer.Report, _ = batch.Sync(context.Background(), w.system, w.plan.Question.Request)
			w.Answer.Fault = ""
		}
	}
}

func (w *world) create(object client.Object) client.Object {
	pod, isPod := object.(*corev1.Pod)
	if !isPod {
		return object
	}
	w.made++
	pod.UID, pod.CreationTimestamp, pod.Spec.NodeName = types.UID(fmt.Sprint(w.made)), w.Now, "node"
	if pod.Status.Phase = corev1.PodPending; w.stuck {
		return pod
	}
	pod.Status = corev1.PodStatus{
		Phase:      corev1.PodRunning,
		PodIP:      "10.0.0.1",
		Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}},
	}
	if pod.Labels[v1alpha1.LabelRole] == "" {
		w.system.edit([]string{pod.Name}, func(node *batch.NodeState) { node.Up = true })
	}
	return pod
}

func (w *world) fail(name string, code int32) {
	w.pod(name).Status = corev1.PodStatus{Phase: corev1.PodFailed, ContainerStatuses: []corev1.ContainerStatus{
		{Name: "kubenode", State: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: code}}},
	}}
}

func (w *world) busy(name string, busy bool) {
	w.system.edit([]string{name}, func(node *batch.NodeState) { node.Busy = busy })
}

func (w *world) state() string {
	return w.Cluster.Status.Conditions[len(w.Cluster.Status.Conditions)-1].Type
}

func (w *world) reconciled() string {
	return find(w.Cluster.Status.Conditions, v1alpha1.ConditionReconciled).Reason
}

// scheduler is a batch.System in memory.
type scheduler map[string]batch.NodeState

func (s scheduler) edit(nodes []string, change func(*batch.NodeState)) {
	for _, name := range nodes {
		node := s[name]
		change(&node)
		s[name] = node
	}
}

func (scheduler) Configure(_ context.Context, config batch.Config) error {
	if config.Settings.Cluster["Bad"] != "" {
		return &batch.RefusedError{Cause: "unknown key Bad"}
	}
	return nil
}

func (s scheduler) Report(context.Context) (batch.Report, error) {
	report := batch.Report{Nodes: maps.Clone(s)}
	for _, node := range s {
		if node.Busy {
			report.Jobs++
		}
	}
	return report, nil
}

func (s scheduler) Drain(_ context.Context, nodes []string) error {
	s.edit(nodes, func(node *batch.NodeState) { node.Drained, node.Ours = true, true })
	return nil
}

func (s scheduler) Resume(_ context.Context, nodes []string) error {
	s.edit(nodes, func(node *batch.NodeState) { node.Drained, node.Ours = false, false })
	return nil
}

func (s scheduler) Remove(_ context.Context, nodes []string) error {
	maps.DeleteFunc(s, func(name string, _ batch.NodeState) bool { return slices.Contains(nodes, name) })
	return nil
}
