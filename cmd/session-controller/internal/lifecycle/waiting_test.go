package lifecycle

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
)

func unscheduled(t *testing.T) *world {
	return starting(t, `{}`).podIs(`conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: full}]`).
		event("Pod", "s-0", "FailedScheduling", "0/3 nodes").pass()
}

func TestSchedulingFailsOnlyAfterTheTimeout(t *testing.T) {
	w := unscheduled(t)
	w.Expect(w.status().State).To(Equal(v1alpha1.StateNotReady))
	w.Expect(w.last.Wake).To(BeTemporally("==", created.Add(10*time.Minute)))

	w.after(10 * time.Minute).pass()
	w.Expect(w.status()).To(And(HaveField("State", v1alpha1.StateFailed), HaveField("Error", "failed scheduling: 0/3 nodes")))

	w.Events = nil
	w.Expect(w.pass().status().Error).To(Equal("failed scheduling: full"), "events expire")

	w.podIs(`phase: Pending`).event("Pod", "s-0", "Scheduled", "").pass()
	w.Expect(w.status()).To(And(HaveField("State", v1alpha1.StateNotReady), HaveField("FailedSchedulingSince", BeNil())))
}

func TestAScaleUpRestartsTheSchedulingClock(t *testing.T) {
	w := unscheduled(t).after(9*time.Minute).event("Pod", "s-0", "TriggeredScaleUp", "")
	w.Expect(w.pass().status().FailedSchedulingSince).To(BeNil())

	w = unscheduled(t).after(9*time.Minute).event("Pod", "s-0", "TriggeredScaleUp", "").
		after(2*time.Minute).event("Pod", "s-0", "FailedScheduling", "").pass()
	w.Expect(w.status().State).To(Equal(v1alpha1.StateNotReady))
	w.Expect(w.status().FailedSchedulingSince).To(Equal(at(9 * time.Minute)))
}

func TestAQuotaFailureBelongsToItsAttempt(t *testing.T) {
	w := starting(t, `{}`).after(time.Second).event("StatefulSet", "s", "FailedCreate", "exceeded quota: pods").pass()
	w.Expect(w.status()).To(And(HaveField("State", v1alpha1.StateFailed), HaveField("Error", HavePrefix("Quota exceeded:"))))
	w.Expect(w.hibernate().status()).To(And(HaveField("State", v1alpha1.StateHibernated), HaveField("Error", "")))
	w.Expect(w.resume().status()).To(And(HaveField("State", v1alpha1.StateNotReady), HaveField("Error", "")))

	w.after(podDue).pass()
	w.Expect(w.status()).To(And(HaveField("State", v1alpha1.StateNotReady), HaveField("Error", ContainSubstring("last refused"))))
}

func TestWarningsLastAsLongAsTheirCause(t *testing.T) {
	w := starting(t, `{}`).after(time.Second).event("StatefulSet", "s", "FailedCreate", "violates PodSecurity").pass()
	w.Expect(w.status()).To(And(HaveField("State", v1alpha1.StateNotReady), HaveField("Error", ContainSubstring("PodSecurity"))))

	w.podIs(`phase: Pending`).event("PersistentVolumeClaim", "s", "ProvisioningFailed", "no such class").pass()
	w.Expect(w.status().Error).To(Equal(`PersistentVolumeClaim "s" has no volume yet: no such class`))

	w.claim("s").Status.Phase = corev1.ClaimBound
	w.event("Pod", "s-0", "FailedMount", "bad credentials").pass()
	w.Expect(w.status().Error).To(Equal("the pod cannot be set up yet: bad credentials"))

	w.Expect(w.podIs(`containerStatuses: [{state: {running: {}}}]`).pass().status().Error).To(BeEmpty())
}
