package lifecycle

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
	"github.com/quintet-io/quintet/internal/children"
)

func TestMaxAgeLimitsEachRun(t *testing.T) {
	w := running(t, `culling: {maxAge: 1h}`)
	w.Expect(w.status().WillHibernateAt).To(Equal(at(time.Hour)))
	w.Expect(w.last.Wake).To(BeTemporally("==", created.Add(time.Hour)))
	w.Expect(w.after(time.Hour - 1).pass().last.Cull.Action).To(Equal(Spare))
	w.Expect(w.after(1).pass().last.Cull.Action).To(Equal(Hibernate))

	w.hibernate()
	w.Expect(w.condition(v1alpha1.ConditionCulled)).To(Equal("True MaxAge"))
	w.Expect(w.sent).To(ConsistOf("Culled"))
	w.Expect(w.status().WillHibernateAt).To(BeNil())

	w.after(time.Hour).resume()
	w.Expect(w.status().WillHibernateAt).To(Equal(at(3 * time.Hour)))
	w.Expect(w.condition(v1alpha1.ConditionCulled)).To(BeEmpty())
	w.Expect(w.hibernate().condition(v1alpha1.ConditionCulled)).To(BeEmpty(), "a user did this")
}

func TestEachAttemptGetsTheWholeStartingLimit(t *testing.T) {
	const limit = 5 * time.Minute
	for name, begin := range map[string]func(*world){
		"a resume":       func(w *world) { w.hibernate().resume() },
		"an unready pod": func(w *world) { w.podIsReady().pass().podIs(`phase: Running`).pass() },
		"an edit":        func(w *world) { w.pass(children.Change{Part: partPod}) },
		"a new pod":      func(w *world) { w.podIs(crashing).pass().podIsGone().pass() },
	} {
		t.Run(name, func(t *testing.T) {
			w := starting(t, `culling: {maxStartingDuration: 5m}`).after(day)
			begin(w)
			w.Expect(w.status().WillHibernateAt).To(Equal(at(day + limit)))
			w.Expect(w.after(limit).pass().last.Cull.Why).To(ContainSubstring("maxStartingDuration"))
		})
	}
}

func TestACrashLoopIsOneAttempt(t *testing.T) {
	w := starting(t, `culling: {maxStartingDuration: 5m, maxFailedDuration: 1h}`).podIs(`phase: Pending`).pass()
	w.after(time.Minute).podIs(crashing).pass()
	w.Expect(w.status().WillHibernateAt).To(Equal(at(61 * time.Minute)))
	w.after(30 * time.Minute).podIs(`phase: Running`).pass()
	w.Expect(w.status().WillHibernateAt).To(Equal(at(35*time.Minute)), "one minute is spent, and the time Failed does not count")
}

func TestOnlyASessionThatNeverRanIsDeletedEarly(t *testing.T) {
	const retention = `culling: {maxHibernatedDuration: 1w, maxHibernatedDurationIfNeverRan: 1h}`
	w := starting(t, retention).hibernate()
	w.Expect(w.after(time.Hour).pass().last.Cull.Action).To(Equal(Delete))

	w = running(t, retention).hibernate().resume().hibernate()
	w.Expect(w.after(time.Hour).pass().last.Cull.Action).To(Equal(Spare))
	w.Expect(w.after(7 * day).pass().last.Cull.Action).To(Equal(Delete))

	w = starting(t, retention)
	w.claim("s").CreationTimestamp = *at(-day)
	w.Expect(w.hibernate().status().NeverRan).To(BeFalse(), "its workspace is an earlier session's")

	w = starting(t, retention).podIsReady().hibernate()
	w.Expect(w.status().NeverRan).To(BeFalse(), "it ran while the controller was away")
}

func TestABadDurationTurnsOffOnlyItsRule(t *testing.T) {
	w := running(t, `culling: {maxAge: 1500ms, maxHibernatedDuration: "-1h"}`)
	w.Expect(w.status().State).To(Equal(v1alpha1.StateRunning))
	w.Expect(w.status().WillHibernateAt).To(Equal(at(2 * time.Second)))
	w.Expect(w.status().Error).To(ContainSubstring("spec.culling.maxHibernatedDuration"))
	w.Expect(w.hibernate().after(day).pass().last.Cull.Action).To(Equal(Spare))
}

func TestParseDuration(t *testing.T) {
	g := NewWithT(t)
	for text, want := range map[v1alpha1.Duration]time.Duration{
		"": 0, "0": 0, "0s": 0, "24h0m0s": day, "2h5min": 125 * time.Minute,
		"1d": day, "1.5d": 36 * time.Hour, "2 weeks 1 day": 15 * day,
	} {
		g.Expect(parseDuration(text)).To(Equal(want), string(text))
	}
	for _, text := range []v1alpha1.Duration{"-1h", "-1d", "1month", "6M", "1d and 2h", "d", "99999w", "P1D"} {
		g.Expect(parseDuration(text)).Error().To(MatchError(ContainSubstring(string(text))))
	}
}
