package children_test

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/internal/children"
)

var _ = Describe("A child that always follows", func() {
	var f *fixture
	BeforeEach(func(ctx context.Context) { f = newFixture(ctx) })

	It("is created in order, with one write, its labels and its owner", func(ctx context.Context) {
		secret := f.secret("a=1")
		secret.Labels = nil
		set := f.statefulSet("app:1")
		wanted := []children.Child{always(secret), always(f.claim("1G")), always(set)}

		result := f.converge(ctx, wanted...)

		Expect(f.writes()).To(HaveExactElements("create secrets", "create persistentvolumeclaims", "create statefulsets"))
		Expect(children.Named[*corev1.Secret](result.Live, "child").UID).To(Equal(stored(ctx, secret).UID))
		Expect(stored(ctx, secret).Labels).To(Equal(f.labels))
		Expect(metav1.GetControllerOf(stored(ctx, secret))).To(And(
			HaveField("UID", f.owner.UID), HaveField("BlockOwnerDeletion", HaveValue(BeTrue()))))
		Expect(set).To(Equal(f.statefulSet("app:1")), "the caller's object is left alone")
		f.expectRest(ctx, wanted...)
	})

	It("loses the fields that we drop, and keeps other writers'", func(ctx context.Context) {
		f.converge(ctx, always(f.secret("a=1", "b=2")))
		edit(ctx, f.secret(), `{"metadata":{"labels":{"team":"x"}},"stringData":{"theirs":"3"}}`)
		f.restart(ctx)

		wanted := f.secret("a=1")
		result := f.converge(ctx, always(wanted))

		Expect(result.Updated).To(ConsistOf(children.Change{Child: children.KeyOf(wanted), Part: "object", Edited: true}))
		Expect(stored(ctx, wanted).Data).To(Equal(f.secret("a=1", "theirs=3").Data))
		Expect(stored(ctx, wanted).Labels).To(HaveKey("team"))
		f.expectRest(ctx, always(wanted))
	})

	It("costs one write for each change after the first", func(ctx context.Context) {
		f.converge(ctx, always(f.secret("a=1")))
		f.converge(ctx, always(f.secret("a=2")))
		f.audit.Reset()
		f.converge(ctx, always(f.secret("a=3")))
		Expect(f.writes()).To(HaveExactElements("patch secrets"))
	})

	DescribeTable("is repaired after drift", func(ctx context.Context, drift string) {
		set := f.statefulSet("app:1", "A=1", "B=2")
		set.Spec.Template.Spec.NodeSelector = map[string]string{"disk": "ssd"}
		set.Spec.Template.Spec.Containers[0].Args = []string{"serve"}
		f.converge(ctx, always(set))
		before := stored(ctx, set)

		edit(ctx, set, drift)
		f.converge(ctx, always(set))

		Expect(stored(ctx, set).Spec).To(Equal(before.Spec))
		Expect(stored(ctx, set).Labels).To(Equal(before.Labels))
		f.expectRest(ctx, always(set))
	},
		Entry("in a value", `{"spec":{"replicas":3}}`),
		Entry("in a list's entry", `{"spec":{"template":{"spec":{"containers":[{"name":"main","image":"other"}]}}}}`),
		Entry("that removes an entry",
			`{"spec":{"template":{"spec":{"containers":[{"name":"main","env":[{"name":"A","$patch":"delete"}]}]}}}}`),
		Entry("that adds an argument", `{"spec":{"template":{"spec":{"containers":[{"name":"main","args":["serve","-v"]}]}}}}`),
		Entry("that narrows a selector", `{"spec":{"template":{"spec":{"nodeSelector":{"zone":"a"}}}}}`),
		Entry("that hides it from the cache", `{"metadata":{"labels":{"app":null}}}`),
	)

	It("lets another writer add to a merged list", func(ctx context.Context) {
		set := f.statefulSet("app:1", "A=1")
		f.converge(ctx, always(set))
		edit(ctx, set, `{"spec":{"template":{"spec":{"containers":[{"name":"main","env":[{"name":"THEIRS","value":"x"}]}]}}}}`)
		f.expectRest(ctx, always(set))

		f.converge(ctx, always(f.statefulSet("app:2", "A=1")))
		Expect(storedContainer(ctx, set).Env).To(ConsistOf(variables("A=1", "THEIRS=x")))
	})

	It("is made again after it is deleted", func(ctx context.Context) {
		secret := f.secret("a=1")
		f.converge(ctx, always(secret))
		f.converge(ctx, always(secret))
		Expect(bed.Client.Delete(ctx, secret)).To(Succeed())
		f.converge(ctx, always(secret))
		Expect(stored(ctx, secret).Data).To(Equal(secret.Data))
	})

	It("changes a volume's source, whatever the server filled in for the old one", func(ctx context.Context) {
		for _, source := range []corev1.VolumeSource{
			{ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: "a"}}},
			{Secret: &corev1.SecretVolumeSource{SecretName: "a"}},
			{EmptyDir: &corev1.EmptyDirVolumeSource{}},
		} {
			set := f.statefulSet("app:1")
			set.Spec.Template.Spec.Volumes = []corev1.Volume{{Name: "data", VolumeSource: source}}
			f.converge(ctx, always(set))
		}
		Expect(stored(ctx, f.statefulSet("")).Spec.Template.Spec.Volumes).To(HaveExactElements(
			corev1.Volume{Name: "data", VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}}))
	})

	It("may be of a kind that has no Go type", func(ctx context.Context) {
		f.converge(ctx, always(f.widget(map[string]any{"size": int64(1), "color": "red"})))
		wanted := f.widget(map[string]any{"size": int64(2)})
		f.converge(ctx, always(wanted))
		Expect(stored(ctx, wanted).Object["spec"]).To(Equal(wanted.Object["spec"]))
		f.expectRest(ctx, always(wanted))
	})

	Context("with values that the server fills in or rounds", func() {
		It("rests with defaulted volumes and a rounded quantity", func(ctx context.Context) {
			set := f.statefulSet("app:1")
			pod := &set.Spec.Template.Spec
			pod.Containers[0].Resources.Requests = corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("0.0001")}
			pod.Volumes = []corev1.Volume{
				{Name: "a", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "a"}}},
				{Name: "b", VolumeSource: corev1.VolumeSource{
					Projected: &corev1.ProjectedVolumeSource{Sources: []corev1.VolumeProjection{}},
				}},
				{Name: "c"},
			}
			f.converge(ctx, always(set))
			f.expectRest(ctx, always(set))
		})

		It("keeps a Service's address, and rests with a defaulted target port", func(ctx context.Context) {
			f.converge(ctx, always(f.service(80)))
			f.expectRest(ctx, always(f.service(80)))
			address := stored(ctx, f.service(80)).Spec.ClusterIP

			f.converge(ctx, always(f.service(81)))

			Expect(stored(ctx, f.service(81)).Spec).To(And(
				HaveField("ClusterIP", address), HaveField("Ports", HaveExactElements(HaveField("Port", int32(81))))))
			f.expectRest(ctx, always(f.service(81)))
		})

		It("grows a claim that has been given a class and a volume", func(ctx context.Context) {
			f.converge(ctx, always(f.claim("1G")))
			Eventually(func() corev1.PersistentVolumeClaimPhase { return stored(ctx, f.claim("1G")).Status.Phase }).
				Should(Equal(corev1.ClaimBound))
			f.expectRest(ctx, always(f.claim("1G")))

			f.converge(ctx, always(f.claim("2Gi")))

			Expect(stored(ctx, f.claim("2Gi")).Spec.Resources.Requests.Storage().String()).To(Equal("2Gi"))
		})
	})

	Context("with a variable's name repeated", func() {
		It("keeps every entry in order, as repeats come and go", func(ctx context.Context) {
			for _, env := range [][]string{
				{"X=1", "Y=$(X)", "X=2"}, {"X=1", "Y=$(X)", "X=3"}, {"Y=$(X)", "X=3"}, {"X=3", "Y=$(X)"}, {"X=3", "X=3"}, {"X=4"}, {},
			} {
				set := f.statefulSet("app:1", env...)
				f.converge(ctx, always(set))
				Expect(storedContainer(ctx, set).Env).To(Equal(variables(env...)))
				f.expectRest(ctx, always(set))
			}
		})

		It("still loses the fields that we drop, and keeps other writers'", func(ctx context.Context) {
			set := f.statefulSet("app:1", "X=1", "X=2")
			set.Spec.Template.Annotations = map[string]string{"ours": "1"}
			set.Spec.Template.Spec.NodeSelector = map[string]string{"disk": "ssd", "zone": "a"}
			set.Spec.Template.Spec.Tolerations = []corev1.Toleration{{Key: "gpu", Operator: corev1.TolerationOpExists}}
			f.converge(ctx, always(set))
			edit(ctx, set, `{"spec":{"minReadySeconds":1,"template":{"metadata":{"annotations":{"theirs":"2"}}}}}`)

			set = f.statefulSet("app:2", "X=1", "X=2")
			set.Spec.Template.Spec.NodeSelector = map[string]string{"disk": "ssd"}
			f.converge(ctx, always(set))

			live := stored(ctx, set)
			Expect(live.Spec.MinReadySeconds).To(BeEquivalentTo(1))
			Expect(live.Spec.Template.Annotations).To(Equal(map[string]string{"theirs": "2"}))
			Expect(live.Spec.Template.Spec.NodeSelector).To(Equal(map[string]string{"disk": "ssd"}))
			Expect(live.Spec.Template.Spec.Tolerations).To(BeEmpty())
			Expect(metav1.IsControlledBy(live, f.owner)).To(BeTrue())
		})
	})
})
