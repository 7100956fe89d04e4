package integration_test

import (
	"crypto/md5"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	. "github.com/quintet-io/quintet/internal/fixture"
)

const (
	configureCompleted = "ConfigureWorkflowCompleted"
	deleteCompleted    = "DeleteWorkflowCompleted"

	manualLabel    = "kratix.io/manual-reconciliation"
	pausedLabel    = "kratix.io/paused"
	suspendedLabel = "kratix.io/workflow-suspended"

	// withoutRetries is a layer of a Pipeline, whose Job then fails with its first pod.
	withoutRetries = `spec: {restartPolicy: Never, jobOptions: {backoffLimit: 0}}`
	// withDependency is a layer of a Promise.
	withDependency = `spec: {dependencies: [{apiVersion: v1, kind: Namespace, metadata: {name: caches}}]}`
)

// ifSize is a line of a script that acts only for a request of that size.
func ifSize(size, script string) string {
	return fmt.Sprintf("if grep -qx '  size: %s' /kratix/input/object.yaml; then %s; fi\n", size, script)
}

// sized is a layer or an edit of a request.
func sized(size string) string {
	return "spec: {size: " + size + "}"
}

// atVersion is a layer or an edit of a Promise.
func atVersion(version string) string {
	return "metadata: {labels: {kratix.io/promise-version: " + version + "}}"
}

func pipelinesIn(namespace string) string {
	return "spec: {workflows: {config: {pipelineNamespace: " + namespace + "}}}"
}

func md5Of(text string) string {
	return fmt.Sprintf("%x", md5.Sum([]byte(text)))
}

// stableName is what a short name that must not change becomes.
func stableName(stem string) string {
	return Expand(stem) + "-" + md5Of(Expand(stem))[:5]
}

// revise makes one edit of several layers.
func (s subject) revise(layers ...string) {
	GinkgoHelper()
	patch := client.RawPatch(client.Merge.Type(), Must(s.Manifest(layers...).MarshalJSON()))
	Expect(cluster.Client.Patch(ctx, s.Manifest(), patch)).To(Succeed())
}

func (s subject) label(key string) {
	GinkgoHelper()
	s.Edit(`metadata: {labels: {` + key + `: "true"}}`)
}

func (s subject) unlabel(key string) {
	GinkgoHelper()
	s.Edit(`metadata: {labels: {` + key + `: null}}`)
}

func (s subject) losesLabel(key string) {
	GinkgoHelper()
	Eventually(s.Text).WithArguments("metadata", "labels", key).Should(BeEmpty(), "%s should lose the label %s", s, key)
}

// its lists the objects of a kind that carry the subject's labels: a request's in its namespace, a Promise's in any.
func (s subject) its(kind Kind, options ...client.ListOption) []Object {
	GinkgoHelper()
	if s.Kind == promises {
		return kind.All(append(options, client.InNamespace(""), client.MatchingLabels{"kratix.io/promise-name": s.Name})...)
	}
	labelled := client.MatchingLabels{"kratix.io/promise-name": s.promise, "kratix.io/resource-name": s.Name}
	return kind.All(append([]client.ListOption{client.InNamespace(s.Namespace), labelled}, options...)...)
}

// strayLabels is the metadata of an object in another tenant's namespace that claims to be the request's.
func (s subject) strayLabels() string {
	return fmt.Sprintf(`metadata: {labels: {kratix.io/promise-name: %s, kratix.io/resource-name: %s,
		kratix.io/resource-namespace: %s}}`, s.promise, s.Name, s.Namespace)
}

// the waits until the subject has just one object of a kind, and returns it.
func (s subject) the(kind Kind) Object {
	GinkgoHelper()
	var found []Object
	Eventually(func() []Object {
		found = s.its(kind)
		return found
	}).Should(HaveLen(1), "%s should have one %s", s, kind.Name)
	return found[0]
}

// pipelinesBecome waits for the list in its status.
func (s subject) pipelinesBecome(entries string) {
	GinkgoHelper()
	s.ComesToHave(`status: {kratix: {workflows: {pipelines: [` + entries + `]}}}`)
}

// staysAt expects that just those pipelines have started, and that it has no Job but theirs.
func (s subject) staysAt(pipelines ...string) {
	GinkgoHelper()
	Consistently(func(g Gomega) {
		g.Expect(s.runs()).To(Equal(pipelines))
		if s.Kind != promises {
			g.Expect(len(s.its(Jobs))).To(BeNumerically("<=", len(pipelines)))
		}
	}).Should(Succeed(), s.String())
}

// finishedAgo sets back the clock from which the reconciliation interval counts.
func (s subject) finishedAgo(duration time.Duration) {
	GinkgoHelper()
	s.EditStatus(fmt.Sprintf(`kratix: {workflows: {run: {finishedAt: %q}}}`, time.Now().Add(-duration).UTC().Format(time.RFC3339)))
}

// followConditions returns a function that lists every condition that the subject has had from now on, up to the present
// ones. Polling would miss one that is briefly wrong.
func (s subject) followConditions() func() []metav1.Condition {
	GinkgoHelper()
	list := &unstructured.UnstructuredList{Object: Tree{"apiVersion": s.Kind.APIVersion, "kind": s.Kind.Name + "List"}}
	watch := Must(cluster.Client.Watch(ctx, list, client.InNamespace(s.Namespace), client.MatchingFields{"metadata.name": s.Name}))
	DeferCleanup(watch.Stop)
	var mu sync.Mutex
	versions := map[string][]metav1.Condition{}
	go func() {
		for event := range watch.ResultChan() {
			var version struct {
				Metadata metav1.ObjectMeta        `json:"metadata"`
				Status   v1alpha1.WorkflowSummary `json:"status"`
			}
			object, isObject := event.Object.(*unstructured.Unstructured)
			if isObject && runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &version) == nil {
				mu.Lock()
				versions[version.Metadata.ResourceVersion] = version.Status.Conditions
				mu.Unlock()
			}
		}
	}()
	seen := func() map[string][]metav1.Condition {
		mu.Lock()
		defer mu.Unlock()
		return maps.Clone(versions)
	}
	return func() []metav1.Condition {
		GinkgoHelper()
		Eventually(seen).Should(HaveKey(s.Text("metadata", "resourceVersion")))
		return slices.Concat(slices.Collect(maps.Values(seen()))...)
	}
}

// contents lists what the files hold, wherever they are.
func (d destination) contents() []string {
	GinkgoHelper()
	return slices.Collect(maps.Values(d.files()))
}
