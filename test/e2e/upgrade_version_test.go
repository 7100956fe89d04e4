//go:build e2e

package e2e_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/internal/testbed"
	"github.com/quintet-io/quintet/internal/version"
)

// nextVersion has the same programs under other tags, and a further field in each CRD.
const nextVersion = "99.0.0"

func tagImagesAsNext(ctx context.Context) {
	GinkgoHelper()
	for image := range strings.FieldsSeq(run(ctx, "ctr", "--namespace=k8s.io", "images", "list", "--quiet")) {
		if name, ours := strings.CutSuffix(image, ":"+version.Version); ours {
			run(ctx, "ctr", "--namespace=k8s.io", "images", "tag", image, name+":"+nextVersion)
		}
	}
}

// packageChart returns the archive of the chart at a version, which is the tag of all its images. Its readiness is
// probed each second, or most of a rollout would be the wait for a probe.
func (r release) packageChart(ctx context.Context, chartVersion string) string {
	GinkgoHelper()
	folder := GinkgoT().TempDir()
	chart := filepath.Join(folder, r.chart)
	Expect(os.CopyFS(chart, os.DirFS(r.source))).To(Succeed())
	common := filepath.Join(chart, "templates/_common.tpl")
	template, err := os.ReadFile(common)
	Expect(err).NotTo(HaveOccurred())
	Expect(os.WriteFile(common, bytes.ReplaceAll(template, []byte("periodSeconds: 5"), []byte("periodSeconds: 1")), 0o600)).
		To(Succeed())
	r.helm(ctx, "package", chart, "--version", chartVersion, "--app-version", chartVersion, "--destination", folder)
	return chart + "-" + chartVersion + ".tgz"
}

// applyCRDs applies the chart's as the manual does, after those edits to each version's schema.
func (r release) applyCRDs(ctx context.Context, edits ...func(version map[string]any)) {
	GinkgoHelper()
	crds, err := testbed.ReadManifests(filepath.Join("deploy", r.chart, "crds"))
	Expect(err).NotTo(HaveOccurred())
	Expect(crds).NotTo(BeEmpty())
	for _, crd := range crds {
		versions, _, err := unstructured.NestedFieldNoCopy(crd.Object, "spec", "versions")
		Expect(err).NotTo(HaveOccurred())
		for _, served := range versions.([]any) {
			for _, edit := range edits {
				edit(served.(map[string]any))
			}
		}
		Expect(cluster.Apply(ctx, client.ApplyConfigurationFromUnstructured(crd), client.FieldOwner("kubectl"), client.ForceOwnership)).
			To(Succeed())
	}
}

func withNewField(served map[string]any) {
	GinkgoHelper()
	Expect(unstructured.SetNestedStringMap(served, map[string]string{"type": "string"},
		"schema", "openAPIV3Schema", "properties", "addedLater")).To(Succeed())
}
