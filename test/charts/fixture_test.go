package charts_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

// chart is the name of a chart, and of its binary.
type chart string

const (
	sessions   chart = "session-controller"
	clusters   chart = "cluster-controller"
	platform   chart = "platform-controller"
	clowder    chart = "clowder-controller"
	nodeGroups chart = "instancegroup-controller"
)

var (
	charts    = []chart{sessions, clusters, platform, clowder, nodeGroups}
	shardable = []chart{sessions, clusters}

	budgets     = KindOf("policy/v1", "PodDisruptionBudget")
	deployments = KindOf("apps/v1", "Deployment")
	monitors    = KindOf("monitoring.coreos.com/v1", "ServiceMonitor")
	rules       = KindOf("monitoring.coreos.com/v1", "PrometheusRule")
	services    = KindOf("v1", "Service")
)

// monitored turns on the ServiceMonitor and the alerts.
const monitored = "metrics: {serviceMonitor: {enabled: true}}"

func (c chart) path(within ...string) string {
	return filepath.Join(Must(testbed.Path("deploy")), string(c), filepath.Join(within...))
}

func (c chart) read(file string) string {
	GinkgoHelper()
	return string(Must(os.ReadFile(c.path(file))))
}

// valuesFile holds layers of YAML, each of which overrides those before it.
func valuesFile(layers []string) string {
	GinkgoHelper()
	return writeTemporary(Must(json.Marshal(Parse(layers...))))
}

// install makes a release in a cluster that has the chart's CRDs, and returns what Helm told the user.
func (c chart) install(release, namespace string, values ...string) string {
	GinkgoHelper()
	return run(helmProgram, "install", release, c.path(), "--namespace", namespace, "--skip-crds", "--values", valuesFile(values),
		"--server-side", "--disable-openapi-validation") // The API server refuses an unknown field, at less cost.
}

func (c chart) template(values []string) (string, error) {
	return attempt(helmProgram, "template", string(c), c.path(), "--namespace", "quintet", "--values", valuesFile(values))
}

// refusal returns why the chart refuses some values.
func (c chart) refusal(values ...string) string {
	GinkgoHelper()
	output, err := c.template(values)
	Expect(err).To(HaveOccurred())
	return output
}

// render returns the objects of a release that has the chart's name, in the namespace quintet.
func (c chart) render(values ...string) manifests {
	GinkgoHelper()
	output, err := c.template(values)
	Expect(err).NotTo(HaveOccurred(), output)
	return Must(testbed.ReadManifests(writeTemporary([]byte(output))))
}

type manifests []*unstructured.Unstructured

// find returns the object of that kind and name, or nil.
func (m manifests) find(kind Kind, name chart) Tree {
	at := slices.IndexFunc(m, func(object *unstructured.Unstructured) bool {
		return object.GetKind() == kind.Name && object.GetName() == string(name)
	})
	if at < 0 {
		return nil
	}
	return m[at].Object
}

func (m manifests) objects() []Object {
	var objects []Object
	for _, object := range m {
		kind := KindOf(object.GetAPIVersion(), object.GetKind())
		objects = append(objects, Object{Kind: kind, Namespace: object.GetNamespace(), Name: object.GetName()})
	}
	return objects
}

// alert is one of a PrometheusRule's rules.
type alert struct {
	Alert, Expr         string
	Labels, Annotations map[string]string
}

func alertsIn(rule Tree) []alert {
	GinkgoHelper()
	var spec struct{ Groups []struct{ Rules []alert } }
	Expect(json.Unmarshal(Must(json.Marshal(rule["spec"])), &spec)).To(Succeed())
	Expect(spec.Groups).To(HaveLen(1))
	return spec.Groups[0].Rules
}

var ruleCache = map[chart]Tree{}

// rule returns the chart's PrometheusRule, as [chart.render] does.
func (c chart) rule() Tree {
	GinkgoHelper()
	if ruleCache[c] == nil {
		ruleCache[c] = c.render(monitored).find(rules, c)
	}
	return ruleCache[c]
}
