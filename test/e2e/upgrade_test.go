//go:build e2e

package e2e_test

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	groupv1 "github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/internal/version"
)

var _ = Describe("With all five controllers at work", Label("upgrade"), Ordered, func() {
	var (
		tenants = map[string]*tenant{}
		users   string
	)
	// Each starts its work, and returns without waiting for it. The slowest is first.
	starts := []struct {
		chart string
		start func(ctx context.Context, t *tenant, namespace string)
	}{
		{"cluster-controller", startSlurmJob},
		{"platform-controller", startPipelines},
		{"instancegroup-controller", startNodeGroup},
		{"session-controller", startSession},
		{"clowder-controller", startApp},
	}

	// bystanders is the footprint of all but one controller.
	bystanders := func(ctx context.Context, chart string) map[string]string {
		namespaces := []string{users}
		for _, t := range tenants {
			namespaces = append(namespaces, t.namespace)
		}
		all := footprint(ctx, namespaces)
		maps.DeleteFunc(all, func(name, _ string) bool { return strings.Contains(name, "/"+chart) })
		return all
	}

	BeforeAll(func(ctx SpecContext) {
		tagImagesAsNext(ctx)
		users = createNamespace(ctx, "users")
		for _, each := range starts {
			tenants[each.chart] = newTenant(ctx, each.chart)
			each.start(ctx, tenants[each.chart], users)
		}
		for _, each := range slices.Backward(starts) {
			tenants[each.chart].awaitWork(ctx)
		}
	})

	JustAfterEach(func(ctx SpecContext) {
		for _, t := range tenants {
			t.showLogIfFailed(ctx)
		}
	})

	for _, each := range starts {
		It("upgrading "+each.chart+" and rolling it back restarts no user's pod and no other controller", func(ctx SpecContext) {
			t, before := tenants[each.chart], bystanders(ctx, each.chart)

			t.applyCRDs(ctx, withNewField)
			t.helm(ctx, "upgrade", t.chart, t.packageChart(ctx, nextVersion), "--reset-then-reuse-values", "--wait", "--timeout=2m")
			t.awaitReview(ctx, nextVersion)
			if t.upgraded != nil {
				t.upgraded(ctx)
			}
			Expect(bystanders(ctx, t.chart)).To(Equal(before))

			t.helm(ctx, "rollback", t.chart, "--wait", "--timeout=2m")
			t.applyCRDs(ctx)
			t.awaitReview(ctx, version.Version)
			Consistently(bystanders, "1s", "250ms").WithArguments(ctx, t.chart).Should(Equal(before))
		})
	}

	It("their work has gone on throughout", func(ctx SpecContext) {
		for _, t := range tenants {
			t.finishWork(ctx)
		}
	})
})

var ourImageTag = regexp.MustCompile(`localhost/quintet/[a-z-]+:(\S+)`)

// awaitReview returns once the only replica leads, has that version of every image, and has been through its objects.
func (r release) awaitReview(ctx context.Context, tag string) {
	GinkgoHelper()
	Eventually(r.pods).WithContext(ctx).Should(HaveLen(1))
	var leader *corev1.Pod
	Eventually(func() (_ *corev1.Pod, err error) {
		leader, err = r.leader(ctx)
		return leader, err
	}).ShouldNot(BeNil())
	container := leader.Spec.Containers[0]
	Expect(ourImageTag.FindAllStringSubmatch(container.Image+" "+strings.Join(container.Args, " "), -1)).
		To(HaveEach(ContainElement(tag)))

	Eventually(get(ctx, fmt.Sprintf("http://%s:8080/metrics", leader.Status.PodIP), nil)).Should(serve(And(
		MatchRegexp(`controller_runtime_reconcile_total\{controller="%s",.*\} [1-9]`, reconcilers[r.chart]),
		Not(MatchRegexp(`(workqueue_depth|controller_runtime_active_workers)\{.*\} [1-9]`)),
	)))
}

// reconcilers names the one of each chart that keeps the work.
var reconcilers = map[string]string{
	"cluster-controller":       "kubecluster",
	"platform-controller":      "promise",
	"instancegroup-controller": "instancegroup",
	"session-controller":       "session",
	"clowder-controller":       "app",
}

// footprint holds what a restart would change, or an order to restart, in those namespaces and among the groups' nodes.
func footprint(ctx context.Context, namespaces []string) map[string]string {
	GinkgoHelper()
	found := map[string]string{}
	note := func(kind string, object client.Object, state string) {
		if object.GetNamespace() == "" || slices.Contains(namespaces, object.GetNamespace()) {
			found[kind+" "+client.ObjectKeyFromObject(object).String()] = fmt.Sprintf("%s, generation %d, deleted %v, %s",
				object.GetUID(), object.GetGeneration(), object.GetDeletionTimestamp(), state)
		}
	}
	var (
		pods        corev1.PodList
		deployments appsv1.DeploymentList
		sets        appsv1.StatefulSetList
		nodes       corev1.NodeList
	)
	for _, list := range []client.ObjectList{&pods, &deployments, &sets} {
		Expect(cluster.List(ctx, list)).To(Succeed())
	}
	Expect(cluster.List(ctx, &nodes, client.HasLabels{groupv1.LabelRole})).To(Succeed())
	for _, pod := range pods.Items {
		var containers []string
		for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
			containers = append(containers, status.ContainerID)
		}
		note("Pod", &pod, fmt.Sprint("containers ", containers))
	}
	for _, deployment := range deployments.Items {
		note("Deployment", &deployment, "")
	}
	for _, set := range sets.Items {
		note("StatefulSet", &set, "")
	}
	for _, node := range nodes.Items {
		note("Node", &node, fmt.Sprint("cordoned ", node.Spec.Unschedulable))
	}
	return found
}
