package children_test

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/internal/children"
	"github.com/quintet-io/quintet/internal/testbed"
)

var _ = Describe("Pruning", func() {
	var f *fixture
	BeforeEach(func(ctx context.Context) { f = newFixture(ctx) })

	It("deletes what we own and neither want nor keep, and nothing else", func(ctx context.Context) {
		bystander := f.secret()
		bystander.Name = "bystander"
		Expect(bed.Client.Create(ctx, bystander)).To(Succeed())
		f.converge(ctx, always(f.secret()), always(f.service(80)), always(f.claim("1Gi")))
		f.restart(ctx)
		f.audit.Reset()

		desired := children.Desired{Children: []children.Child{always(f.secret())}, Keep: children.Set{f.claim("1Gi")}}
		for range 2 {
			Eventually(func() (children.Result, error) { return f.pass(ctx, desired) }).Should(HaveField("Live", HaveLen(2)))
		}

		Expect(f.writes()).To(HaveExactElements("delete services"))
		Expect(absent(ctx, f.service(80))).To(BeTrue())
	})

	It("shows a workload as live until its pods have gone", func(ctx context.Context) {
		resume := bed.Node.Pause(f.owner.Namespace, "", testbed.Deleting)
		set := f.statefulSet("app:1")
		f.converge(ctx, always(set))
		Eventually(func() int32 { return stored(ctx, set).Status.ReadyReplicas }).Should(BeEquivalentTo(1))
		f.audit.Reset()

		for range 2 {
			Expect(f.converge(ctx).Live).To(ConsistOf(HaveField("DeletionTimestamp", Not(BeNil()))))
		}
		Expect(f.writes()).To(HaveExactElements("delete statefulsets"))
		Expect(f.sync(ctx, always(set)).Failures).To(ConsistOf(HaveField("Cause", children.Terminating)))

		resume()
		Eventually(func() children.Set { return f.converge(ctx).Live }).Should(BeEmpty())
		Expect(absent(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: set.Namespace, Name: "child-0"}})).To(BeTrue())
	})
})
