package handoff

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

func TestTemplateNames(t *testing.T) {
	for action, want := range map[string]string{
		".Status.ActiveScalingGroupName": "prod-team-web",
		".Name":                          "web",
		".ObjectMeta.Namespace":          "team",
		".Metadata.Labels.tier":          "front",
		".Labels.canary":                 "",
		".Annotations.canary | not":      "true",
		".Kind":                          "InstanceGroup",
		".Spec.EKSSpec.EKSConfiguration.EksClusterName":         "prod",
		".Spec.Eks.Configuration.ClusterName":                   "prod",
		".Spec.EKS.Configuration.Subnets":                       "[a b]",
		".Spec.EKSSpec.EKSConfiguration.ExistingRoleName":       "",
		".Spec.EKSSpec.EKSConfiguration.NodeSecurityGroups":     "[]",
		".Spec.EKSSpec.MinSize":                                 "0",
		".Spec.AwsUpgradeStrategy.CRDType.MaxRetries":           "0",
		".Spec.EKSSpec.WarmPool | not":                          "true",
		".CreationTimestamp":                                    "",
		".Status.NodesArn":                                      "arn:role",
		".Status.NodesInstanceRoleArn":                          "arn:role",
		`.Status.NodesInstanceRoleARN | printf "%-9s%%20261"`:   "arn:role %20261",
		`.Name }}{{ range 3 }}{{ . }}{{ end }}{{ print "-" "x"`: "web012-x",
	} {
		NewWithT(t).Expect(execute("{{ .InstanceGroup"+action+" }}", newGroup(""))).To(WithTransform(
			func(text []byte) string { return string(text) }, Equal(want)), action)
	}
}

func TestBadTemplates(t *testing.T) {
	for template, want := range map[string]string{
		"{{ .InstanceGroup.Absent }}":                                    "Absent",
		"{{ .InstanceGroup.DeepCopy }}":                                  "DeepCopy",
		"{{ .InstanceGroup.Spec.EKSSpec.WarmPool.MinSize }}":             "MinSize",
		"{{ range 999999999999 }}{{ end }}":                              "too much",
		"{{ if 0 }}{{ else }}{{ range 999999999999 }}{{ end }}{{ end }}": "too much",
		`{{ define "a" }}{{ template "a" }}{{ end }}{{ template "a" }}`:  "too much",
		`{{ $x := "a" }}{{ range 99 }}{{ $x = print $x $x }}{{ end }}`:   "too much",
		`{{ $x := "<" }}{{ range 99 }}{{ $x = js $x }}{{ end }}`:         "too much",
		`{{ printf "%999999d" 1 }}`:                                      "width",
		`{{ range 999 }}` + strings.Repeat("x", 999) + "{{ end }}":       "over 256 KiB",
		strings.Repeat("x", maxText+1):                                   "over 256 KiB",
		"# nothing":                                                      "gives 0",
		head + "---\n" + head:                                            "gives 2",
		"kind: Roll":                                                     "lacks apiVersion",
		"- a":                                                            "array",
		head + "metadata: {namespace: 7}":                                "namespace",
	} {
		NewWithT(t).Expect(render(newGroup(template), launchID)).Error().To(MatchError(ContainSubstring(want)), "%.80s", template)
	}
	NewWithT(t).Expect(Check(&v1alpha1.CRDStrategy{Spec: "{{ if }}"})).NotTo(Succeed())
}

func TestResourceNames(t *testing.T) {
	for metadata, want := range map[string]string{
		"{name: roll}":                            current,
		"{name: " + current + "}":                 current,
		"{name: roll, generateName: x-}":          "x--" + launchID,
		"{name: " + strings.Repeat("a", 46) + "}": strings.Repeat("a", 46) + "-" + launchID,
		"{name: " + strings.Repeat("a", 47) + "}": "instancemgr-" + launchID,
		"": "instancemgr-" + launchID,
	} {
		NewWithT(t).Expect(render(newGroup(head+"metadata: "+metadata), launchID)).
			To(WithTransform((*unstructured.Unstructured).GetName, Equal(want)), metadata)
	}
}

func TestRenderAsPeopleSave(t *testing.T) {
	clean := head + "metadata:\n  name: roll\n  annotations: {mine: kept, " + annotationScope + ": another}\nspec: {count: 1}\n"
	for _, template := range []string{
		clean, "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"), "---\n# note\n---\n" + clean + "---\n",
	} {
		NewWithT(t).Expect(render(newGroup(template), launchID)).To(HaveField("Object", map[string]any{
			"apiVersion": "example.com/v1", "kind": "Roll", "spec": map[string]any{"count": int64(1)},
			"metadata": map[string]any{"name": current, "namespace": "default", "annotations": map[string]any{
				"mine": "kept", annotationManager: manager, annotationScope: "prod-team-web",
			}},
		}), template)
	}
}
