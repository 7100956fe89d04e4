package testbed_test

import (
	"context"
	"fmt"
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/internal/testbed"
)

func newWidget(ctx context.Context) *unstructured.Unstructured {
	GinkgoHelper()
	widget := &unstructured.Unstructured{}
	widget.SetGroupVersionKind(schema.GroupVersionKind{Group: "test.quintet.io", Version: "v1", Kind: "Widget"})
	widget.SetNamespace(namespace)
	widget.SetName("owner")
	Expect(cluster.Client.Create(ctx, widget)).To(Succeed())
	return widget
}

func childOf(owner *unstructured.Unstructured) *corev1.ConfigMap {
	child := &corev1.ConfigMap{ObjectMeta: named("child")}
	child.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(owner, owner.GroupVersionKind())}
	return child
}

var _ = Describe("The control plane", func() {
	It("collects the children of a custom resource", func(ctx context.Context) {
		owner := newWidget(ctx)
		child := childOf(owner)
		Expect(cluster.Client.Create(ctx, child)).To(Succeed())
		Expect(cluster.Client.Delete(ctx, owner)).To(Succeed())
		Eventually(gone(ctx, child)).Should(BeTrue())
	})

	It("enforces Pod Security", func(ctx context.Context) {
		Expect(cluster.Client.Update(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
			Name: namespace, Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"},
		}})).To(Succeed())
		Eventually(func() error {
			return cluster.Client.Create(ctx, newPod("app"), client.DryRunAll)
		}).Should(MatchError(ContainSubstring("violates PodSecurity")))
	})

	It("serves an aggregated API from this process, until it is removed", func(ctx context.Context) {
		version := schema.GroupVersion{Group: "gauges.quintet.io", Version: "v1"}
		list := func() (string, error) {
			gauges := &unstructured.UnstructuredList{}
			gauges.SetGroupVersionKind(version.WithKind("GaugeList"))
			err := cluster.Client.List(ctx, gauges, client.InNamespace(namespace))
			return gauges.GetContinue(), err
		}
		for range 2 {
			remove, err := cluster.Serve(ctx, testbed.API{
				GroupVersion: version,
				Resources:    []metav1.APIResource{{Name: "gauges", Kind: "Gauge", Namespaced: true, Verbs: []string{"list"}}},
				Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
					w.Header().Set("Content-Type", "application/json")
					_, _ = fmt.Fprintf(w, `{"apiVersion":%q,"kind":"GaugeList","metadata":{"continue":"ours"},"items":[]}`, version)
				}),
			})
			Expect(err).NotTo(HaveOccurred())
			Expect(list()).To(Equal("ours"))

			Expect(remove(ctx)).To(Succeed())
			Expect(list()).Error().To(Satisfy(apierrors.IsNotFound))
		}
	})
})

var _ = Describe("An audit", func() {
	var (
		account client.Client
		audit   *testbed.Audit
	)

	BeforeEach(func(ctx context.Context) {
		identity, err := cluster.ServiceAccount(ctx, namespace, "writer")
		Expect(err).NotTo(HaveOccurred())
		account, err = client.New(identity.Config, client.Options{})
		Expect(err).NotTo(HaveOccurred())
		Expect(cluster.Client.Create(ctx, &rbacv1.Role{ObjectMeta: named("writer"), Rules: []rbacv1.PolicyRule{
			{APIGroups: []string{""}, Resources: []string{"configmaps"}, Verbs: []string{"create", "list"}},
		}})).To(Succeed())
		Expect(cluster.Client.Create(ctx, &rbacv1.RoleBinding{
			ObjectMeta: named("writer"),
			RoleRef:    rbacv1.RoleRef{Kind: "Role", Name: "writer"},
			Subjects:   []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: identity.User}},
		})).To(Succeed())
		Eventually(func() error { return account.List(ctx, &corev1.ConfigMapList{}, client.InNamespace(namespace)) }).Should(Succeed())
		audit = cluster.Audit(identity.User)
	})

	It("lists one account's writes since it was reset", func(ctx context.Context) {
		Expect(account.Create(ctx, &corev1.ConfigMap{ObjectMeta: named("before")})).To(Succeed())
		audit.Reset()
		Expect(account.Create(ctx, &corev1.ConfigMap{ObjectMeta: named("after")})).To(Succeed())
		Expect(account.List(ctx, &corev1.ConfigMapList{}, client.InNamespace(namespace))).To(Succeed())
		Expect(cluster.Client.Create(ctx, &corev1.ConfigMap{ObjectMeta: named("other")})).To(Succeed())

		Expect(audit.Writes()).To(HaveExactElements(HaveField("String()", "create configmaps "+namespace+"/after: 201")))
		Expect(audit.Requests()).To(HaveLen(2))
		Expect(audit.Forbidden()).To(BeEmpty())
	})

	It("lists what RBAC forbids, and an owner reference that takes a missing right", func(ctx context.Context) {
		Expect(account.Create(ctx, &corev1.Secret{ObjectMeta: named("secret")})).NotTo(Succeed())
		Expect(account.Create(ctx, childOf(newWidget(ctx)))).NotTo(Succeed())
		Expect(audit.Forbidden()).To(HaveExactElements(HaveField("Resource", "secrets"), HaveField("Resource", "configmaps")))
	})
})
