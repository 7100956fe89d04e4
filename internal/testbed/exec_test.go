package testbed_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/client-go/tools/remotecommand"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/internal/testbed"
	"github.com/quintet-io/quintet/internal/testbed/kubelet"
)

var _ = Describe("The kubelet", func() {
	var (
		node   *kubelet.Kubelet
		pod    *corev1.Pod
		caller testbed.Identity
	)
	greet := func(ctx context.Context) (string, error) {
		url := fmt.Sprintf("%s/api/v1/namespaces/%s/pods/%s/exec?command=say&command=hello&stdin=1&stdout=1&stderr=1",
			caller.Config.Host, namespace, pod.Name)
		executor, err := remotecommand.NewWebSocketExecutor(caller.Config, http.MethodGet, url)
		Expect(err).NotTo(HaveOccurred())
		var stdout, stderr strings.Builder
		err = executor.StreamWithContext(ctx,
			remotecommand.StreamOptions{Stdin: strings.NewReader("world"), Stdout: &stdout, Stderr: &stderr})
		if err != nil {
			return "", fmt.Errorf("%w: %s", err, &stderr)
		}
		return stdout.String(), nil
	}

	BeforeEach(func(ctx context.Context) {
		var err error
		node, err = kubelet.Start(ctx, cluster)
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(node.Stop)
		caller, err = cluster.ServiceAccount(ctx, namespace, "caller")
		Expect(err).NotTo(HaveOccurred())
		Expect(cluster.Client.Create(ctx, &rbacv1.RoleBinding{
			ObjectMeta: named("caller"),
			RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: "cluster-admin"},
			Subjects:   []rbacv1.Subject{{Kind: "User", Name: caller.User}},
		})).To(Succeed())
		pod = newPod("app")
		Expect(cluster.Client.Create(ctx, pod)).To(Succeed())
		Eventually(latest(ctx, pod)).Should(HaveField("Status.Phase", corev1.PodRunning))
	})

	It("runs a command through the pod's handler, which is not a write", func(ctx context.Context) {
		audit := cluster.Audit(caller.User)
		node.Handle(client.ObjectKeyFromObject(pod), func(_ context.Context, exec kubelet.Exec) error {
			input, err := io.ReadAll(exec.Stdin)
			fmt.Fprintf(exec.Stdout, "%s: %s %s", exec.Container, exec.Command, input)
			return err
		})

		Eventually(ctx, greet).Should(Equal("main: [say hello] world"))

		Expect(audit.Requests()).To(ContainElement(HaveField("Resource", "pods/exec")))
		Expect(audit.Writes()).To(BeEmpty())
	})

	It("fails a command without a handler, and one whose handler fails", func(ctx context.Context) {
		fault := func() error {
			_, err := greet(ctx)
			return err
		}
		Eventually(fault).Should(MatchError(ContainSubstring("the pod is simulated")))

		node.Handle(client.ObjectKeyFromObject(pod), func(context.Context, kubelet.Exec) error { return errors.New("lost for words") })

		Expect(fault()).To(MatchError(HaveSuffix("exit code 1: lost for words\n")))
	})
})
