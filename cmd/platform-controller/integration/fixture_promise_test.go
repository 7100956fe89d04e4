package integration_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	. "github.com/quintet-io/quintet/internal/fixture"
)

const (
	// anySpec is a version of an API whose requests may hold anything.
	anySpec = `{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object,
		properties: {spec: {type: object, x-kubernetes-preserve-unknown-fields: true}}}}}`
	// withoutAPI is a layer of a Promise.
	withoutAPI = `spec: {api: null}`
	// render is a script that writes the request's size to size.yaml.
	render = `grep '^  size:' /kratix/input/object.yaml | tr -d ' ' > /kratix/output/size.yaml`
)

// subject is a Promise or a request: something that has workflows.
type subject struct {
	Object

	promise string
}

// promise serves the kind Cache in a group of its own, NAME.example.com.
type promise struct {
	subject

	requests Kind
}

// aPromise names one that need not exist. The name must hold $NS.
func aPromise(name string) promise {
	object := promises.Named(name)
	return promise{subject{object, object.Name}, KindOf(object.Name+".example.com/v1", "Cache")}
}

// createPromise creates the spec's usual Promise, named $NS, and waits until it is available.
func createPromise(layers ...string) promise {
	GinkgoHelper()
	return aPromise("$NS").install(layers...).becomesAvailable()
}

func (p promise) crd() Object {
	return CRDs.Named("caches." + p.Name + ".example.com")
}

// base is the first layer of its manifest: an API, and a selector for the spec's Destinations.
func (p promise) base() string {
	return fmt.Sprintf(`
		spec:
			destinationSelectors: [{matchLabels: {spec: $NS}}]
			api:
				apiVersion: apiextensions.k8s.io/v1
				kind: CustomResourceDefinition
				metadata: {name: %s}
				spec: {group: %s.example.com, scope: Namespaced, names: {kind: Cache, plural: caches, singular: cache}, versions: [%s]}`,
		p.crd().Name, p.Name, strings.ReplaceAll(anySpec, "\n", " "))
}

// install creates the Promise. After the spec it is deleted with its requests, and without their delete pipelines.
func (p promise) install(layers ...string) promise {
	GinkgoHelper()
	p.Create(append([]string{p.base()}, layers...)...)
	removeAfterSpec(p.Object)
	DeferCleanup(p.unblock)
	return p
}

func (p promise) unblock() {
	requests := &unstructured.UnstructuredList{Object: Tree{"apiVersion": p.requests.APIVersion, "kind": "CacheList"}}
	Expect(ignoreMissing(cluster.Client.List(ctx, requests))).To(Succeed())
	unblocked := MergePatch(fmt.Sprintf(`metadata: {labels: {%s: null}, annotations: {%s: "true"}}`,
		v1alpha1.LabelPaused, v1alpha1.AnnotationSkipDelete))
	for _, request := range requests.Items {
		if CurrentSpecReport().Failed() {
			printStatus(p.request(request.GetName()).in(request.GetNamespace()).Object)
		}
		Expect(ignoreMissing(cluster.Client.Patch(ctx, &request, unblocked))).To(Succeed())
	}
	Expect(ignoreMissing(cluster.Unchecked.Patch(ctx, p.Manifest(), unblocked))).To(Succeed())
}

// ignoreMissing lets pass the absence of an object or of its kind.
func ignoreMissing(err error) error {
	if meta.IsNoMatchError(err) {
		return nil
	}
	return client.IgnoreNotFound(err)
}

func (p promise) becomesAvailable() promise {
	GinkgoHelper()
	p.Reaches("Available", isTrue, "PromiseAvailable")
	return p
}

// request names one in the spec's namespace.
func (p promise) request(name string) subject {
	return subject{p.requests.Named(name), p.Name}
}

func (s subject) in(namespace string) subject {
	s.Namespace = namespace
	return s
}

// submit creates a request, as soon as its kind is served. Its size is small, and it has a password that no log may show.
func (s subject) submit(layers ...string) subject {
	GinkgoHelper()
	manifest := s.Manifest(append([]string{`spec: {size: small, password: $SECRET}`}, layers...)...)
	aPromise(s.promise).ageCRD()
	Eventually(func() error { return cluster.Client.Create(ctx, manifest) }).Should(Succeed())
	return s
}

// ageCRD waits until the CRD is established, and backdates that. The API server holds up each create for two seconds
// while a CRD is new, which would add a minute to the suite.
func (p promise) ageCRD() {
	GinkgoHelper()
	Eventually(p.crd().Conditions).Should(HoldCondition("Established", isTrue, "InitialNamesAccepted"))
	i := slices.IndexFunc(p.crd().Conditions(), func(condition metav1.Condition) bool { return condition.Type == "Established" })
	patch := fmt.Appendf(nil,
		`[{"op": "replace", "path": "/status/conditions/%d/lastTransitionTime", "value": "2020-01-01T00:00:00Z"}]`, i)
	Expect(cluster.Client.Status().Patch(ctx, p.crd().Manifest(), client.RawPatch(types.JSONPatchType, patch))).To(Succeed())
}

// reconciles waits until the workflow has succeeded for the latest spec, and its files are written.
func (s subject) reconciles() subject {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		live := Read[v1alpha1.Promise](s.Object)
		g.Expect(live.Status.Conditions).To(HoldCondition("Reconciled", isTrue, "Reconciled", "Reconciled"))
		g.Expect(live.Status.ObservedGeneration).To(Equal(live.Generation))
	}).Should(Succeed(), s.String())
	return s
}

// pipeline has one container, named author, that runs a shell script. The layers are those of the Pipeline.
func pipeline(name, script string, layers ...string) string {
	GinkgoHelper()
	base := fmt.Sprintf(`{apiVersion: platform.kratix.io/v1alpha1, kind: Pipeline, metadata: {name: %s}, spec: {containers: [%s]}}`,
		name, container("author", script))
	return string(Must(json.Marshal(Parse(append([]string{base}, layers...)...))))
}

// container runs a shell script. Further fields are given as in a flow mapping.
func container(name, script string, fields ...string) string {
	return fmt.Sprintf(`{name: %s, image: example.com/shell, command: [sh, -ec], args: [%q], %s}`,
		name, script, strings.Join(fields, ", "))
}

// workflow is a layer of a Promise. Its name is one such as resource.configure.
func workflow(name string, pipelines ...string) string {
	owner, action, _ := strings.Cut(name, ".")
	return fmt.Sprintf(`spec: {workflows: {%s: {%s: [%s]}}}`, owner, action, strings.Join(pipelines, ", "))
}
