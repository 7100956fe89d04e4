//go:build e2e

package e2e_test

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	groupv1 "github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

// The specs follow examples/instancegroup/workers.yaml from its creation to its removal. AWS is simulated.
var _ = Describe("Node groups", Label("instancegroup"), Ordered, func() {
	var (
		awsFlags   []string
		controller release
		group      *groupv1.InstanceGroup
	)

	nodes := func(ctx context.Context) ([]corev1.Node, error) {
		var list corev1.NodeList
		err := cluster.List(ctx, &list, client.MatchingLabels{groupv1.LabelRole: group.Name})
		return list.Items, err
	}
	mappedRoles := func(ctx context.Context) string {
		return run(ctx, "kubectl", "get", "--namespace=kube-system", "configmap/aws-auth", "--output=jsonpath={.data.mapRoles}")
	}
	awaitReady := func(ctx context.Context) {
		GinkgoHelper()
		Eventually(latest[groupv1.InstanceGroup](ctx, client.ObjectKeyFromObject(group))).Should(And(
			HaveField("Status.ObservedGeneration", group.Generation), HaveField("Status.CurrentState", groupv1.StateReady)))
		Expect(cluster.Get(ctx, client.ObjectKeyFromObject(group), group)).To(Succeed())
	}

	BeforeAll(func(ctx SpecContext) {
		awsFlags = simulateAWS(ctx, "--authentication-mode=CONFIG_MAP")
		controller = newRelease(ctx, "instancegroup-controller")
		group = exampleGroup(createNamespace(ctx, "nodes"))
	})

	JustAfterEach(func(ctx SpecContext) {
		controller.showLogIfFailed(ctx)
	})

	It("have a controller that runs under the restricted Pod Security profile", func(ctx SpecContext) {
		controller.installWith(ctx, awsFlags...)
		Expect(controller.pods(ctx)).To(ConsistOf(HaveField("Status.Phase", corev1.PodRunning)))
	})

	It("become ready once their nodes have been let in", func(ctx SpecContext) {
		Expect(cluster.Create(ctx, group)).To(Succeed())
		awaitReady(ctx)
		Expect(nodes(ctx)).To(And(HaveLen(2), HaveEach(HaveField("Spec.Taints", ContainElement(simulated)))))
		Expect(mappedRoles(ctx)).To(ContainSubstring("rolearn: " + group.Status.NodesInstanceRoleARN))
	})

	It("replace their nodes one at a time, in a window that needs the image to know time zones", func(ctx SpecContext) {
		old, err := nodes(ctx)
		Expect(err).NotTo(HaveOccurred())
		change := client.MergeFrom(group.DeepCopy())
		group.Spec.EKS.Configuration.Labels["example.com/team"] = "search"
		group.Spec.Strategy.MaintenanceWindows = []groupv1.MaintenanceWindow{
			{Start: "00:00", Duration: "24h", TimeZone: "Asia/Tokyo"},
		}
		Expect(cluster.Patch(ctx, group, change)).To(Succeed())

		Eventually(func(g Gomega) {
			now, err := nodes(ctx)
			g.Expect(err).NotTo(HaveOccurred())
			Expect(now).To(ContainElement(HaveField("Spec.Unschedulable", false)), "both nodes are down at once")
			g.Expect(now).To(And(HaveLen(2), HaveEach(HaveField("Name", Not(BeElementOf(old[0].Name, old[1].Name))))))
		}).Should(Succeed())
		awaitReady(ctx)
	})

	It("take their nodes and their access with them", func(ctx SpecContext) {
		Expect(cluster.Delete(ctx, group)).To(Succeed())
		Eventually(cluster.Get).WithArguments(ctx, client.ObjectKeyFromObject(group), &groupv1.InstanceGroup{}).
			Should(MatchError(apierrors.IsNotFound, "IsNotFound"))
		Eventually(nodes).WithContext(ctx).Should(BeEmpty())
		Expect(mappedRoles(ctx)).NotTo(ContainSubstring(group.Status.NodesInstanceRoleARN))
	})
})
