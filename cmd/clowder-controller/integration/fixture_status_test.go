package integration_test

import (
	"encoding/json"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// report is what the four kinds' statuses have in common.
type report struct {
	Metadata struct{ Generation int64 }
	Status   struct {
		Ready      bool
		Generation int64
		Conditions []metav1.Condition
	}
}

func (o object) report() report {
	GinkgoHelper()
	var decoded report
	Expect(json.Unmarshal([]byte(o.json()), &decoded)).To(Succeed())
	return decoded
}

// succeeds waits until the latest spec of an app or an environment has been carried out in full.
func (o object) succeeds() {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		report := o.report()
		g.Expect(meta.IsStatusConditionTrue(report.Status.Conditions, "ReconciliationSuccessful")).To(BeTrue())
		g.Expect(report.Status.Generation).To(Equal(report.Metadata.Generation))
	}).Should(Succeed(), "%s should succeed", o)
}

func (o object) becomesReady() {
	GinkgoHelper()
	o.succeeds()
	o.comesToHave(`status: {ready: true}`)
}

// failsWith waits for a failure whose message holds those words.
func (o object) failsWith(words ...string) {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		status := o.report().Status
		g.Expect(status.Conditions).To(ContainElements(
			And(HaveField("Type", "ReconciliationFailed"), HaveField("Status", metav1.ConditionTrue),
				HaveField("Message", mention(words...))),
			And(HaveField("Type", "ReconciliationSuccessful"), HaveField("Status", metav1.ConditionFalse)),
		))
		g.Expect(status.Ready).To(BeFalse())
	}).Should(Succeed(), "%s should fail", o)
}

// getsEvent waits for an event with that reason.
func (o object) getsEvent(reason string) {
	GinkgoHelper()
	Eventually(func() []unstructured.Unstructured {
		list := &unstructured.UnstructuredList{Object: tree{"apiVersion": events.apiVersion, "kind": events.name + "List"}}
		Expect(cluster.Client.List(ctx, list, client.MatchingFields{"involvedObject.uid": o.uid(), "reason": reason})).To(Succeed())
		return list.Items
	}).ShouldNot(BeEmpty(), "%s should get the event %s", o, reason)
}
