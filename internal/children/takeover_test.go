package children_test

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/internal/children"
)

var _ = Describe("Taking over", func() {
	var f *fixture
	BeforeEach(func(ctx context.Context) { f = newFixture(ctx) })

	Context("a predecessor's workload", func() {
		var old *appsv1.StatefulSet
		BeforeEach(func() {
			old = f.statefulSet("theirs:1", "LEGACY=1")
			old.Spec.Template.Annotations = map[string]string{"legacy": "1"}
			old.Spec.Template.Spec.Containers = append(old.Spec.Template.Spec.Containers, corev1.Container{Name: "legacy", Image: "x"})
		})

		It("writes only metadata, and says that a template is pending", func(ctx context.Context) {
			f.createAs(ctx, "predecessor", old)
			child := withTemplate(f.statefulSet("ours:1"), children.OnNewInputs, "first")
			Expect(child.Parts[0].HasNewInputs(old)).To(BeFalse())

			result := f.converge(ctx, child)

			Expect(f.writes()).To(HaveExactElements("patch statefulsets"))
			Expect(stored(ctx, old).Generation).To(Equal(old.Generation))
			Expect(result.Updated).To(BeEmpty())
			Expect(result.Pending).To(ConsistOf(children.Change{Child: children.KeyOf(old), Part: "template"}))
			f.expectRest(ctx, child)
		})

		It("finds one that lacks the labels which the cache selects by", func(ctx context.Context) {
			old.Labels = nil
			f.createAs(ctx, "predecessor", old)
			child := withTemplate(f.statefulSet("ours:1"), children.OnNewInputs, "first")

			f.converge(ctx, child)

			Expect(stored(ctx, old)).To(And(HaveField("Labels", f.labels), HaveField("Generation", old.Generation)))
			f.expectRest(ctx, child)
		})

		DescribeTable("keeps its template through a change to another part", func(ctx context.Context, image string) {
			f.createAs(ctx, "predecessor", old)
			set := f.statefulSet(image)
			set.Spec.Replicas = new(int32(2))

			f.converge(ctx, withTemplate(set, children.OnNewInputs, "first"))

			Expect(stored(ctx, old).Spec).To(And(
				HaveField("Replicas", HaveValue(BeEquivalentTo(2))), HaveField("Template", old.Spec.Template)))
		},
			Entry("when ours differs", "ours:1"),
			Entry("when ours is a subset of it", "theirs:1"),
		)

		DescribeTable("drops its fields at the first real change, and no one else's", func(ctx context.Context, env []string) {
			old.Spec.Template.Spec.Containers[0].Env = variables(env...)
			f.createAs(ctx, "manager-v0.31", old)
			edit(ctx, old, `{"spec":{"template":{"metadata":{"annotations":{"theirs":"1"}}}}}`)
			f.converge(ctx, withTemplate(f.statefulSet("ours:1"), children.OnNewInputs, "first"))
			f.restart(ctx)

			child := withTemplate(f.statefulSet("ours:2"), children.OnNewInputs, "second")
			f.converge(ctx, child)

			template := stored(ctx, old).Spec.Template
			Expect(template.Annotations).To(Equal(map[string]string{"theirs": "1"}))
			Expect(template.Spec.Containers).To(HaveExactElements(And(HaveField("Image", "ours:2"), HaveField("Env", BeEmpty()))))
			f.expectRest(ctx, child)
		},
			Entry("by apply", []string{"LEGACY=1"}),
			Entry("with a repeated variable", []string{"LEGACY=1", "LEGACY=2"}),
		)

		It("starts again, without a restart, if the record is mangled", func(ctx context.Context) {
			f.converge(ctx, withTemplate(old, children.OnNewInputs, "first"))
			edit(ctx, old, `{"metadata":{"annotations":{"quintet.io/applied":"{"}}}`)
			child := withTemplate(f.statefulSet("ours:1"), children.OnNewInputs, "first")

			f.converge(ctx, child)

			Expect(stored(ctx, old).Generation).To(BeEquivalentTo(1))
			f.expectRest(ctx, child)
		})
	})

	Context("an orphan with our labels", func() {
		BeforeEach(func(ctx context.Context) { Expect(bed.Client.Create(ctx, f.secret("password=old"))).To(Succeed()) })

		It("adopts it, content and all", func(ctx context.Context) {
			f.converge(ctx, children.Child{Object: f.secret("password=new"), Follow: children.Never})
			Expect(metav1.IsControlledBy(stored(ctx, f.secret()), f.owner)).To(BeTrue())
			Expect(stored(ctx, f.secret()).Data).To(Equal(f.secret("password=old").Data))
		})

		It("leaves it alone if the owner has been deleted", func(ctx context.Context) {
			Expect(bed.Client.Delete(ctx, f.owner, client.PropagationPolicy(metav1.DeletePropagationOrphan))).To(Succeed())
			Expect(f.pass(ctx, children.Desired{Children: []children.Child{always(f.secret())}})).Error().To(MatchError(children.ErrStale))
			Expect(stored(ctx, f.secret()).OwnerReferences).To(BeEmpty())
		})
	})
})
