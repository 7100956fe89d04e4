package relabel

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

func TestOnlyAMissingLabelIsSet(t *testing.T) {
	type labels = map[string]string
	const role = v1alpha1.LabelRole
	for name, test := range map[string]struct{ given, since, want labels }{
		"no role":           {},
		"a role":            {given: labels{role: "web"}, want: labels{role: "web", Label: "web"}},
		"an empty value":    {given: labels{role: "web", Label: ""}, want: labels{role: "web", Label: ""}},
		"a value, just set": {given: labels{role: "a"}, since: labels{role: "a", Label: "b"}, want: labels{role: "a", Label: "b"}},
	} {
		t.Run(name, func(t *testing.T) {
			g, node := NewWithT(t), &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "a", Labels: test.given}}
			server := fake.NewClientBuilder().Build()
			g.Expect(server.Create(t.Context(), node)).To(Succeed())
			cached := node.DeepCopy()
			if test.since != nil {
				node.Labels = test.since
				g.Expect(server.Update(t.Context(), node)).To(Succeed())
			}

			g.Expect(relabeler{server}.Reconcile(t.Context(), cached)).To(BeZero())
			g.Expect(server.Get(t.Context(), client.ObjectKeyFromObject(node), node)).To(Succeed())
			g.Expect(node.Labels).To(Equal(test.want))
		})
	}
}
