package decide

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"github.com/quintet-io/quintet/api/cluster/v1alpha1"
	"github.com/quintet-io/quintet/internal/children"
)

// inherited returns a cluster as kubecluster leaves it.
func inherited(t *testing.T, ready string) *world {
	t.Helper()
	w := newWorld(t, 2)
	w.Cluster.Status = v1alpha1.KubeClusterStatus{}
	children.Named[*corev1.ConfigMap](w.Children, "c").Data = map[string]string{
		"ready": ready, "slurm.conf": "SlurmctldPort=12000 \nSlurmdPort=13000 \nNodeName=c-cpu-2 NodeAddr=c-cpu-2",
	}
	for _, live := range children.All[*corev1.Pod](w.Children) {
		if live.Annotations = nil; ready == "false" {
			live.Status = corev1.PodStatus{Phase: corev1.PodPending}
		}
	}
	return w.settle()
}

func TestAnAdoptedClusterGrowsOnlyWithinItsList(t *testing.T) {
	w := inherited(t, "true")
	w.Expect(w.Cluster.Status.Ports).To(HaveValue(Equal(v1alpha1.Ports{Controller: 12000, Node: 13000})))
	w.Expect(w.set("Cpu", replicas(5, "old")).settle().reconciled()).To(Equal("NodeListFixed"))
	w.Expect(w.pod("c-cpu-2").Spec.Containers[0].Command).To(ContainElement("/bin/bash"))
	w.Expect(w.pod("c-cpu-3")).To(BeNil())
	w.Expect(w.deleted).To(BeEmpty())
}

func TestAClusterThatNeverStartedIsMadeAnew(t *testing.T) {
	w := inherited(t, "false")
	w.Expect(w.Cluster.Status.Adopted).To(BeNil())
	w.Expect(w.deleted).To(HaveLen(3))
	w.Expect(w.state()).To(Equal(v1alpha1.ConditionRunning))
}

func TestASuspensionEndsAnAdoptionEvenIfItsStatusIsLost(t *testing.T) {
	w := inherited(t, "true")
	w.Children = nil
	w.Expect(w.settle().Cluster.Status.Adopted).To(BeNil())
	w.Expect(w.state()).To(Equal(v1alpha1.ConditionRunning))
}
