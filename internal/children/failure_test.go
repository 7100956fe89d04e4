package children_test

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/internal/children"
)

// failWrites answers every write to a resource with that error.
func (f *fixture) failWrites(resource string, err *apierrors.StatusError) {
	status := err.Status()
	status.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
	f.intercept = func(request *http.Request) *http.Response {
		if !strings.Contains(request.URL.Path, resource) {
			return nil
		}
		response := httptest.NewRecorder()
		response.Header().Set("Content-Type", "application/json")
		response.WriteHeader(int(status.Code))
		Expect(json.NewEncoder(response).Encode(status)).To(Succeed())
		return response.Result()
	}
}

var _ = Describe("A child that fails", func() {
	var f *fixture
	BeforeEach(func(ctx context.Context) { f = newFixture(ctx) })

	failures := func(ctx context.Context, wanted ...children.Child) func() []children.Failure {
		return func() []children.Failure { return f.sync(ctx, wanted...).Failures }
	}

	It("is reported, stops no other, and is tried again at once when it changes", func(ctx context.Context) {
		result := f.sync(ctx, always(f.service(99999)), always(f.secret()))

		Expect(result.Failures).To(ConsistOf(And(HaveField("Cause", children.Refused),
			HaveField("Message", And(HavePrefix(`Service "child" was refused`), ContainSubstring("99999"))))))
		Expect(result.RetryAfter).To(BeNumerically(">", 0))
		Expect(result.Live).To(HaveLen(1))

		Expect(f.converge(ctx, always(f.service(80)), always(f.secret())).RetryAfter).To(BeZero())
	})

	It("holds back a child that needs it, unless only a change to it was refused", func(ctx context.Context) {
		dependent := children.Child{Object: f.secret(), Needs: []client.Object{f.service(80)}}
		f.sync(ctx, always(f.service(99999)), dependent)
		Expect(absent(ctx, f.secret())).To(BeTrue())

		f.converge(ctx, always(f.service(80)))
		Expect(f.sync(ctx, always(f.service(99999)), dependent).Failures).To(HaveLen(1))
		Expect(absent(ctx, f.secret())).To(BeFalse())
	})

	DescribeTable("is tried again after a passing fault", func(ctx context.Context, err *apierrors.StatusError) {
		f.failWrites("secrets", err)
		result, passErr := f.pass(ctx, children.Desired{Children: []children.Child{always(f.secret())}})
		Expect(passErr).NotTo(HaveOccurred())
		Expect(result.Failures).To(ConsistOf(HaveField("Cause", children.Fault)))
		Expect(result.RetryAfter).To(BeNumerically(">", 0))

		f.intercept = nil
		Eventually(failures(ctx, always(f.secret()))).Should(BeEmpty())
		Expect(absent(ctx, f.secret())).To(BeFalse())
	},
		Entry("of the server", apierrors.NewInternalError(errors.New("etcd is unwell"))),
		Entry("of a busy quota, which no watch of ours follows",
			apierrors.NewConflict(corev1.Resource("resourcequotas"), "quota", errors.New("the object has been modified"))),
	)

	DescribeTable("leaves alone whatever has its name, until that has gone",
		func(ctx context.Context, disown func(context.Context, *corev1.Secret), message string) {
			namesake := f.secret("theirs=1")
			disown(ctx, namesake)
			Expect(bed.Client.Create(ctx, namesake)).To(Succeed())

			Expect(f.sync(ctx, always(f.secret("ours=1"))).Failures).To(ConsistOf(children.Failure{
				Child: children.KeyOf(namesake), Cause: children.NameTaken, Message: `Secret "child" ` + message,
			}))
			Expect(stored(ctx, namesake).ResourceVersion).To(Equal(namesake.ResourceVersion))
			f.audit.Reset()
			Consistently(failures(ctx, always(f.secret("ours=1"))), "700ms", "50ms").Should(HaveLen(1))
			Expect(f.audit.Writes()).To(BeEmpty())

			Expect(bed.Client.Delete(ctx, namesake)).To(Succeed())
			Eventually(failures(ctx, always(f.secret("ours=1")))).Should(BeEmpty())
			Expect(stored(ctx, namesake).Data).To(HaveKey("ours"))
		},
		Entry("a user's object", func(_ context.Context, secret *corev1.Secret) { secret.Labels = nil },
			"already exists and was not made for this ConfigMap; delete it, or use another name"),
		Entry("another owner's child", func(ctx context.Context, secret *corev1.Secret) {
			rival := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: secret.Namespace, Name: "rival"}}
			Expect(bed.Client.Create(ctx, rival)).To(Succeed())
			secret.OwnerReferences = []metav1.OwnerReference{
				*metav1.NewControllerRef(rival, corev1.SchemeGroupVersion.WithKind("ConfigMap")),
			}
		}, `belongs to ConfigMap "rival"; delete it, or use another name`),
	)

	It("waits for the child of an earlier owner of the same name", func(ctx context.Context) {
		f.converge(ctx, always(f.secret("run=1")))
		edit(ctx, f.secret(), `{"metadata":{"finalizers":["example.com/hold"]}}`)
		Expect(bed.Client.Delete(ctx, f.owner)).To(Succeed())
		f.owner.ObjectMeta = metav1.ObjectMeta{Namespace: f.owner.Namespace, Name: f.owner.Name}
		Expect(bed.Client.Create(ctx, f.owner)).To(Succeed())

		result := f.sync(ctx, always(f.secret("run=2")))
		Expect(result.Failures).To(ConsistOf(HaveField("Message", ContainSubstring("an earlier ConfigMap"))))

		edit(ctx, f.secret(), `{"metadata":{"finalizers":null}}`)
		Eventually(failures(ctx, always(f.secret("run=2")))).Should(BeEmpty())
		Expect(stored(ctx, f.secret()).Data).To(Equal(f.secret("run=2").Data))
	})
})
