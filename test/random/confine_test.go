package random

import (
	"hash/crc32"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// mostPods bounds what Kubernetes and the simulated AWS are asked to run, since they would try.
const mostPods = 3

// dialled names, by kind, the field whose address a controller connects to. Two more addresses are in no field: an
// environment's MinIO, which a Secret gives, and a session's pod, which the simulated node puts on loopback.
var dialled = map[string]string{
	"GitStateStore":    "spec.url",
	"BucketStateStore": "spec.endpoint",
	"PromiseRelease":   "spec.sourceRef.url",
	"ClowdEnvironment": "spec.providers.db.caBundleURL", // It must be set, for its default is on the internet.
}

// addresses holds what each kind's field may be: a server of the suite's, or no address at all. The first works.
type addresses map[string][]string

// confine overwrites whatever could lead a controller to a server that is not the suite's, or exhaust a simulator.
// It goes by the object's name, so an edit does not move a store.
func (a addresses) confine(e entry) {
	lot := int(crc32.ChecksumIEEE([]byte(e.GetName())))
	if e.valid {
		lot = 0
	}
	if field, found := dialled[e.kind.name]; found {
		choices := a[e.kind.name]
		force(e.Object, choices[lot%len(choices)], strings.Split(field, ".")...)
	}
	switch e.kind.name {
	case "ClowdEnvironment":
		confineMinIO(e)
	case "ClowdApp":
		limit(e.Object, "replicas", "minReplicas", "min", "completions", "parallelism")
	case "InstanceGroup":
		limit(e.Object, "minSize")
	}
}

// confineMinIO lets an environment run MinIO only if it will find a Secret that leads to the suite's. Otherwise the
// controller would look up a Service's name.
func confineMinIO(environment entry) {
	mode := []string{"spec", "providers", "objectStore", "mode"}
	if hasMinIO(environment) {
		force(environment.Object, arena, "spec", "targetNamespace")
	} else if given, _, _ := unstructured.NestedString(environment.Object, mode...); given == "minio" {
		force(environment.Object, "app-interface", mode...)
	}
}

// hasMinIO reports whether the Secret NAME-minio is made for it beforehand.
func hasMinIO(e entry) bool {
	return e.kind.name == "ClowdEnvironment" && slices.Contains([]string{"full", "r0", "r2", "r4"}, e.GetName())
}

// force sets a field, whatever is on the way to it.
func force(parent object, value string, path ...string) {
	if len(path) == 1 {
		parent[path[0]] = value
		return
	}
	child, found := parent[path[0]].(object)
	if !found {
		child = object{}
		if path[0] == "db" {
			child["mode"] = "none"
		}
		parent[path[0]] = child
	}
	force(child, value, path[1:]...)
}

func limit(root object, fields ...string) {
	walk(root, func(parent object, field string) {
		if number, isNumber := parent[field].(int64); isNumber && slices.Contains(fields, field) {
			parent[field] = min(number, mostPods)
		}
	})
}
