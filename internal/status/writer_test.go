package status_test

import (
	"context"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	"github.com/quintet-io/quintet/internal/status"
	"github.com/quintet-io/quintet/internal/testbed"
)

// A Service stands in for a custom resource: it has conditions, and nothing in the testbed writes its status.
type report = status.Report[corev1.ServiceStatus]

func reportOf(reason string) report {
	conditions := status.Conditions{Now: metav1.Unix(100, 123456789)}
	conditions.Set("Ready", true, reason, "")
	return report{
		Status: corev1.ServiceStatus{Conditions: conditions.List},
		Events: []status.Event{{Reason: reason, Message: "100% done"}},
	}
}

var _ = Describe("A writer", Ordered, ContinueOnFailure, func() {
	var (
		cluster  *testbed.Cluster
		writer   *status.Writer[*corev1.Service, corev1.ServiceStatus]
		recorder *events.FakeRecorder
		object   *corev1.Service
		writes   int
	)

	BeforeAll(func(ctx context.Context) {
		var err error
		cluster, err = testbed.Start(ctx, testbed.Options{})
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(cluster.Stop)
	})

	BeforeEach(func(ctx context.Context) {
		object = &corev1.Service{
			ObjectMeta: metav1.ObjectMeta{Namespace: "default", GenerateName: "object-"},
			Spec:       corev1.ServiceSpec{ClusterIP: corev1.ClusterIPNone},
		}
		Expect(cluster.Client.Create(ctx, object)).To(Succeed())
		writes, recorder = 0, events.NewFakeRecorder(10)
		counting := interceptor.NewClient(cluster.Client, interceptor.Funcs{
			SubResourcePatch: func(ctx context.Context, c client.Client, subresource string, object client.Object,
				patch client.Patch, options ...client.SubResourcePatchOption,
			) error {
				writes++
				return c.SubResource(subresource).Patch(ctx, object, patch, options...)
			},
		})
		writer = status.NewWriter(counting, recorder, func(s *corev1.Service) corev1.ServiceStatus { return s.Status })
	})

	stored := func(ctx context.Context) *corev1.Service {
		var live corev1.Service
		Expect(cluster.Client.Get(ctx, client.ObjectKeyFromObject(object), &live)).To(Succeed())
		return &live
	}
	changeElsewhere := func(ctx context.Context) {
		live := stored(ctx)
		live.Labels = map[string]string{"changed": "elsewhere"}
		Expect(cluster.Client.Update(ctx, live)).To(Succeed())
	}

	It("stores a change and sends its events, once", func(ctx context.Context) {
		for range 2 {
			Expect(writer.Write(ctx, object, reportOf("Started"))).To(BeZero())
		}
		Expect(object).To(Equal(stored(ctx)))
		Expect(object.Status.Conditions).To(ConsistOf(HaveField("Reason", "Started")))
		Expect(writes).To(Equal(1))
		Expect(recorder.Events).To(Receive(Equal("Normal Started 100% done")))
		Expect(recorder.Events).NotTo(Receive())
	})

	It("removes what the status no longer has", func(ctx context.Context) {
		Expect(writer.Write(ctx, object, reportOf("Started"))).To(BeZero())
		Expect(writer.Write(ctx, object, report{})).To(BeZero())
		Expect(stored(ctx).Status.Conditions).To(BeEmpty())
		Expect(object.Status.Conditions).To(BeEmpty())
	})

	It("neither stores nor announces what was decided on an old version", func(ctx context.Context) {
		changeElsewhere(ctx)
		Expect(writer.Write(ctx, object, reportOf("Started"))).Error().To(Satisfy(apierrors.IsConflict))
		Expect(writer.Patch(ctx, object, func() { object.Finalizers = []string{"example.com/a"} })).To(Satisfy(apierrors.IsConflict))
		Expect(stored(ctx)).To(And(HaveField("Status.Conditions", BeEmpty()), HaveField("Finalizers", BeEmpty())))
		Expect(recorder.Events).NotTo(Receive())
	})

	It("knows each version that its writes have replaced", func(ctx context.Context) {
		first := object.DeepCopy()
		Expect(writer.Behind(first)).To(BeFalse())
		Expect(writer.Patch(ctx, object, func() { object.Labels = map[string]string{"a": "1"} })).To(Succeed())
		second := object.DeepCopy()
		Expect(writer.Write(ctx, object, reportOf("Started"))).To(BeZero())

		Expect(writer.Behind(first)).To(BeTrue())
		Expect(writer.Behind(second)).To(BeTrue())
		Expect(writer.Behind(stored(ctx))).To(BeFalse())
	})

	It("forgets an object that has gone", func(ctx context.Context) {
		before := object.DeepCopy()
		Expect(writer.Write(ctx, object, reportOf("Started"))).To(BeZero())
		writer.Forget(client.ObjectKeyFromObject(object))
		Expect(writer.Behind(before)).To(BeFalse())
	})

	It("patches only what the change touches", func(ctx context.Context) {
		object.Spec.PublishNotReadyAddresses = true // As a default that decoding filled in would be.
		Expect(writer.Patch(ctx, object, func() { object.Labels = map[string]string{"a": "1"} })).To(Succeed())
		Expect(stored(ctx)).To(And(HaveField("Labels", HaveKey("a")), HaveField("Spec.PublishNotReadyAddresses", false)))
	})

	It("lets patient changes join the next urgent one", func(ctx context.Context) {
		for _, reason := range []string{"One", "Two"} {
			patient := reportOf(reason)
			patient.Patience = time.Hour
			Expect(writer.Write(ctx, object, patient)).To(BeNumerically(">", 0))
		}
		Expect(writer.Write(ctx, object, reportOf("Three"))).To(BeZero())
		Expect(writes).To(Equal(1))
		Expect(recorder.Events).To(HaveLen(1))
	})

	It("counts patience from the oldest change, so that a stream of them is still written", func(ctx context.Context) {
		reason := "Again"
		Eventually(func() (time.Duration, error) {
			reason += "Again"
			patient := reportOf(reason)
			patient.Patience = 50 * time.Millisecond
			return writer.Write(ctx, object, patient)
		}, "30s").Should(BeZero())
		Expect(stored(ctx).Status.Conditions).To(ConsistOf(HaveField("Reason", reason)))
	})

	It("clips a warning to what an event can hold", func() {
		writer.Send(object, status.Event{Warning: true, Reason: "Failed", Message: strings.Repeat("x", 2000)})
		Expect(recorder.Events).To(Receive(Equal("Warning Failed " + strings.Repeat("x", 1021) + "…")))
	})
})
