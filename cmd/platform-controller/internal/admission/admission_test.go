package admission

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admission/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/yaml"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/settings"
)

// review is a request that needs no dry run. The integration suite has those that do.
type review struct {
	// old is empty for a creation, and object for a deletion.
	old, object, user string
	// refused and warned are words of the answer, or empty if it must not be so.
	refused, warned string
}

func parseObject(g Gomega, kind, fields string) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	g.Expect(yaml.Unmarshal(fmt.Appendf(nil, "{apiVersion: %s, kind: %s, %s}", v1alpha1.GroupVersion, kind, fields), object)).
		To(Succeed())
	object.SetName(cmp.Or(object.GetName(), "subject"))
	return object
}

// ask calls a path as the API server would. Each stored object is its kind, a space and its fields.
func (r review) ask(g Gomega, verb, kind string, stored ...string) *admissionv1.AdmissionResponse {
	scheme := runtime.NewScheme()
	g.Expect(v1alpha1.AddToScheme(scheme)).To(Succeed())
	cluster := fake.NewClientBuilder().WithScheme(scheme)
	for _, object := range stored {
		kind, fields, _ := strings.Cut(object, " ")
		cluster.WithObjects(parseObject(g, kind, fields))
	}
	request := &admissionv1.AdmissionRequest{Operation: admissionv1.Create}
	request.UserInfo.Username = r.user
	if r.old != "" {
		request.Operation, request.OldObject.Object = admissionv1.Update, parseObject(g, kind, r.old)
	}
	if r.object == "" {
		request.Operation = admissionv1.Delete
	} else {
		request.Object.Object = parseObject(g, kind, r.object)
	}
	body, err := json.Marshal(admissionv1.AdmissionReview{Request: request})
	g.Expect(err).NotTo(HaveOccurred())

	call := httptest.NewRequest(http.MethodPost, "/", bytes.NewReader(body)) //nolint:noctx // Nothing is sent.
	call.Header.Set("Content-Type", "application/json")
	answer := httptest.NewRecorder()
	handlers(cluster.Build(), settings.Defaults())["/"+verb+"-platform-kratix-io-v1alpha1-"+strings.ToLower(kind)].
		ServeHTTP(answer, call)
	var reviewed admissionv1.AdmissionReview
	g.Expect(json.Unmarshal(answer.Body.Bytes(), &reviewed)).To(Succeed())
	return reviewed.Response
}

func validates(t *testing.T, kind string, stored []string, reviews map[string]review) {
	t.Helper()
	for name, r := range reviews {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			answer := r.ask(g, "validate", kind, stored...)
			g.Expect(answer.Allowed).To(Equal(r.refused == ""), answer.Result.Message)
			g.Expect(answer.Result.Message).To(ContainSubstring(r.refused))
			if r.warned == "" {
				g.Expect(answer.Warnings).To(BeEmpty())
			} else {
				g.Expect(answer.Warnings).To(ConsistOf(ContainSubstring(r.warned)))
			}
		})
	}
}

const going = `deletionTimestamp: "2030-01-01T00:00:00Z", finalizers: [example.com/hold]`

func interval(text string) string {
	return fmt.Sprintf(`metadata: {annotations: {kratix.io/reconciliation-interval: %q}}`, text)
}

func TestPromises(t *testing.T) {
	const (
		api = `spec: {api: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: caches.a.io},
			spec: {scope: Namespaced, names: {plural: caches}, versions: [{name: v1, served: true, schema: {openAPIV3Schema: {}}}]}}}`
		faulty = `spec: {workflows: {promise: {configure: [{kind: Job}]}}}`
	)
	changed := func(old, replacement, field string) review {
		return review{old: api, object: strings.Replace(api, old, replacement, 1), refused: "spec.api." + field + " cannot"}
	}
	requires := func(entry string) string { return "spec: {requiredPromises: [{" + entry + "}]}" }
	validates(t, "Promise", []string{
		"Promise metadata: {name: first, labels: {kratix.io/promise-version: v2}}, " + api,
		"PromiseRevision metadata: {labels: {kratix.io/promise-name: first}}, spec: {version: v1}",
	}, map[string]review{
		"an empty one":                 {object: "spec: {}"},
		"a faulty spec":                {object: faulty, refused: "spec.workflows.promise.configure[0]"},
		"a CRD that is only promised":  {object: api, refused: `belongs to the Promise "first"`},
		"adding that CRD":              {old: "spec: {api: {}}", object: api, refused: `belongs to the Promise "first"`},
		"removing the API":             {old: api, object: "spec: {}", refused: "cannot be removed"},
		"emptying the API":             {old: api, object: "spec: {api: {}}", refused: "cannot be removed"},
		"another CRD name":             changed("caches.a.io", "caches.b.io", "metadata.name"),
		"another CRD kind":             changed("CustomResourceDefinition", "Other", "kind"),
		"another CRD apiVersion":       changed("k8s.io/v1", "k8s.io/v2", "apiVersion"),
		"other names":                  changed("plural: caches", "plural: caches, shortNames: [c]", "spec.names"),
		"a label on a faulty one":      {old: faulty, object: "metadata: {labels: {a: b}}, " + faulty},
		"editing a faulty, going one":  {old: faulty, object: "metadata: {" + going + "}, " + strings.Replace(faulty, "Job", "Pod", 1)},
		"repairing a faulty one":       {old: faulty, object: "spec: {}"},
		"deleting a faulty one":        {old: faulty},
		"a good interval":              {object: interval("1m")},
		"a short interval":             {object: interval("59s"), refused: "1m"},
		"an empty interval":            {old: "spec: {}", object: interval(""), refused: "not a duration"},
		"a bad interval that stays":    {old: interval("soon"), object: interval("soon") + ", " + requires("name: first")},
		"a bad interval that changes":  {old: interval("soon"), object: interval("later"), refused: "kratix.io/reconciliation"},
		"requiring an absent one":      {object: requires("name: absent"), warned: `"absent" is not installed`},
		"requiring an unknown version": {object: requires("name: first, version: v3"), warned: `no version "v3"`},
		"requiring the present one":    {object: requires("name: first, version: v2")},
		"requiring an earlier one":     {object: requires("name: first, version: v1")},
	})
}

func TestDestinations(t *testing.T) {
	at := func(path string, more ...string) string {
		return fmt.Sprintf(`spec: {path: %q, stateStoreRef: {kind: GitStateStore, name: git}, %s}`, path, strings.Join(more, ","))
	}
	reviews := map[string]review{
		"a free path":           {object: at("team-b")},
		"a path below another":  {object: at("team/a")},
		"no path":               {object: at(""), refused: "spec.path must not be empty"},
		"a path that leads out": {object: at("../team"), refused: "spec.path"},
		"no store":              {object: "spec: {path: a}", refused: "stateStoreRef is required"},
		"another kind of store": {object: strings.Replace(at("team"), "Git", "Bucket", 1), warned: `no BucketStateStore "git"`},
		"moving onto another":   {old: at("a"), object: at("team"), refused: `Destination "first"`},
		"an old clash":          {old: at("team"), object: at("team/", "cleanup: all")},
		"an old lack":           {old: "spec: {}", object: "metadata: {" + going + "}"},
		"another mode":          {old: at("a"), object: at("a", "filepath: {mode: none}"), refused: "filepath.mode"},
		"the default mode":      {old: at("a"), object: at("a", "filepath: {mode: nestedByMetadata}")},
	}
	for _, path := range []string{"team", "team/", "./team", "/team", "a/../team", "/", "./"} {
		reviews["the taken path "+path] = review{object: at(path), refused: "already has the path"}
	}
	validates(t, "Destination", []string{
		"GitStateStore metadata: {name: git}",
		"Destination metadata: {name: first}, " + at("team"),
		"Destination metadata: {name: top}, " + at("."),
	}, reviews)
}

func TestMutationsChangeOnlyAMissingFilename(t *testing.T) {
	g := NewWithT(t)
	g.Expect(review{object: "spec: {filepath: {mode: aggregatedYAML}}"}.ask(g, "mutate", "Destination").Patch).
		To(MatchJSON(`[{"op": "add", "path": "/spec/filepath/filename", "value": "aggregated.yaml"}]`))
	untouched := And(HaveField("Allowed", true), HaveField("Patch", BeEmpty()))
	for _, filepath := range []string{"mode: none", "mode: aggregatedYAML, filename: all.yaml"} {
		g.Expect(review{object: "spec: {filepath: {" + filepath + "}}"}.ask(g, "mutate", "Destination")).To(untouched)
	}
	g.Expect(review{object: "spec: {}"}.ask(g, "mutate", "Promise")).To(untouched)
}

func TestBucketStores(t *testing.T) {
	const lacking = "spec: {authMethod: accessKey, secretRef: {name: a}}"
	validates(t, "BucketStateStore", nil, map[string]review{
		"a whole reference": {object: "spec: {authMethod: accessKey, secretRef: {name: a, namespace: b}}"},
		"no reference":      {object: "spec: {authMethod: accessKey}", refused: "secretRef"},
		"no namespace":      {object: lacking, refused: "secretRef"},
		"IAM":               {object: "spec: {authMethod: IAM}"},
		"an old fault":      {old: lacking, object: lacking},
	})
}

func TestReleases(t *testing.T) {
	const unfetchable = "spec: {sourceRef: {url: nonsense}}"
	validates(t, "PromiseRelease", nil, map[string]review{
		"no URL":             {object: "spec: {}", refused: "url is required"},
		"removing the URL":   {old: unfetchable, object: "spec: {}", refused: "url is required"},
		"an old lack of one": {old: "spec: {}", object: "spec: {}"},
		"a bad URL":          {object: unfetchable, refused: "not an http"},
		"an update":          {old: "spec: {}", object: unfetchable},
	})
}

func TestRevisions(t *testing.T) {
	latestOf := func(promise string) string {
		return `metadata: {labels: {kratix.io/latest-revision: "true"}}, spec: {promiseRef: {name: ` + promise + `}}`
	}
	const account = "system:serviceaccount:"
	latest := latestOf("live")
	validates(t, "PromiseRevision", []string{
		"Promise metadata: {name: live}", "Promise metadata: {name: going, " + going + "}",
	}, map[string]review{
		"a bad interval":             {object: interval("1s"), refused: "1m"},
		"a bad interval that is new": {old: interval("1h"), object: interval("1s"), refused: "1m"},
		"a bad interval that stays":  {old: interval("1s"), object: interval("1s")},
		"deleting an earlier one":    {old: "spec: {promiseRef: {name: live}}"},
		"deleting the latest":        {old: latest, user: "admin", refused: `latest revision of Promise "live"`},
		"as another account":         {old: latest, user: account + "kratix-platform-system-2:a", refused: "latest"},
		"as a system account":        {old: latest, user: account + "kratix-platform-system:a"},
		"as the garbage collector":   {old: latest, user: account + "kube-system:generic-garbage-collector"},
		"as the namespace cleaner":   {old: latest, user: account + "kube-system:namespace-controller"},
		"while its Promise is going": {old: latestOf("going")},
		"once its Promise has gone":  {old: latestOf("gone")},
	})
}
