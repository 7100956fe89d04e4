package random

import (
	"regexp"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/quintet-io/quintet/test/rig"
)

var _ = Describe("The generator", func() {
	It("writes one script for one seed", func() {
		Expect(generate(rig.Platform, 1, 5)).To(Equal(generate(rig.Platform, 1, 5)))
		Expect(generate(rig.Platform, 1, 5)).NotTo(Equal(generate(rig.Platform, 2, 5)))
	})

	It("knows of each field that looks like an address whether a controller dials it", func() {
		// These only go into a child, a config or a call to AWS.
		passedOn := regexp.MustCompile(`(Probe|lifecycle|[vV]olumes|template\.spec)\.|` +
			`\.(ingress\.host|codeRepositories\.remote|deployments\.hostname|featureFlags\.hostname|appInterfaceInternalURL|bopURL|` +
			`emailAddress|httpEndpoint)$`)
		var found, want []string
		for _, name := range rig.Domains {
			for _, kind := range readDomain(name).kinds {
				found = append(found, addressFields(kind.schema, kind.name+" "+kind.body)...)
			}
		}
		for kind, field := range dialled {
			want = append(want, kind+" "+field)
		}
		Expect(slices.DeleteFunc(found, passedOn.MatchString)).To(ConsistOf(want))
	})

	It("leaves no random text, and no default, where a controller dials", func() {
		ours := addresses{}
		for kind := range dialled {
			ours[kind] = []string{"ours"}
		}
		for _, name := range []rig.Domain{rig.Platform, rig.Clowder} {
			script := generate(name, 1, 50)
			for _, e := range slices.Concat(script.objects, script.edits) {
				ours.confine(e)
				text := func(field string) string {
					value, _, _ := unstructured.NestedString(e.Object, strings.Split(field, ".")...)
					return value
				}
				if field, found := dialled[e.kind.name]; found {
					Expect(text(field)).To(Equal("ours"))
				}
				if text("spec.providers.objectStore.mode") == "minio" {
					Expect(hasMinIO(e)).To(BeTrue())
					Expect(text("spec.targetNamespace")).To(Equal(arena))
				}
			}
		}
	})
})

var addressLike = regexp.MustCompile(`(?i)(url|uri|host|hostname|endpoint|address|server|remote)s?$`)

func addressFields(shape *schema, path string) (found []string) {
	switch {
	case shape.Items != nil:
		return addressFields(itemOf(shape), path)
	case shape.AdditionalProperties != nil:
		return addressFields(memberOf(shape, ""), path)
	case shape.Type == "string" && addressLike.MatchString(path):
		return []string{path}
	}
	for name := range shape.Properties {
		found = append(found, addressFields(memberOf(shape, name), path+"."+name)...)
	}
	return found
}
