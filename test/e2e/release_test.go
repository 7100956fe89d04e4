//go:build e2e

package e2e_test

import (
	"context"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// release is an installation of one of our charts, under the chart's own name.
type release struct {
	chart     string
	namespace string
	// source is the chart's folder or archive.
	source string
}

// newRelease has a namespace of its own, which admits only pods that meet the restricted Pod Security profile.
func newRelease(ctx context.Context, chart string) release {
	GinkgoHelper()
	r := release{chart: chart, namespace: createNamespace(ctx, chart), source: filepath.Join(repository, "deploy", chart)}
	r.enforce(ctx, "restricted")
	DeferCleanup(r.uninstall)
	return r
}

func (r release) enforce(ctx context.Context, profile string) {
	GinkgoHelper()
	run(ctx, "kubectl", "label", "--overwrite", "namespace", r.namespace, "pod-security.kubernetes.io/enforce="+profile)
}

// install installs or upgrades the release with values such as "replicas=2", and returns once it has a leader.
func (r release) install(ctx context.Context, values ...string) {
	GinkgoHelper()
	var flags []string
	for _, value := range values {
		flags = append(flags, "--set", value)
	}
	r.installWith(ctx, flags...)
}

// installWith is install with any of Helm's flags.
func (r release) installWith(ctx context.Context, flags ...string) {
	GinkgoHelper()
	args := []string{"upgrade", "--install", r.chart, r.source, "--wait", "--timeout=2m"}
	r.helm(ctx, append(args, flags...)...)
	Eventually(r.leader).WithContext(ctx).ShouldNot(BeNil())
}

// restart deletes the leader's pod, and returns once another leads.
func (r release) restart(ctx context.Context) {
	GinkgoHelper()
	leader, err := r.leader(ctx)
	Expect(err).NotTo(HaveOccurred())
	Expect(cluster.Delete(ctx, leader)).To(Succeed())
	Eventually(r.leader).WithContext(ctx).Should(HaveValue(HaveField("UID", Not(Equal(leader.UID)))))
}

func (r release) uninstall(ctx context.Context) {
	GinkgoHelper()
	r.helm(ctx, "uninstall", r.chart, "--ignore-not-found", "--wait")
	Eventually(r.pods).WithContext(ctx).Should(BeEmpty())
}

func (r release) showLogIfFailed(ctx context.Context) {
	GinkgoHelper()
	if CurrentSpecReport().Failed() {
		GinkgoWriter.Println(run(ctx, "kubectl", "logs", "--namespace", r.namespace, "--tail=50", "--ignore-errors",
			"--selector=app.kubernetes.io/name="+r.chart))
	}
}

func (r release) helm(ctx context.Context, args ...string) {
	GinkgoHelper()
	run(ctx, tool(ctx, "helm"), append(args, "--namespace", r.namespace)...)
}

func (r release) pods(ctx context.Context) ([]corev1.Pod, error) {
	var pods corev1.PodList
	err := cluster.List(ctx, &pods, client.InNamespace(r.namespace), client.MatchingLabels{"app.kubernetes.io/name": r.chart})
	return pods.Items, err
}

// leader returns the pod that holds the Lease, or nil if none does or it is on its way out.
func (r release) leader(ctx context.Context) (*corev1.Pod, error) {
	var leases coordinationv1.LeaseList
	if err := cluster.List(ctx, &leases, client.InNamespace(r.namespace)); err != nil {
		return nil, err
	}
	pods, err := r.pods(ctx)
	for _, lease := range leases.Items {
		// A holder is a host name, then "_" and a random suffix.
		holder, _, _ := strings.Cut(ptr.Deref(lease.Spec.HolderIdentity, ""), "_")
		for _, pod := range pods {
			if pod.Name == holder && pod.DeletionTimestamp == nil {
				return &pod, nil
			}
		}
	}
	return nil, err
}
