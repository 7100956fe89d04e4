package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "github.com/quintet-io/quintet/internal/fixture"
)

// reporter is an object of one of the controller's four kinds.
type reporter struct{ Object }

// report is what the four kinds' statuses have in common.
type report struct {
	Metadata struct{ Generation int64 }
	Status   struct {
		Ready      bool
		Generation int64
		Conditions []metav1.Condition
	}
}

func (o reporter) report() report {
	GinkgoHelper()
	return Read[report](o.Object)
}

// succeeds waits until the latest spec of an app or an environment has been carried out in full.
func (o reporter) succeeds() {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		report := o.report()
		g.Expect(meta.IsStatusConditionTrue(report.Status.Conditions, "ReconciliationSuccessful")).To(BeTrue())
		g.Expect(report.Status.Generation).To(Equal(report.Metadata.Generation))
	}).Should(Succeed(), "%s should succeed", o)
}

func (o reporter) becomesReady() {
	GinkgoHelper()
	o.succeeds()
	o.ComesToHave(`status: {ready: true}`)
}

// failsWith waits for a failure whose message holds those words.
func (o reporter) failsWith(words ...string) {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		status := o.report().Status
		g.Expect(status.Conditions).To(ContainElements(
			And(HaveField("Type", "ReconciliationFailed"), HaveField("Status", metav1.ConditionTrue),
				HaveField("Message", Mention(words...))),
			And(HaveField("Type", "ReconciliationSuccessful"), HaveField("Status", metav1.ConditionFalse)),
		))
		g.Expect(status.Ready).To(BeFalse())
	}).Should(Succeed(), "%s should fail", o)
}
