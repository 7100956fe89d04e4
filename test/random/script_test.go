package random

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/quintet-io/quintet/test/rig"
)

const (
	// arena is the namespace of the random objects.
	arena = "arena"
	// exampleGroup is that of the kind which the examples' Promise brings.
	exampleGroup = "examples.quintet.io"
)

// script is what a seed has in store for one controller.
type script struct {
	secrets []*unstructured.Unstructured
	// objects are created first. requests follow once their Promises are in, and then the edits.
	objects, requests, edits []entry
}

type entry struct {
	*unstructured.Unstructured
	kind kind
	// valid is set if it is not random, but there for the others to refer to.
	valid bool
}

// generate writes the script, with so many random objects of each kind. A quarter are made from nothing and the rest from
// valid ones, which get further into a controller. All of it must pass through [addresses.confine] before it is used.
func generate(name rig.Domain, seed uint64, count int) script {
	d := readDomain(name)
	s := &source{Rand: rand.New(rand.NewPCG(seed, 0)), words: d.words, names: names(count)}
	made := script{secrets: d.secrets}
	for _, kind := range d.kinds {
		into := &made.objects
		if kind.isRequest() {
			into = &made.requests
		}
		for _, valid := range kind.valid {
			*into = append(*into, entry{placed(valid.DeepCopy(), kind), kind, true})
		}
		for _, name := range s.names {
			s.oddness = pick(s, []float64{0.05, 0.3, 0.7})
			created := s.create(kind, name)
			*into = append(*into, entry{created, kind, false})
			if s.chance(0.4) {
				edited := created.DeepCopy()
				s.mutate(edited.Object[kind.body], kind.schema, kind.body)
				made.edits = append(made.edits, entry{edited, kind, false})
			}
		}
	}
	return made
}

// names has some that the API server takes, but that cannot be in a label, a Service's name or a longer name.
func names(count int) []string {
	endings := []string{"", "", "", ".dotted", "", "", strings.Repeat("n", 60), "", "", "", "", strings.Repeat("n", 245)}
	all := make([]string, count)
	for i := range all {
		all[i] = fmt.Sprintf("r%d%s", i, endings[i%len(endings)])
	}
	return all
}

func (s *source) create(kind kind, name string) *unstructured.Unstructured {
	created := placed(pick(s, kind.valid).DeepCopy(), kind)
	created.SetName(name)
	if kind.isRequest() && s.chance(0.3) {
		created.SetAPIVersion(pick(s, s.names) + "." + kind.apiVersion)
	}
	// Promises that all bring one kind would all be refused for that.
	walk(created.Object[kind.body], func(parent object, field string) {
		if text, isText := parent[field].(string); isText {
			parent[field] = strings.Replace(text, exampleGroup, name+"."+exampleGroup, 1)
		}
	})
	if s.chance(0.25) {
		created.Object[kind.body] = s.value(kind.schema, kind.body, 0)
	} else {
		for range 1 + s.IntN(3) {
			s.mutate(created.Object[kind.body], kind.schema, kind.body)
		}
	}
	s.mark(created, "labels", &schema{Pattern: `^(\w([-.\w]{0,61}\w)?)?$`})
	s.mark(created, "annotations", &schema{})
	return created
}

// mark may add one of the labels or annotations that the controller reads.
func (s *source) mark(target *unstructured.Unstructured, where string, values *schema) {
	if known := s.words["metadata."+where]; len(known) > 0 && s.chance(0.3) {
		key := pick(s, known)
		_ = unstructured.SetNestedField(target.Object, s.text(values, key), "metadata", where, key) // Those are maps.
	}
}

func placed(manifest *unstructured.Unstructured, kind kind) *unstructured.Unstructured {
	if kind.namespaced {
		manifest.SetNamespace(arena)
	}
	return manifest
}
