package children_test

import (
	"context"
	"encoding/json"
	"encoding/pem"
	"net/http/httptest"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/quintet-io/quintet/internal/children"
)

func mirrorImage(_ context.Context, request admission.Request) admission.Response {
	var set appsv1.StatefulSet
	if err := json.Unmarshal(request.Object.Raw, &set); err != nil {
		return admission.Denied(err.Error())
	}
	container := &set.Spec.Template.Spec.Containers[0]
	container.Image = "mirror/" + strings.TrimPrefix(container.Image, "mirror/")
	mirrored, err := json.Marshal(set)
	if err != nil {
		return admission.Denied(err.Error())
	}
	return admission.PatchResponseFromRaw(request.Object.Raw, mirrored)
}

func (f *fixture) mirrorImages(ctx context.Context) {
	GinkgoHelper()
	server := httptest.NewTLSServer(&admission.Webhook{Handler: admission.HandlerFunc(mirrorImage)})
	DeferCleanup(server.Close)
	Expect(bed.Client.Create(ctx, &admissionv1.MutatingWebhookConfiguration{
		ObjectMeta: metav1.ObjectMeta{Name: f.owner.Namespace},
		Webhooks: []admissionv1.MutatingWebhook{{
			Name: "mirror.test.quintet.io",
			ClientConfig: admissionv1.WebhookClientConfig{
				URL:      &server.URL,
				CABundle: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}),
			},
			NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{corev1.LabelMetadataName: f.owner.Namespace}},
			Rules: []admissionv1.RuleWithOperations{{
				Operations: []admissionv1.OperationType{admissionv1.Create, admissionv1.Update},
				Rule:       admissionv1.Rule{APIGroups: []string{"apps"}, APIVersions: []string{"v1"}, Resources: []string{"statefulsets"}},
			}},
			SideEffects:             new(admissionv1.SideEffectClassNone),
			AdmissionReviewVersions: []string{"v1"},
		}},
	})).To(Succeed())
	Eventually(func() (string, error) {
		probe := f.statefulSet("probe")
		err := bed.Client.Create(ctx, probe, client.DryRunAll)
		return probe.Spec.Template.Spec.Containers[0].Image, err
	}).Should(Equal("mirror/probe"))
}

var _ = DescribeTable("A value that a webhook rewrites is not drift, though a later edit of it is",
	func(ctx context.Context, follow children.Follow) {
		f := newFixture(ctx)
		f.mirrorImages(ctx)

		for _, image := range []string{"app:1", "app:2"} {
			set := f.statefulSet(image)
			child := withTemplate(set, follow, image)
			f.converge(ctx, child)
			Expect(storedContainer(ctx, set).Image).To(Equal("mirror/" + image))
			f.expectRest(ctx, child)

			set.Spec.Replicas = new(int32(0))
			f.converge(ctx, child)
			f.expectRest(ctx, child)

			edit(ctx, set, `{"spec":{"template":{"spec":{"containers":[{"name":"main","image":"other"}]}}}}`)
			f.converge(ctx, child)
			Expect(storedContainer(ctx, set).Image).To(Equal("mirror/" + image))
		}
	},
	Entry("in a part that always follows", children.Always),
	Entry("in a part that follows new inputs", children.OnNewInputs),
)
