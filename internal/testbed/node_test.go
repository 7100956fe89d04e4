package testbed_test

import (
	"context"
	"net/netip"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/internal/testbed"
)

func named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: namespace, Name: name}
}

func newPod(name string) *corev1.Pod {
	return &corev1.Pod{ObjectMeta: named(name), Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: "app"}}}}
}

func newClaim(name, size string) *corev1.PersistentVolumeClaim {
	claim := &corev1.PersistentVolumeClaim{ObjectMeta: named(name)}
	claim.Spec.AccessModes = []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}
	claim.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: resource.MustParse(size)}
	return claim
}

// latest returns a function that refreshes the object.
func latest[T client.Object](ctx context.Context, object T) func() (T, error) {
	return func() (T, error) { return object, cluster.Client.Get(ctx, client.ObjectKeyFromObject(object), object) }
}

func gone(ctx context.Context, object client.Object) func() bool {
	return func() bool {
		return apierrors.IsNotFound(cluster.Client.Get(ctx, client.ObjectKeyFromObject(object), object))
	}
}

var _ = Describe("The node", func() {
	beRunning := HaveField("Status.Phase", corev1.PodRunning)

	It("runs a pod as a kubelet would, on a loopback address, and finishes its deletion", func(ctx context.Context) {
		pod := newPod("app")
		pod.Spec.InitContainers = []corev1.Container{
			{Name: "setup", Image: "app"},
			{Name: "sidecar", Image: "app", RestartPolicy: new(corev1.ContainerRestartPolicyAlways)},
		}
		Expect(cluster.Client.Create(ctx, pod)).To(Succeed())
		Eventually(latest(ctx, pod)).Should(beRunning)

		Expect(pod.Spec.NodeName).To(Equal(testbed.NodeName))
		Expect(netip.MustParseAddr(pod.Status.PodIP).IsLoopback()).To(BeTrue())
		Expect(pod.Status.InitContainerStatuses).To(HaveExactElements(
			HaveField("State.Terminated.Reason", "Completed"), HaveField("State.Running", Not(BeNil()))))
		Expect(pod.Status.ContainerStatuses).To(HaveExactElements(HaveField("Ready", true)))
		Eventually(func() ([]corev1.Event, error) {
			var events corev1.EventList
			err := cluster.Client.List(ctx, &events, client.InNamespace(namespace))
			return events.Items, err
		}).Should(ConsistOf(And(HaveField("Reason", "Scheduled"), HaveField("InvolvedObject.UID", pod.UID))))

		Expect(cluster.Client.Delete(ctx, pod)).To(Succeed())
		Eventually(gone(ctx, pod)).Should(BeTrue())
	})

	It("binds a claim to whole gibibytes, and expands it", func(ctx context.Context) {
		claim := newClaim("data", "1G")
		Expect(cluster.Client.Create(ctx, claim)).To(Succeed())
		Eventually(latest(ctx, claim)).Should(HaveField("Status.Phase", corev1.ClaimBound))
		Expect(claim.Status.Capacity.Storage().String()).To(Equal("1Gi"))

		claim.Spec.Resources.Requests[corev1.ResourceStorage] = resource.MustParse("2Gi")
		Expect(cluster.Client.Update(ctx, claim)).To(Succeed())
		Eventually(latest(ctx, claim)).Should(HaveField("Status.Capacity", Equal(claim.Spec.Resources.Requests.DeepCopy())))
	})

	It("schedules a pod only once its claim is bound", func(ctx context.Context) {
		resume := cluster.Node.Pause(namespace, "data", testbed.Binding)
		pod := newPod("app")
		pod.Spec.Volumes = []corev1.Volume{{Name: "data", VolumeSource: corev1.VolumeSource{
			PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: "data"},
		}}}
		Expect(cluster.Client.Create(ctx, newClaim("data", "1Gi"))).To(Succeed())
		Expect(cluster.Client.Create(ctx, pod)).To(Succeed())
		Consistently(latest(ctx, pod)).Should(HaveField("Spec.NodeName", ""))

		resume()
		Eventually(latest(ctx, pod)).Should(beRunning)
	})

	It("leaves one pod's status to the test, and runs the others", func(ctx context.Context) {
		resume := cluster.Node.Pause(namespace, "manual", testbed.Starting)
		manual, other := newPod("manual"), newPod("other")
		Expect(cluster.Client.Create(ctx, manual)).To(Succeed())
		Expect(cluster.Client.Create(ctx, other)).To(Succeed())
		Expect(cluster.Node.SetPodStatus(ctx, client.ObjectKeyFromObject(manual), func(status *corev1.PodStatus) {
			status.Message = "pulling"
		})).To(Succeed())
		Eventually(latest(ctx, other)).Should(beRunning)
		Consistently(latest(ctx, manual)).Should(HaveField("Status.Message", "pulling"))

		resume()
		Eventually(latest(ctx, manual)).Should(beRunning)
	})

	It("holds a namespace's terminating pods", func(ctx context.Context) {
		resume := cluster.Node.Pause(namespace, "", testbed.Deleting)
		pod := newPod("app")
		Expect(cluster.Client.Create(ctx, pod)).To(Succeed())
		Eventually(latest(ctx, pod)).Should(beRunning)
		Expect(cluster.Client.Delete(ctx, pod)).To(Succeed())
		Consistently(latest(ctx, pod)).Should(beRunning)

		resume()
		Eventually(gone(ctx, pod)).Should(BeTrue())
	})

	It("completes a Job whose pod is ended", func(ctx context.Context) {
		job := &batchv1.Job{ObjectMeta: named("batch")}
		job.Spec.Template.Spec = newPod("").Spec
		job.Spec.Template.Spec.RestartPolicy = corev1.RestartPolicyNever
		Expect(cluster.Client.Create(ctx, job)).To(Succeed())
		var pods corev1.PodList
		Eventually(func() ([]corev1.Pod, error) {
			err := cluster.Client.List(ctx, &pods, client.InNamespace(namespace))
			return pods.Items, err
		}).Should(ConsistOf(beRunning))

		Expect(cluster.Node.EndPod(ctx, client.ObjectKeyFromObject(&pods.Items[0]), 0)).To(Succeed())
		Eventually(latest(ctx, job)).Should(HaveField("Status.Succeeded", BeEquivalentTo(1)))
	})
})
