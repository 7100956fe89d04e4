package definition

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/naming"
)

func parse(t *testing.T, spec string) (*Definition, error) {
	t.Helper()
	var decoded v1alpha1.PromiseSpec
	NewWithT(t).Expect(yaml.Unmarshal([]byte(spec), &decoded)).To(Succeed())
	return Parse("queue", &decoded)
}

func mustParse(t *testing.T, spec string) *Definition {
	t.Helper()
	parsed, err := parse(t, spec)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return parsed
}

func api(scope, versions string) string {
	return `api: {metadata: {name: queues.example.test}, spec: {group: example.test, names: {kind: Queue, plural: queues},
  scope: ` + scope + `, versions: [` + versions + `]}}`
}

func pipelines(entries ...string) string {
	const head = `{apiVersion: platform.kratix.io/v1alpha1, kind: Pipeline, `
	return `workflows: {resource: {configure: [` + head + strings.Join(entries, "}, "+head) + `}]}}`
}

func TestFaults(t *testing.T) {
	for spec, cause := range map[string]string{
		api("Cluster", ""):                                                             "must be Namespaced",
		api("Namespaced", ""):                                                          "no version that is served",
		api("Namespaced", "{name: v1, served: true}"):                                  "versions[0] has no schema",
		`api: {spec: {versions: 7}}`:                                                   "spec.api: json: cannot unmarshal",
		`workflows: {promise: {delete: [{apiVersion: v1, kind: Pod}]}}`:                `promise.delete[0]: kind "Pod"`,
		`workflows: {config: {reconciliationInterval: 59s}}`:                           "shorter than the least",
		`workflows: {config: {reconciliationInterval: 1d}}`:                            "not a duration",
		`workflows: {config: {pipelineNamespace: Jobs}}`:                               "not a namespace's name",
		`destinationSelectors: [{matchExpressions: [{key: a, operator: Near}]}]`:       "[0].matchExpressions[0].operator",
		pipelines(`metadata: {name: a}, spec: {containers: [{volumeMount: []}]}`):      `unknown field "volumeMount"`,
		pipelines(`metadata: {name: a}`, `metadata: {name: a}`):                        "configure[1]: an earlier pipeline",
		pipelines(`metadata: {name: ` + strings.Repeat("a", 36) + `}`):                 "longer than 60",
		pipelines(`metadata: {}`):                                                      `metadata.name "" is invalid`,
		pipelines(`metadata: {name: a, labels: {team: "a b"}}`):                        "metadata.labels",
		pipelines(`spec: {containers: [{resources: {limits: {cpu: "1e999999999"}}}]}`): "resources.limits.cpu has a value of the wrong",
	} {
		NewWithT(t).Expect(parse(t, spec)).Error().To(MatchError(ContainSubstring(cause)), spec)
	}
}

func TestNoAPI(t *testing.T) {
	for _, spec := range []string{"{}", "api: null", "api: {}"} {
		NewWithT(t).Expect(mustParse(t, spec).CRD).To(BeNil())
	}
}

func TestTheAuthorsSchemaSurvives(t *testing.T) {
	g := NewWithT(t)
	crd := mustParse(t, api("Namespaced", `{name: v1, served: true, schema: {openAPIV3Schema: {type: object}}},
  {name: v2, served: true, storage: true, subresources: {scale: {specReplicasPath: .spec.size}},
   additionalPrinterColumns: [{name: Size, type: string, JSONPath: .spec.size}],
   schema: {openAPIV3Schema: {type: object, required: [spec, status], properties: {status: {type: object, required: [ports],
     properties: {conditions: {type: string}, ports: {type: array, x-kubernetes-list-map-keys: [name],
       items: {type: object, required: [name, port]}}}}}}}}`)).CRD
	g.Expect(APIOf(crd).Version).To(Equal("v2"))
	g.Expect(crd.Spec.Versions[0].AdditionalPrinterColumns).To(HaveLen(2))

	v2 := crd.Spec.Versions[1]
	root := v2.Schema.OpenAPIV3Schema
	status := root.Properties["status"]
	g.Expect(v2.AdditionalPrinterColumns).To(ConsistOf(HaveField("JSONPath", ".spec.size")))
	g.Expect(v2.Subresources).To(And(HaveField("Scale", Not(BeNil())), HaveField("Status", Not(BeNil()))))
	g.Expect(root.Required).To(ConsistOf("spec"))
	g.Expect(root.Properties["metadata"].Properties["name"].MaxLength).To(HaveValue(BeEquivalentTo(63)))
	g.Expect(status.Required).To(BeEmpty())
	g.Expect(status.Properties["ports"].Items.Schema.Required).To(ConsistOf("name"))
	g.Expect(status.Properties["conditions"].Type).To(Equal("array"))
}

func TestACRDHasOneOwnerAndKeepsItsName(t *testing.T) {
	g := NewWithT(t)
	queue := mustParse(t, api("Namespaced", "{name: v1, served: true, schema: {openAPIV3Schema: {type: object}}}"))
	other := &apiextensionsv1.CustomResourceDefinition{ObjectMeta: metav1.ObjectMeta{Name: "topics.example.test"}}
	g.Expect(Claim("queue", queue.CRD)).To(Succeed())
	g.Expect(Claim("rival", queue.CRD)).To(MatchError(ContainSubstring(`belongs to the Promise "queue"`)))
	g.Expect(Claim("queue", other)).To(MatchError(ContainSubstring("belongs to no Promise")))
	g.Expect(queue.CheckUpdate(queue.CRD)).To(Succeed())
	g.Expect(queue.CheckUpdate(other)).To(MatchError(ContainSubstring("must keep the name")))
	g.Expect(mustParse(t, "{}").CheckUpdate(queue.CRD)).To(MatchError(ContainSubstring("cannot be removed")))
}

func TestUpgradeGivesAnOlderCRDOurStatus(t *testing.T) {
	g := NewWithT(t)
	ours := mustParse(t, api("Namespaced", "{name: v1, served: true, schema: {openAPIV3Schema: {type: object}}}")).CRD
	older := ours.DeepCopy()
	delete(older.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["status"].Properties, "kratix")
	g.Expect(Upgrade(ours)).To(BeNil())
	g.Expect(Upgrade(older)).To(Equal(ours))
}

func TestTheEarliestSelectorWins(t *testing.T) {
	merged := mustParse(t, `destinationSelectors: [{matchLabels: {zone: eu}}, {matchLabels: {zone: us, tier: gold},
  matchExpressions: [{key: zone, operator: Exists}, {key: gpu, operator: Exists}]}]`).Selectors
	NewWithT(t).Expect(merged).To(Equal([]v1alpha1.SourcedSelector{{Source: v1alpha1.SourcePromise, Selector: v1alpha1.Selector{
		MatchLabels:      map[string]string{"zone": "eu", "tier": "gold"},
		MatchExpressions: []metav1.LabelSelectorRequirement{{Key: "gpu", Operator: metav1.LabelSelectorOpExists}},
	}}}))
}

func TestDependencies(t *testing.T) {
	g, d := NewWithT(t), mustParse(t, `dependencies: [{kind: A, data: {list: [1]}}, {kind: B}]`)
	g.Expect(string(d.Dependencies)).To(Equal("data:\n  list:\n  - 1\nkind: A\n---\nkind: B\n"))
	g.Expect(d.HasDependencies([]byte("kind: A\ndata:\n    list:\n        - 1\n---\nkind: B\n"))).To(BeTrue())
	g.Expect(d.HasDependencies([]byte("kind: A\ndata: {list: [2]}\n---\nkind: B\n"))).To(BeFalse())
}

// A digest that differs from the stored one starts every pipeline.
func TestTheDigestStaysAsItIs(t *testing.T) {
	g := NewWithT(t)
	g.Expect(Digest([]byte(`{"b": 12345678901234567890, "a": []}`))).To(Equal(naming.MD5(`{"a":[],"b":12345678901234567890}`)))
	g.Expect(mustParse(t, `{requiredPromises: [{name: a}], destinationSelectors: [{matchLabels: {a: b}}]}`).Digest).
		To(Equal(naming.MD5(`{"destinationSelectors":[{"matchLabels":{"a":"b"}}],"requiredPromises":[{"name":"a"}],` +
			`"workflows":{"config":{},"promise":{},"resource":{}}}`)))
}
