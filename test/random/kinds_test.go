package random

import (
	"os"
	"slices"
	"strings"

	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/quintet-io/quintet/internal/testbed"
	"github.com/quintet-io/quintet/test/rig"
)

// kind is one that a controller serves.
type kind struct {
	name, apiVersion string
	namespaced       bool
	schema           *schema
	// body is the field that users fill in.
	body string
	// valid holds objects that work.
	valid []*unstructured.Unstructured
}

// domain is what the generator knows of one controller.
type domain struct {
	kinds   []kind
	secrets []*unstructured.Unstructured
	words   map[string][]string
}

// readDomain takes the kinds from the chart's CRDs, and from those in Promises. Valid objects come from the examples,
// and from testdata where those leave a kind or a mode out.
func readDomain(name rig.Domain) domain {
	manifests, err := testbed.ReadManifests(
		"deploy/"+name.Controller()+"/crds", "examples/"+string(name), "test/random/testdata/"+string(name)+".yaml")
	Expect(err).NotTo(HaveOccurred())
	// The examples' store is the healthy workload's.
	manifests = slices.DeleteFunc(manifests, func(m *unstructured.Unstructured) bool { return m.GetName() == "fleet" })
	text, err := os.ReadFile("testdata/words.yaml")
	Expect(err).NotTo(HaveOccurred())
	var words map[rig.Domain]map[string][]string
	Expect(yaml.Unmarshal(text, &words)).To(Succeed())

	ofKind := func(kind string) []*unstructured.Unstructured {
		return slices.DeleteFunc(slices.Clone(manifests), func(m *unstructured.Unstructured) bool { return m.GetKind() != kind })
	}
	d := domain{secrets: ofKind("Secret"), words: words[name]}
	for _, manifest := range ofKind("CustomResourceDefinition") {
		d.kinds = append(d.kinds, servedBy(manifest.Object)...)
	}
	for _, promise := range ofKind("Promise") {
		if api, found, _ := unstructured.NestedMap(promise.Object, "spec", "api"); found {
			d.kinds = append(d.kinds, servedBy(api)...)
		}
	}
	for i := range d.kinds {
		d.kinds[i].valid = ofKind(d.kinds[i].name)
		Expect(d.kinds[i].valid).NotTo(BeEmpty(), "testdata/%s.yaml needs a valid %s", name, d.kinds[i].name)
		for _, valid := range d.kinds[i].valid {
			d.learn(valid.Object[d.kinds[i].body])
		}
	}
	return d
}

func servedBy(manifest object) (kinds []kind) {
	var crd apiextensionsv1.CustomResourceDefinition
	Expect(runtime.DefaultUnstructuredConverter.FromUnstructured(manifest, &crd)).To(Succeed())
	for _, version := range crd.Spec.Versions {
		root, body := version.Schema.OpenAPIV3Schema, "spec"
		if _, found := root.Properties[body]; !found {
			body = "data"
		}
		if version.Served {
			kinds = append(kinds, kind{
				name: crd.Spec.Names.Kind, apiVersion: crd.Spec.Group + "/" + version.Name,
				namespaced: crd.Spec.Scope == apiextensionsv1.NamespaceScoped, schema: memberOf(root, body), body: body,
			})
		}
	}
	return kinds
}

// learn adds the texts of a valid object to the words.
func (d domain) learn(body any) {
	walk(body, func(parent object, field string) {
		values, isList := parent[field].([]any)
		if !isList {
			values = []any{parent[field]}
		}
		for _, value := range values {
			if text, isText := value.(string); isText && !slices.Contains(d.words[field], text) {
				d.words[field] = append(d.words[field], text)
			}
		}
	})
}

// isRequest reports whether it is a Promise that brings the kind.
func (k kind) isRequest() bool { return strings.HasPrefix(k.apiVersion, exampleGroup) }
