package handoff

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

func FuzzTemplateGivesAMarkedResource(f *testing.F) {
	const head = "apiVersion: example.com/v1\nkind: Roll\n"
	for _, seed := range []string{
		head + "spec: {group: '{{ .InstanceGroup.Status.ActiveScalingGroupName }}'}", head + "metadata: null",
		head + "Metadata: {name: a}",
		head + "metadata: {generateName: a-, annotations: {a: 1}}", "{{range 99999999999}}{{end}}", `{{printf "%0999999d" 1}}`,
		`{{define "a"}}{{template "a"}}{{end}}{{template "a"}}`, "{{",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		group := &v1alpha1.InstanceGroup{}
		group.Spec.Strategy.CRD, group.Status.ActiveScalingGroupName = &v1alpha1.CRDStrategy{Spec: source}, "workers"
		resource, err := render(group, "1")
		if err != nil {
			return
		}
		g := NewWithT(t)
		g.Expect(Check(group.Spec.Strategy.CRD)).To(Succeed())
		g.Expect(resource.GetAnnotations()).To(HaveKeyWithValue(annotationScope, "workers"))
		g.Expect([]string{resource.GetKind(), resource.GetNamespace(), resource.GetName()}).NotTo(ContainElement(""))
		g.Expect(len(resource.GetName())).To(BeNumerically("<=", maxName))
	})
}
