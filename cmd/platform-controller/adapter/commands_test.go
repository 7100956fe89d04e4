package main

import (
	"context"
	"maps"
	"math/rand/v2"
	"os"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/task"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/workload"
)

var _ = Describe("A request's pipeline", func() {
	var p *pod
	BeforeEach(func(ctx context.Context) { p = newPod(ctx, v1alpha1.TypeResource) })

	It("reads the whole request, also after a restart", func(ctx context.Context) {
		sentence := strings.Repeat("many words ", 30) + "end"
		p.patchStatus(ctx, `{"note": "`+sentence+`", "big": 9007199254740993, "answer": "no", "list": [{"a": 1}]}`)
		file := p.root + "/kratix/input/object.yaml"
		Expect(os.WriteFile(file, []byte(strings.Repeat("stale\n", 10_000)), 0o600)).To(Succeed())
		Expect(p.run(ctx, task.Reader)).To(BeEmpty())

		content, err := os.ReadFile(file)
		Expect(err).NotTo(HaveOccurred())
		Expect(yaml.Marshal(p.object.Object)).To(Equal(content))
		Expect(strings.Split(string(content), "\n")).To(ContainElements(
			"  password: "+secret, "  note: "+sentence, "  big: 9007199254740993", `  answer: "no"`, "  - a: 1"))
		Expect(os.Stat(file)).To(HaveField("Mode()", os.FileMode(0o644)))
	})

	It("has nothing to do with a later request of the same name", func(ctx context.Context) {
		p.task.Object.UID = "earlier"
		Expect(p.run(ctx, task.Reader)).To(ContainSubstring("deleted and created again"))
		Expect(p.run(ctx, task.StatusWriter)).To(ContainSubstring("deleted and created again"))
	})

	It("says what it lacks", func(ctx context.Context) {
		Expect(p.run(ctx, "writer")).To(HavePrefix("usage:"))
		var err error
		p.identity, err = cluster.ServiceAccount(ctx, p.namespace, "stranger")
		Expect(err).NotTo(HaveOccurred())
		Expect(p.run(ctx, task.Reader)).To(ContainSubstring(`stranger" cannot get resource "caches"`))
	})

	It("creates one Work, and replaces only its spec, whoever else writes to it", func(ctx context.Context) {
		p.write("output/a.yaml", secret)
		Expect(p.run(ctx, task.WorkWriter)).To(BeEmpty())
		first := p.onlyWork(ctx)
		Expect(first.Name).To(Equal(p.task.Work.Name))
		Expect(first.Labels).To(Equal(p.task.Work.Labels))
		Expect(first.Finalizers).To(ConsistOf(v1alpha1.FinalizerWorks))
		Expect(first.Spec).To(And(HaveField("PromiseName", "cache"), HaveField("ResourceName", p.object.GetName())))
		Expect(workload.Unpack(first.Spec.WorkloadGroups[0].Workloads[0].Content, 100)).To(BeEquivalentTo(secret))

		p.task.Work.Name = "cache-instance-11111"
		p.interrupt(func() {
			theirs := first.DeepCopy()
			theirs.Labels["team"], theirs.Annotations = "a", map[string]string{"note": "b"}
			theirs.Finalizers = append(theirs.Finalizers, "example.com/hold")
			Expect(cluster.Client.Update(ctx, theirs)).To(Succeed())
		})
		Expect(p.run(ctx, task.WorkWriter)).To(BeEmpty())
		second := p.onlyWork(ctx)
		Expect(second.UID).To(Equal(first.UID))
		Expect(second.Generation).To(Equal(first.Generation + 1))
		Expect(second.Spec.WorkloadGroups).To(Equal(first.Spec.WorkloadGroups))
		Expect(second.Labels).To(HaveKey("team"))
		Expect(second.Annotations).To(HaveKey("note"))
		Expect(second.Finalizers).To(HaveLen(2))
	})

	DescribeTable("leaves alone a Work that has its name and labels", func(ctx context.Context, extra map[string]string) {
		other := &v1alpha1.Work{ObjectMeta: metav1.ObjectMeta{
			Namespace: p.namespace, Name: p.task.Work.Name, Labels: maps.Clone(p.task.Work.Labels),
			Finalizers: []string{v1alpha1.FinalizerWorks},
		}}
		maps.Copy(other.Labels, extra)
		Expect(cluster.Client.Create(ctx, other)).To(Succeed())
		if extra == nil {
			Expect(cluster.Client.Delete(ctx, other)).To(Succeed())
		}
		Expect(p.run(ctx, task.WorkWriter)).To(BeEmpty())
		Expect(p.run(ctx, task.WorkWriter)).To(BeEmpty())
		Expect(p.works(ctx)).To(ConsistOf(
			And(HaveField("Name", other.Name), HaveField("Spec", BeZero())),
			And(HaveField("Name", MatchRegexp(`^cache-instance-[0-9a-f]{5}$`)), HaveField("Spec.PromiseName", "cache")),
		))
	},
		Entry("but is another namespace's", map[string]string{v1alpha1.LabelResourceNamespace: "other"}),
		Entry("but is a dry run", map[string]string{v1alpha1.LabelDryRun: "true"}),
		Entry("but is being deleted", nil),
	)

	It("stores the largest output that it accepts, and states the size of a larger one", func(ctx context.Context) {
		noise := make([]byte, workload.MaxPackedBytes)
		_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
		p.write("output/a", string(noise[:len(noise)*3/4-1000]))
		Expect(p.run(ctx, task.WorkWriter)).To(BeEmpty())
		before := p.onlyWork(ctx)
		p.write("output/b", string(noise[:2000]))
		Expect(p.run(ctx, task.WorkWriter)).To(MatchRegexp(`takes 143\d{4} bytes .* the limit is 1433600`))
		Expect(p.onlyWork(ctx).ResourceVersion).To(Equal(before.ResourceVersion))
	})

	DescribeTable("makes no Work", func(ctx context.Context, file, content string, message OmegaMatcher) {
		p.write("output/a.yaml", "a")
		p.write("metadata/"+file, content)
		Expect(p.run(ctx, task.WorkWriter)).To(message)
		Expect(p.works(ctx)).To(BeEmpty())
	},
		Entry("when it suspends", "workflow-control.yaml", "retryAfter: 1m", BeEmpty()),
		Entry("with a bad duration", "workflow-control.yaml", "retryAfter: "+secret, HavePrefix("workflow-control.yaml: line 1")),
		Entry("with a bad status", "status.yaml", "kratix: "+secret, HavePrefix("status.yaml: line 1")),
		Entry("with bad selectors", "destination-selectors.yaml", "- "+secret, HavePrefix("destination-selectors.yaml: line 1")),
	)

	It("saves its status and receipt in one write, and none when repeated", func(ctx context.Context) {
		p.patchStatus(ctx, `{"kratix": {"workflows": {"receipt": {"job": "job-0", "message": "old"}}}}`)
		p.write("metadata/status.yaml", "big: 9007199254740993\nconditions: [{type: Own, status: True}]")
		p.write("metadata/workflow-control.yaml", "retryAfter: 90s")
		audit := cluster.Audit(p.identity.User)
		Expect(p.run(ctx, task.StatusWriter)).To(BeEmpty())
		Expect(p.run(ctx, task.StatusWriter)).To(BeEmpty())
		Expect(audit.Writes()).To(HaveLen(1))
		Expect(p.status(ctx)).To(HavePrefix(`{"big":9007199254740993,"conditions":[{"status":"True","type":"Own"}],` +
			`"kratix":{"workflows":{"pipelines":[{"job":"job-1"}],"receipt":{"job":"job-1","retryAfter":"90s","suspend":true}}},`))
	})

	It("leaves the receipt of a run that overtakes it", func(ctx context.Context) {
		const next = `{"workflows":{"pipelines":[{"job":"job-2"}],"receipt":{"job":"job-2"}}}`
		p.write("metadata/status.yaml", "message: late")
		p.interrupt(func() { p.patchStatus(ctx, `{"kratix":`+next+`}`) })
		Expect(p.run(ctx, task.StatusWriter)).To(BeEmpty())
		Expect(p.status(ctx)).To(HavePrefix(`{"kratix":` + next + `,"message":"late",`))
	})

	It("names the field that the schema refuses, and not its value", func(ctx context.Context) {
		p.write("metadata/status.yaml", "tier: "+secret)
		Expect(p.run(ctx, task.StatusWriter)).To(ContainSubstring("status.tier"))
		Expect(p.status(ctx)).NotTo(ContainSubstring("receipt"))
	})
})

var _ = Describe("A Promise's pipeline", func() {
	It("records its root selector without any file, and sets only a message", func(ctx context.Context) {
		p := newPod(ctx, v1alpha1.TypePromise)
		p.write("metadata/destination-selectors.yaml", "- matchLabels: {zone: eu}")
		p.write("metadata/status.yaml", "message: done\nversion: "+secret)
		for _, container := range []string{task.Reader, task.WorkWriter, task.StatusWriter} {
			Expect(p.run(ctx, container)).To(BeEmpty())
		}
		Expect(p.status(ctx)).To(And(
			ContainSubstring(`"receipt":{"job":"job-1"}}},"message":"done"`), Not(ContainSubstring(secret))))
		work := p.onlyWork(ctx)
		Expect(work.Spec.WorkloadGroups).To(BeEmpty())
		Expect(work.Annotations).To(HaveKeyWithValue(v1alpha1.AnnotationRootSelector, `{"matchLabels":{"zone":"eu"}}`))

		p.write("metadata/destination-selectors.yaml", "- {directory: a, matchLabels: {zone: eu}}")
		p.write("output/a/b.yaml", "b")
		Expect(p.run(ctx, task.WorkWriter)).To(BeEmpty())
		work = p.onlyWork(ctx)
		Expect(work.Annotations).To(BeEmpty())
		Expect(work.Spec.WorkloadGroups[0].DestinationSelectors).To(ConsistOf(HaveField("Source", v1alpha1.SourcePromiseWorkflow)))
	})
})
