//go:build e2e

package e2e_test

import (
	"bytes"
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// readExample returns the objects of a file in examples/, such as "session/token". An unknown field fails the spec.
func readExample(name string) []client.Object {
	GinkgoHelper()
	manifest, err := os.ReadFile(filepath.Join(repository, "examples", name+".yaml"))
	Expect(err).NotTo(HaveOccurred())
	decoder := serializer.NewCodecFactory(cluster.Scheme(), serializer.EnableStrict).UniversalDeserializer()
	var objects []client.Object
	for document := range bytes.SplitSeq(manifest, []byte("\n---\n")) {
		object, _, err := decoder.Decode(document, nil, nil)
		Expect(err).NotTo(HaveOccurred())
		objects = append(objects, object.(client.Object))
	}
	return objects
}
