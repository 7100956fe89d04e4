//go:build e2e

package e2e_test

import (
	"context"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	sessionv1 "github.com/quintet-io/quintet/api/session/v1alpha1"
)

// session is one of examples/session, which a spec may edit before it creates it.
type session struct {
	*sessionv1.AmaltheaSession

	secret *corev1.Secret
}

func exampleSession(namespace, name string) session {
	GinkgoHelper()
	var s session
	for _, object := range readExample("session/" + name) {
		object.SetNamespace(namespace)
		switch object := object.(type) {
		case *sessionv1.AmaltheaSession:
			s.AmaltheaSession = object
		case *corev1.Secret:
			s.secret = object
		}
	}
	return s
}

// serveAfter makes the session run a script at each start, and then serve its workspace.
func (s session) serveAfter(script string) {
	container := &s.Spec.Session
	container.Image, container.ImagePullPolicy = "busybox:1.37", corev1.PullIfNotPresent
	container.WorkingDir, container.Port = "/workspace", 8000
	container.Command = []string{"sh", "-c", "trap exit TERM; " + script + "; httpd -f -p 8000 & wait"}
}

func (s session) create(ctx context.Context) {
	GinkgoHelper()
	reserveVolume(ctx, s.Namespace, s.Name)
	if s.secret != nil {
		Expect(cluster.Create(ctx, s.secret)).To(Succeed())
	}
	Expect(cluster.Create(ctx, s.AmaltheaSession)).To(Succeed())
}

func (s session) patch(ctx context.Context, mergePatch string) {
	GinkgoHelper()
	Expect(cluster.Patch(ctx, s.AmaltheaSession, client.RawPatch(types.MergePatchType, []byte(mergePatch)))).To(Succeed())
}

// hibernate returns once the pod is gone.
func (s session) hibernate(ctx context.Context) {
	GinkgoHelper()
	s.patch(ctx, `{"spec": {"hibernated": true}}`)
	s.awaitState(ctx, sessionv1.StateHibernated)
	Eventually(func() error {
		_, err := s.pod(ctx)
		return err
	}).Should(MatchError(apierrors.IsNotFound, "IsNotFound"))
}

func (s session) resume(ctx context.Context) {
	GinkgoHelper()
	s.patch(ctx, `{"spec": {"hibernated": false}}`)
	s.awaitState(ctx, sessionv1.StateRunning)
}

func (s session) awaitState(ctx context.Context, state sessionv1.State) {
	GinkgoHelper()
	Eventually(s.status).WithContext(ctx).Should(HaveField("State", state), func() string {
		status, _ := s.status(ctx)
		return "status.error: " + status.Error
	})
}

func (s session) status(ctx context.Context) (sessionv1.AmaltheaSessionStatus, error) {
	var live sessionv1.AmaltheaSession
	err := cluster.Get(ctx, client.ObjectKeyFromObject(s), &live)
	return live.Status, err
}

func (s session) pod(ctx context.Context) (*corev1.Pod, error) {
	var pod corev1.Pod
	if err := cluster.Get(ctx, client.ObjectKey{Namespace: s.Namespace, Name: s.Name + "-0"}, &pod); err != nil {
		return nil, err
	}
	return &pod, nil
}

// url leads through the session's Service.
func (s session) url(path string) string {
	return fmt.Sprintf("http://%s.%s.svc%s", s.Name, s.Namespace, path)
}
