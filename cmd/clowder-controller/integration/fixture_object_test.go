package integration_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type kind struct{ apiVersion, name string }

var (
	environments = kind{"cloud.redhat.com/v1alpha1", "ClowdEnvironment"}
	apps         = kind{"cloud.redhat.com/v1alpha1", "ClowdApp"}
	refs         = kind{"cloud.redhat.com/v1alpha1", "ClowdAppRef"}
	invocations  = kind{"cloud.redhat.com/v1alpha1", "ClowdJobInvocation"}

	accounts    = kind{"v1", "ServiceAccount"}
	bindings    = kind{"rbac.authorization.k8s.io/v1", "RoleBinding"}
	claims      = kind{"v1", "PersistentVolumeClaim"}
	configMaps  = kind{"v1", "ConfigMap"}
	cronJobs    = kind{"batch/v1", "CronJob"}
	deployments = kind{"apps/v1", "Deployment"}
	events      = kind{"v1", "Event"}
	jobs        = kind{"batch/v1", "Job"}
	namespaces  = kind{"v1", "Namespace"}
	pods        = kind{"v1", "Pod"}
	policies    = kind{"networking.k8s.io/v1", "NetworkPolicy"}
	secrets     = kind{"v1", "Secret"}
	services    = kind{"v1", "Service"}
)

// named is the object of that name in the spec's namespace. The client ignores that if the kind has no namespaces.
func (k kind) named(name string) object {
	return object{kind: k, namespace: namespace, name: expand(name)}
}

// all lists the objects in the spec's namespace.
func (k kind) all(options ...client.ListOption) []object {
	GinkgoHelper()
	list := &unstructured.UnstructuredList{Object: tree{"apiVersion": k.apiVersion, "kind": k.name + "List"}}
	Expect(cluster.Client.List(ctx, list, append(options, client.InNamespace(namespace))...)).To(Succeed())
	var found []object
	for _, item := range list.Items {
		found = append(found, k.named(item.GetName()))
	}
	return found
}

// object names something that may or may not be in the cluster.
type object struct {
	kind            kind
	namespace, name string
}

func (o object) String() string {
	return o.kind.name + " " + o.name
}

func (o object) in(namespace string) object {
	o.namespace = namespace
	return o
}

func (o object) manifest(layers ...string) *unstructured.Unstructured {
	GinkgoHelper()
	manifest := &unstructured.Unstructured{Object: parse(layers...)}
	manifest.SetAPIVersion(o.kind.apiVersion)
	manifest.SetKind(o.kind.name)
	manifest.SetNamespace(o.namespace)
	manifest.SetName(o.name)
	return manifest
}

func (o object) create(layers ...string) object {
	GinkgoHelper()
	Expect(cluster.Client.Create(ctx, o.manifest(layers...))).To(Succeed())
	return o
}

// try tells what admission makes of the object.
func (o object) try(layers ...string) error {
	return cluster.Client.Create(ctx, o.manifest(layers...), client.DryRunAll)
}

func mergePatch(fields string) client.Patch {
	GinkgoHelper()
	return client.RawPatch(client.Merge.Type(), must(json.Marshal(parse(fields))))
}

// edit merges fields into the object. A list is replaced whole, and null removes a field.
func (o object) edit(fields string) {
	GinkgoHelper()
	Expect(cluster.Client.Patch(ctx, o.manifest(), mergePatch(fields))).To(Succeed())
}

func (o object) editStatus(fields string) {
	GinkgoHelper()
	Expect(cluster.Client.Status().Patch(ctx, o.manifest(), mergePatch("status: {"+fields+"}"))).To(Succeed())
}

func (o object) remove() {
	GinkgoHelper()
	Expect(cluster.Client.Delete(ctx, o.manifest(), client.PropagationPolicy(metav1.DeletePropagationBackground))).To(Succeed())
}

// live returns the object as it is stored, or nil.
func (o object) live() tree {
	GinkgoHelper()
	live := o.manifest()
	err := cluster.Client.Get(ctx, client.ObjectKeyFromObject(live), live)
	if apierrors.IsNotFound(err) {
		return nil
	}
	return must(live, err).Object
}

// text returns a string field, which is empty if it is absent.
func (o object) text(path ...string) string {
	GinkgoHelper()
	text, _, err := unstructured.NestedString(o.live(), path...)
	return must(text, err)
}

// json returns any field, encoded.
func (o object) json(path ...string) string {
	GinkgoHelper()
	value, _, err := unstructured.NestedFieldNoCopy(o.live(), path...)
	return string(must(json.Marshal(must(value, err))))
}

func (o object) uid() string {
	GinkgoHelper()
	return o.text("metadata", "uid")
}

// value returns what a Secret holds under a key.
func (o object) value(key string) string {
	GinkgoHelper()
	return string(must(base64.StdEncoding.DecodeString(o.text("data", key))))
}

func (o object) exists() bool {
	GinkgoHelper()
	return o.live() != nil
}

func (o object) appears() object {
	GinkgoHelper()
	Eventually(o.exists).Should(BeTrue(), "%s should appear", o)
	return o
}

func (o object) goes() {
	GinkgoHelper()
	Eventually(o.exists).Should(BeFalse(), "%s should go", o)
}

func (o object) isAbsent() {
	GinkgoHelper()
	Expect(o.exists()).To(BeFalse(), "%s should not exist", o)
}

func (o object) has(fields string) {
	GinkgoHelper()
	Expect(o.live()).To(have(fields), o.String())
}

func (o object) comesToHave(fields string) {
	GinkgoHelper()
	Eventually(o.live).Should(have(fields), o.String())
}

func (o object) keeps(fields string) {
	GinkgoHelper()
	Consistently(o.live).Should(have(fields), o.String())
}

func (o object) belongsTo(owner object) {
	GinkgoHelper()
	o.comesToHave(owner.asOwner())
}

// asOwner is the metadata of the object's children.
func (o object) asOwner() string {
	GinkgoHelper()
	return fmt.Sprintf(`metadata: {ownerReferences: [{apiVersion: %s, kind: %s, name: %s, uid: %q, controller: true}]}`,
		o.kind.apiVersion, o.kind.name, o.name, o.uid())
}

// createSecret creates a Secret with those keys.
func createSecret(name, keys string, layers ...string) object {
	GinkgoHelper()
	return secrets.named(name).create(append(layers, "stringData: {"+keys+"}")...)
}
