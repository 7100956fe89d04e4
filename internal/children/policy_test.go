package children_test

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/internal/children"
)

func exclusive(object client.Object, path ...string) children.Child {
	return children.Child{Object: object, Parts: []children.Part{{Name: "ours", Paths: []children.Path{path}, Exclusive: true}}}
}

var _ = Describe("A child's policy", func() {
	var f *fixture
	BeforeEach(func(ctx context.Context) { f = newFixture(ctx) })

	It("removes what others add to an exclusive template, but for their annotations", func(ctx context.Context) {
		set := f.statefulSet("app:1", "A=1")
		set.Spec.Template.Spec.Containers[0].Resources.Requests = corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("1Gi")}
		child := exclusive(set, "spec", "template")
		f.converge(ctx, child)
		before := stored(ctx, set).Spec.Template.Spec

		for _, addition := range []string{
			`{"containers":[{"name":"main","env":[{"name":"B"}]}]}`,
			`{"containers":[{"name":"main","command":["sh"],"securityContext":{"runAsUser":0}}]}`,
			`{"containers":[{"name":"main","resources":{"requests":{"cpu":"1"}}}]}`,
			`{"nodeSelector":{"a":"b"},"affinity":{"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":
				{"nodeSelectorTerms":[{"matchExpressions":[{"key":"a","operator":"Exists"}]}]}}}}`,
		} {
			edit(ctx, set, `{"spec":{"template":{"metadata":{"annotations":{"restartedAt":"now"}},"spec":`+addition+`}}}`)
			f.converge(ctx, child)
			Expect(stored(ctx, set).Spec.Template).To(And(HaveField("Spec", before), HaveField("Annotations", HaveKey("restartedAt"))))
		}
		f.expectRest(ctx, child)
	})

	It("restores an exclusive port, selector and data", func(ctx context.Context) {
		service, secret := f.service(80), f.secret("a=1")
		wanted := []children.Child{exclusive(service, "spec"), exclusive(secret, "data")}
		f.converge(ctx, wanted...)
		before := stored(ctx, service).Spec

		edit(ctx, service, `{"spec":{"selector":{"extra":"x"},"ports":[{"port":80,"$patch":"delete"},{"name":"http","port":81}]}}`)
		edit(ctx, secret, `{"stringData":{"b":"2"}}`)
		f.converge(ctx, wanted...)
		Expect(stored(ctx, service).Spec).To(Equal(before))
		Expect(stored(ctx, secret).Data).To(Equal(secret.Data))
	})

	It("recreates a child for a field that cannot change", func(ctx context.Context) {
		typed := func(secretType corev1.SecretType) children.Child {
			secret := f.secret("a=1")
			secret.Type = secretType
			return children.Child{Object: secret, Parts: []children.Part{
				{Name: "type", Paths: []children.Path{{"type"}}, Follow: children.Recreate},
			}}
		}
		f.converge(ctx, typed("example.com/first"))
		f.converge(ctx, typed("example.com/second"))
		Expect(stored(ctx, f.secret()).Type).To(BeEquivalentTo("example.com/second"))
		f.expectRest(ctx, typed("example.com/second"))
	})

	It("does not hold a predecessor's template that is known to be outdated", func(ctx context.Context) {
		f.createAs(ctx, "predecessor", f.statefulSet("app:1"))
		child := withTemplate(f.statefulSet("app:2"), children.OnNewInputs, "edited")
		child.Parts[0].Outdated = true
		f.converge(ctx, child)
		Expect(storedContainer(ctx, f.statefulSet("")).Image).To(Equal("app:2"))
	})

	It("holds back what comes after a refused change, and what it would replace", func(ctx context.Context) {
		f.converge(ctx, always(f.secret("a=1")), always(f.statefulSet("app:1")), always(f.service(80)))
		refused := f.secret("not a key=1")
		f.awaitCache(ctx, f.service(80))
		desired := children.Desired{
			Children:      []children.Child{always(refused), {Object: f.statefulSet("app:2"), After: []client.Object{refused}}},
			KeepOnFailure: children.Set{f.service(80)},
		}
		Eventually(f.pass).WithContext(ctx).WithArguments(desired).Should(HaveField("Failures", HaveLen(1)))
		Expect(storedContainer(ctx, f.statefulSet("")).Image).To(Equal("app:1"))
		Expect(absent(ctx, f.service(80))).To(BeFalse())
	})
})
