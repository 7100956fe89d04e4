package fakeaws_test

import (
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/fakeaws"
	"github.com/quintet-io/quintet/internal/testbed"
)

var _ = Describe("An instance's Node", Ordered, func() {
	var cluster *testbed.Cluster

	nodes := func() ([]corev1.Node, error) {
		var list corev1.NodeList
		err := cluster.Client.List(ctx, &list, client.HasLabels{corev1.LabelTopologyZone})
		return list.Items, err
	}
	mapRole := func(pathAndName string) {
		GinkgoHelper()
		authMap := &corev1.ConfigMap{
			ObjectMeta: metav1.ObjectMeta{Namespace: "kube-system", Name: "aws-auth"},
			Data: map[string]string{
				"mapRoles": "- {rolearn: 'arn:aws:iam::" + fakeaws.Account + ":role/" + pathAndName + "', groups: ['system:nodes']}",
			},
		}
		Expect(client.IgnoreNotFound(cluster.Client.Delete(ctx, authMap))).To(Succeed())
		Expect(cluster.Client.Create(ctx, authMap)).To(Succeed())
	}

	BeforeAll(func() {
		var err error
		cluster, err = testbed.Start(ctx, testbed.Options{})
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(cluster.Stop)
	})

	BeforeEach(func() {
		mapRole("other")
		start(fakeaws.Options{Kube: cluster.Config})
	})

	AfterEach(func() {
		fake.SetDesired("web", 0)
		Eventually(nodes).Should(BeEmpty())
	})

	It("joins once aws-auth maps its role without the path, and goes with its pods", func() {
		mapRole("team/nodes")
		Consistently(nodes).Should(BeEmpty())
		mapRole("nodes")
		Eventually(nodes).Should(HaveLen(2))
		instance := web().Instances[0]
		Expect(nodes()).To(ContainElement(And(
			HaveField("Name", instance.Node), HaveField("Spec.ProviderID", "aws:///us-west-2a/"+instance.ID),
			HaveField("Status.Conditions", ConsistOf(HaveField("Status", corev1.ConditionTrue))),
		)))
		lease := client.ObjectKey{Namespace: corev1.NamespaceNodeLease, Name: instance.Node}
		Eventually(cluster.Client.Get).WithArguments(ctx, lease, &coordinationv1.Lease{}).Should(Succeed())
		pod := &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "app"},
			Spec:       corev1.PodSpec{NodeName: instance.Node, Containers: []corev1.Container{{Name: "app", Image: "app"}}},
		}
		Expect(cluster.Client.Create(ctx, pod)).To(Succeed())

		terminate(instance.ID)
		Eventually(nodes).ShouldNot(ContainElement(HaveField("Name", instance.Node)))
		Eventually(cluster.Client.Get).WithArguments(ctx, client.ObjectKeyFromObject(pod), pod).Should(Satisfy(apierrors.IsNotFound))
	})

	It("needs an access entry in a cluster without aws-auth, and an image that joins", func() {
		fake.AddCluster(fakeaws.Cluster{Name: "prod", AuthenticationMode: "API"})
		broken := launch
		broken.Image = fake.AddImage(fakeaws.Image{NeverJoins: true})
		fake.AddVersion("web", broken)
		fake.SetDesired("web", 3)
		mapRole("nodes")
		Consistently(nodes).Should(BeEmpty())
		Expect(send("eks", http.MethodPost, "/clusters/prod/access-entries",
			`{"type": "EC2_LINUX", "principalArn": "`+fake.Role("nodes").ARN+`"}`)).To(ContainSubstring("accessEntry"))
		Eventually(nodes).Should(HaveLen(2))
		Consistently(nodes).Should(HaveLen(2))
	})

	DescribeTable("has the role and the taints in its user data", func(userData string) {
		tainted := launch
		tainted.UserData = userData
		fake.AddVersion("web", tainted)
		fake.SetDesired("web", 3)
		mapRole("nodes")
		Eventually(nodes).Should(ContainElement(And(
			HaveField("Labels", HaveKeyWithValue("node.kubernetes.io/role", "web")),
			HaveField("Spec.Taints", ConsistOf(corev1.Taint{Key: "example.com/gpu", Value: "yes", Effect: "NoSchedule"})),
		)))
	},
		Entry("as flags", "--node-labels=a=b,node.kubernetes.io/role=web --register-with-taints=example.com/gpu=yes:NoSchedule"),
		Entry("as TOML", "\"node.kubernetes.io/role\" = \"web\"\n\"example.com/gpu\" = [\"yes:NoSchedule\"]\n"),
	)
})
