package lifecycle

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
	"github.com/quintet-io/quintet/cmd/session-controller/internal/activity"
)

func TestARunHasOneID(t *testing.T) {
	w := running(t, `{}`).podIsGone().pass().podIsReady().pass()
	w.Expect(w.status().RunID).To(Equal("run-1"))
	w.Expect(w.hibernate().status().RunID).To(BeEmpty())
	w.Expect(w.resume().pass().status().RunID).To(Equal("run-2"))
}

func TestAPredecessorsRunKeepsItsIDOrLackOfOne(t *testing.T) {
	w := running(t, `{}`)
	w.status().RunID = ""
	w.Expect(w.pass().status().RunID).To(Equal("run-1"))

	w.status().RunID, w.statefulSet().Spec.Template.Annotations = "", nil
	w.Expect(w.pass().status().RunID).To(BeEmpty())
}

// Whatever has happened, a second pass has nothing to add to the first, and the status agrees with itself.
func TestStatusSettlesInOnePass(t *testing.T) {
	happenings := []func(*world){
		func(w *world) { w.edit(`hibernated: true`) },
		func(w *world) { w.edit(`hibernated: false`) },
		func(w *world) { w.podIsReady() },
		func(w *world) { w.podIs(crashing) },
		func(w *world) { w.podIs(`phase: Pending`).event("Pod", "s-0", "FailedScheduling", "full") },
		func(w *world) { w.event("Pod", "s-0", "TriggeredScaleUp", "") },
		func(w *world) { w.podIsGone().event("StatefulSet", "s", "FailedCreate", "exceeded quota") },
		func(w *world) { w.after(11 * time.Minute) },
		func(w *world) { w.after(time.Second) },
		func(w *world) { w.reading(activity.Idle, activity.Idle, "") },
		func(w *world) { w.reading(activity.Busy, activity.Unknown, "") },
		func(w *world) { w.reading(activity.Unknown, activity.Idle, activity.Unavailable) },
		func(w *world) { w.reading(activity.Unknown, activity.Unknown, "") },
	}
	history := rapid.SliceOfN(rapid.IntRange(0, len(happenings)-1), 10, 30)
	for seed := range 200 {
		w := starting(t, `{ingress: {host: h}, culling: {maxAge: 1d, maxIdleDuration: 1h, cpuIdleThreshold: 300m}}`)
		for _, i := range history.Example(seed) {
			happenings[i](w)
			first, events := *w.pass().status(), len(w.sent)
			w.Expect(*w.pass().status()).To(Equal(first), "seed %d", seed)
			w.Expect(w.sent).To(HaveLen(events), "seed %d", seed)
			w.Expect(map[string]bool{
				"only a hibernated session lacks a run": (first.RunID == "") == (first.State == v1alpha1.StateHibernated),
				"only a failed session is failing":      (first.FailingSince != nil) == (first.State == v1alpha1.StateFailed),
				"an idle session has a clock":           !first.Idle || first.IdleSince != nil,
			}).To(HaveEach(true), "seed %d", seed)
		}
	}
}
