package settings

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
)

const waitTemplate = `- name: wait
  image: {{.InitContainerImage}}
  command:
    - |
      wait-for {{.MasterAddr}}
      tries {{.MaxTries}}
- name: unused
`

func withTemplate(t *testing.T, text string) (Settings, error) {
	path := filepath.Join(t.TempDir(), "template.yaml")
	NewWithT(t).Expect(os.WriteFile(path, []byte(text), 0o600)).To(Succeed())
	return parse(t, "--SlurmSchema-init-container-template-file="+path, "--SlurmSchema-init-container-max-tries=7")
}

func TestTemplateGivesItsFirstContainer(t *testing.T) {
	for name, text := range map[string]string{
		"clean":           waitTemplate,
		"CRLF":            strings.ReplaceAll(waitTemplate, "\n", "\r\n"),
		"BOM":             "\ufeff---\n" + waitTemplate,
		"comments":        "# Waits for the head.\n" + waitTemplate + "# The end.\n",
		"empty documents": "---\n# Nothing.\n---\n" + waitTemplate + "---\n",
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			s, err := withTemplate(t, text)
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(s.Systems["slurm"].InitContainer("lab-controller-0", "tools:1")).
				To(Equal(&corev1.Container{Name: "wait", Image: "tools:1", Command: []string{"wait-for lab-controller-0\ntries 7\n"}}))
			g.Expect(s.Systems["pbspro"].InitContainer("lab-server-0", "tools:1")).To(BeNil())
		})
	}
}

func TestBadTemplatesAreRefusedAtTheStart(t *testing.T) {
	g := NewWithT(t)
	for text, cause := range map[string]string{
		"":                                      "it gives none",
		"[]":                                    "it gives none",
		"name: wait":                            "a YAML list of containers",
		"- name: wait":                          "needs a name and an image",
		"- {name: a, image: b, comand: [c]}":    `"comand"`,
		"- name: {{.Head}}":                     "the variables are MasterAddr",
		"- name: {{.MasterAddr":                 "template.yaml:1",
		strings.Repeat("#", maxTemplateBytes+1): "larger than 64 KiB",
	} {
		_, err := withTemplate(t, text)
		g.Expect(err).To(MatchError(And(HavePrefix("--SlurmSchema-init-container-template-file /"), ContainSubstring(cause))))
	}
}
