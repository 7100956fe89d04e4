package definition

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

func FuzzPromiseMeansTheSameEachTime(f *testing.F) {
	example, err := os.ReadFile("../../../../examples/platform/promise.yaml")
	if err == nil {
		example, err = yaml.YAMLToJSON(example)
	}
	NewWithT(f).Expect(err).NotTo(HaveOccurred())
	f.Add(example)
	for _, spec := range []string{
		`{"api":{"spec":{"versions":[null]}}}`, `{"dependencies":[null,{}]}`, `{"workflows":{"promise":{"delete":[null]}}}`,
		// Parsing either of these quantities would never end.
		`{"workflows":{"promise":{"delete":[{"spec":{"containers":[{"resources":{"limits":{"cpu":" 1e-999999999"}}}]}}]}}}`,
		`{"workflows":{"promise":{"delete":[{"Spec":{"containers":[{"Resources":{"limits":{"cpu":"1e-999999999"}}}]}}]}}}`,
	} {
		f.Add([]byte(`{"spec":` + spec + `}`))
	}
	f.Fuzz(func(t *testing.T, manifest []byte) {
		var promise v1alpha1.Promise
		if json.Unmarshal(manifest, &promise) != nil {
			return
		}
		g, before := NewWithT(t), promise.DeepCopy()
		first, fault := Parse("a", &promise.Spec)
		g.Expect(&promise).To(Equal(before), "the cache's copy must not change")
		second, again := Parse("a", &promise.Spec)
		g.Expect(second).To(Equal(first))
		g.Expect(fmt.Sprint(again)).To(Equal(fmt.Sprint(fault)), "a message that changes is written on every pass")
	})
}
