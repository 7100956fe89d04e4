package decide

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"github.com/quintet-io/quintet/api/cluster/v1alpha1"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
	"github.com/quintet-io/quintet/internal/children"
)

func withPolicy(t *testing.T, key string, policy v1alpha1.RestartPolicy) *world {
	t.Helper()
	w, spec := newWorld(t, 2), replicas(2, "old")
	if spec.RestartPolicy = policy; key == "Controller" {
		spec.Replicas = nil
	}
	w.set(key, spec).settle().deleted = nil
	return w
}

func TestWhatFollowsAFailedPod(t *testing.T) {
	for _, c := range []struct {
		key, pod string
		policy   v1alpha1.RestartPolicy
		code     int32
		replaced bool
		state    string
	}{
		{"Cpu", "c-cpu-0", "", 1, true, "Running"},
		{"Cpu", "c-cpu-0", v1alpha1.RestartExitCode, 137, true, "Running"},
		{"Cpu", "c-cpu-0", v1alpha1.RestartExitCode, 127, false, "Running"},
		{"Cpu", "c-cpu-0", v1alpha1.RestartNever, 137, false, "Running"},
		{"Controller", "c-controller-0", v1alpha1.RestartOnFailure, 1, true, "Running"},
		{"Controller", "c-controller-0", v1alpha1.RestartExitCode, 1, false, "Failed"},
	} {
		w := withPolicy(t, c.key, c.policy)
		w.Cluster.Spec.RunPolicy.CleanKubeNodePolicy = "None"
		w.fail(c.pod, c.code)
		w.Expect(w.settle().pod(c.pod).Status.Phase == corev1.PodRunning).To(Equal(c.replaced), "%+v", c)
		w.Expect(w.state()).To(Equal(c.state), "%+v", c)
	}
}

func TestReplacementsCountTowardsTheLimit(t *testing.T) {
	w := withPolicy(t, "Cpu", v1alpha1.RestartExitCode)
	w.Cluster.Spec.RunPolicy = v1alpha1.RunPolicy{BackoffLimit: new(int32(2)), CleanKubeNodePolicy: "Running"}
	w.fail("c-cpu-0", 137)
	w.pass()
	w.Expect(w.state()).To(Equal(v1alpha1.ConditionRestarting))
	w.Expect(w.settle().state()).To(Equal(v1alpha1.ConditionRunning))
	w.fail("c-cpu-0", 137)
	w.Expect(w.settle().state()).To(Equal(v1alpha1.ConditionFailed))
	w.Expect(children.All[*corev1.Pod](w.Children)).To(ConsistOf(HaveField("Name", "c-cpu-0")))
}

func TestTheDeadlineAndTheTimeToLive(t *testing.T) {
	w := newWorld(t, 1)
	w.Cluster.Spec.RunPolicy = v1alpha1.RunPolicy{ActiveDeadlineSeconds: new(int64(3600)), TTLSecondsAfterFinished: new(int32(600))}
	w.Expect(w.settle().plan.Deadline).To(Equal(w.Cluster.Status.StartTime.Add(time.Hour)))
	w.wait(time.Hour)
	w.Expect(w.settle().plan.Deadline).To(Equal(w.Cluster.Status.CompletionTime.Add(10 * time.Minute)))
	w.Expect(w.Children).To(ConsistOf(BeAssignableToTypeOf(&corev1.Secret{})))
	w.wait(10 * time.Minute)
	w.Expect(w.settle().plan.Expired).To(BeTrue())
}

func TestASuspensionKeepsTheKeyAndThePorts(t *testing.T) {
	w := newWorld(t, 1)
	before := w.Cluster.Status
	w.NewKey, w.Cluster.Spec.RunPolicy.Suspend = nil, true
	w.Expect(w.settle().state()).To(Equal(v1alpha1.ConditionSuspended))
	w.Expect(w.Children).To(HaveLen(1))
	w.Cluster.Spec.RunPolicy.Suspend = false
	w.Expect(w.settle().state()).To(Equal(v1alpha1.ConditionRunning))
	w.Expect(w.Cluster.Status.Ports).To(Equal(before.Ports))
	w.Expect(w.Cluster.Status.StartTime.Time).To(BeTemporally(">", before.StartTime.Time))
}

func TestABadEditLeavesThePods(t *testing.T) {
	w := newWorld(t, 2)
	w.Expect(w.set("Cpu", replicas(-1, "old")).settle().state()).To(Equal(v1alpha1.ConditionInvalid))
	w.Expect(w.set("Cpu", replicas(2, "old")).settle().state()).To(Equal(v1alpha1.ConditionRunning))
	w.Expect(w.deleted).To(BeEmpty())
}

func TestRunningNeedsANodeThatTakesJobs(t *testing.T) {
	w := newWorld(t, 1)
	w.system["c-cpu-0"] = batch.NodeState{Up: true, Drained: true}
	w.Expect(w.settle().state()).To(Equal(v1alpha1.ConditionUnavailable))
}

func TestARestartChangesNoStatus(t *testing.T) {
	for name, prepare := range map[string]func(*world){
		"settled":          func(*world) {},
		"unreachable":      func(w *world) { w.mute = true },
		"with no node":     func(w *world) { w.system["c-cpu-0"] = batch.NodeState{} },
		"refused settings": func(w *world) { w.Cluster.Spec.Settings = map[string]string{"Bad": "1"} },
		"draining":         func(w *world) { w.busy("c-cpu-0", true); w.set("Cpu", replicas(0, "old")) },
		"draining blindly": func(w *world) { w.mute = true; w.set("Cpu", replicas(0, "old")) },
	} {
		w := newWorld(t, 1)
		prepare(w)
		before := w.settle().Cluster.Status
		w.Answer = nil
		w.pass()
		w.Expect(w.Cluster.Status).To(Equal(before), name)
	}
}

func TestAHeadStartsOnlyWithAcceptedSettings(t *testing.T) {
	w := newWorld(t, 1)
	config := func() string { return children.Named[*corev1.ConfigMap](w.Children, "c").Data[batch.ConfigKey] }
	w.Cluster.Spec.Settings = map[string]string{"Good": "1"}
	w.Expect(w.settle().reconciled()).To(Equal("Reconciled"))
	w.Cluster.Spec.Settings = map[string]string{"Bad": "1"}
	w.Expect(w.settle().reconciled()).To(Equal("SettingsRefused"))
	w.Expect(config()).To(And(ContainSubstring("Good"), Not(ContainSubstring("Bad"))))
}
