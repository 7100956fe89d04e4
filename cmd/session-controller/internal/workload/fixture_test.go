package workload

import (
	"testing"

	"github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
	"github.com/quintet-io/quintet/cmd/session-controller/internal/settings"
)

const defaultSpec = `
session: {image: lab, port: 8000, urlPath: /, runAsUser: 1000, runAsGroup: 1000, readinessProbe: {type: tcp},
  storage: {size: 1Gi, mountPath: /workspace}}`

// withSpec returns the workload of session "s", whose spec is the schema's defaults overlaid with some YAML.
func withSpec(t *testing.T, overlays ...string) Workload {
	t.Helper()
	session := &v1alpha1.AmaltheaSession{ObjectMeta: metav1.ObjectMeta{Namespace: "team", Name: "s", UID: "uid"}}
	for _, overlay := range append([]string{defaultSpec}, overlays...) {
		gomega.NewWithT(t).Expect(yaml.UnmarshalStrict([]byte(overlay), &session.Spec)).To(gomega.Succeed())
	}
	return Of(session, settings.Defaults())
}
