package integration_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

type podStep = testbed.Step

const (
	scheduling = testbed.Scheduling
	starting   = testbed.Starting
	deleting   = testbed.Deleting
)

// pause keeps the node from taking a step for a pod or a claim, until resume is called or the spec ends.
func pause(name string, step testbed.Step) (resume func()) {
	resume = cluster.Node.Pause(namespace, name, step)
	DeferCleanup(resume)
	return resume
}

func (s *session) pause(step podStep) (resume func()) {
	return pause(s.name+"-0", step)
}

// followPods returns a function that lists every pod that has been made since now, even one that has gone again.
func followPods() func() []*corev1.Pod {
	GinkgoHelper()
	var now corev1.PodList
	Expect(cluster.Client.List(ctx, &now, client.InNamespace(namespace))).To(Succeed())
	changes := Must(cluster.Client.Watch(ctx, &now,
		&client.ListOptions{Namespace: namespace, Raw: &metav1.ListOptions{ResourceVersion: now.ResourceVersion}}))
	DeferCleanup(changes.Stop)
	var made []*corev1.Pod
	return func() []*corev1.Pod {
		for {
			select {
			case change, open := <-changes.ResultChan():
				Expect(open).To(BeTrue(), "the watch has ended")
				if change.Type == watch.Added {
					made = append(made, change.Object.(*corev1.Pod))
				}
			default:
				return made
			}
		}
	}
}

// podReports plays the kubelet.
func (s *session) podReports(change func(*corev1.PodStatus)) {
	GinkgoHelper()
	Expect(cluster.Node.SetPodStatus(ctx, client.ObjectKeyFromObject(s.pod()), change)).To(Succeed())
}

// podReportsUnready has the pod run but not be ready, apart from what change says. Starting must be paused.
func (s *session) podReportsUnready(change func(*corev1.PodStatus)) {
	GinkgoHelper()
	reported := testbed.RunningStatus(s.pod(), time.Now())
	reported.ContainerStatuses[0].Ready = false
	for i, condition := range reported.Conditions {
		if condition.Type == corev1.PodReady || condition.Type == corev1.ContainersReady {
			reported.Conditions[i].Status = corev1.ConditionFalse
		}
	}
	change(&reported)
	s.podReports(func(status *corev1.PodStatus) { *status = reported })
}

func (s *session) losesReadiness() {
	GinkgoHelper()
	s.podReportsUnready(func(*corev1.PodStatus) {})
}

// crashes makes the session Failed until the node takes over again.
func (s *session) crashes() (heal func()) {
	GinkgoHelper()
	heal = s.pause(starting)
	s.podReportsUnready(waiting("CrashLoopBackOff", "back-off 40s restarting failed container"))
	s.becomes(failed)
	return heal
}

// hasRunForAnHour ages the pod, since a container that has only just started is never idle.
func (s *session) hasRunForAnHour() {
	GinkgoHelper()
	aged := testbed.RunningStatus(s.pod(), ago(time.Hour))
	s.podReports(func(status *corev1.PodStatus) { *status = aged })
}

// waiting has the session's container wait for that reason.
func waiting(reason, message string) func(*corev1.PodStatus) {
	return func(status *corev1.PodStatus) {
		stop(&status.ContainerStatuses[0],
			corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}})
	}
}

func stop(container *corev1.ContainerStatus, state corev1.ContainerState) {
	container.Started, container.Ready, container.State = new(false), false, state
}
