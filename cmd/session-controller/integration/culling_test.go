package integration_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
	. "github.com/quintet-io/quintet/internal/fixture"
)

// isCulledBy waits until a rule has hibernated the session, and has said so.
func (s *session) isCulledBy(rule string) {
	GinkgoHelper()
	Expect(s.becomes(hibernated)).To(haveCondition("Culled", "True", HavePrefix(rule)))
	Expect(s.object().Spec.Hibernated).To(BeTrue())
	Eventually(s.events).Should(ContainElement(HaveField("Message", MatchRegexp("(?i)"+rule))))
}

func (s *session) willHibernateAt(deadline time.Time) {
	GinkgoHelper()
	Eventually(s.status).Should(HaveField("WillHibernateAt", beAt(deadline)))
}

// almostAnHour leaves a deadline just ahead, so that the controller has to wake for it by itself.
const almostAnHour = time.Hour - 2*time.Second

var _ = Describe("Culling", func() {
	Context("by maxAge", func() {
		It("hibernates a session when its time is up, and changes nothing else in the spec", func() {
			s := aSession().withCulling(v1alpha1.Culling{MaxAge: "2s"}).
				with(func(spec *spec) { spec.Session.RunAsUser = new(int64(0)) }).create()
			expected := s.edit().hibernated()

			s.isCulledBy("MaxAge")

			Expect(s.object().Spec).To(Equal(expected.Spec))
			Expect(s.status().HibernatedSince.Time).To(BeTemporally(">=", expected.CreationTimestamp.Add(2*time.Second)))
		})

		It("gives each run the whole time", func() {
			s := aSession().withCulling(v1alpha1.Culling{MaxAge: "1h"}).start()
			s.willHibernateAt(s.object().CreationTimestamp.Add(time.Hour))
			s.hibernate()
			s.resume()
			s.backdate("resumedAt", 2*time.Hour)
			s.isCulledBy("MaxAge")

			s.resume()

			Expect(s.status()).To(lackCondition("Culled"))
			Expect(s.status().ResumedAt.Time).To(BeTemporally(">", ago(time.Minute)))
			s.willHibernateAt(s.status().ResumedAt.Add(time.Hour))
		})
	})

	Context("by maxStartingDuration", func() {
		It("hibernates a session that does not start, and gives the next attempt the whole time", func() {
			s, _ := aSession().withCulling(v1alpha1.Culling{MaxStartingDuration: "1h"}).createPaused(starting)
			s.becomes(notReady)

			s.backdate("startingSince", almostAnHour)
			s.isCulledBy("MaxStarting")

			s.edit().resumed().save()
			Expect(s.becomes(notReady).WillHibernateAt.Time).To(BeTemporally("~", time.Now().Add(time.Hour), time.Minute))
		})

		It("counts afresh when a running session stops being ready", func() {
			s, resume := aSession().withCulling(v1alpha1.Culling{MaxStartingDuration: "1h"}).createPaused(starting)
			s.becomes(notReady)
			s.willHibernateAt(s.backdate("startingSince", 50*time.Minute).Add(time.Hour))
			resume()
			Expect(s.becomes(running).WillHibernateAt).To(BeNil())

			s.pause(starting)
			s.losesReadiness()

			Expect(s.becomes(notReady).WillHibernateAt.Time).To(BeTemporally("~", time.Now().Add(time.Hour), time.Minute))
		})
	})

	Context("by maxFailedDuration", func() {
		It("counts one unbroken period of failure, and wins if it is the earliest", func() {
			s := aSession().withCulling(v1alpha1.Culling{MaxFailedDuration: "1h", MaxAge: "8h"}).start()
			heal := s.crashes()
			since := s.backdate("failingSince", 50*time.Minute)
			s.podReportsUnready(waiting("ImagePullBackOff", "another cause"))
			Eventually(s.status).Should(And(haveError("another cause"), HaveField("WillHibernateAt", beAt(since.Add(time.Hour)))))

			heal()
			s.willHibernateAt(s.object().CreationTimestamp.Add(8 * time.Hour))

			s.crashes()
			Expect(s.status().FailingSince.Time).To(BeTemporally(">", ago(time.Minute)))
			s.backdate("failingSince", almostAnHour)
			s.isCulledBy("MaxFailed")
		})
	})

	Context("by maxHibernatedDuration", func() {
		It("deletes a session with its workspace and adopted Secrets, but only once it is hibernated", func() {
			createSecrets("registry")
			s := aSession().adopting("registry").withCulling(v1alpha1.Culling{MaxHibernatedDuration: "1s"}).start()
			Consistently(s.status).Should(beIn(running))

			patch(s.object(), func(object *v1alpha1.AmaltheaSession) { object.Spec.Hibernated = true })

			Eventually(s.object).Should(BeNil())
			Eventually(s.workspace).Should(BeNil())
			Eventually(secretNames).Should(BeEmpty())
		})

		It("deletes a session that never ran sooner, if asked to", func() {
			retention := v1alpha1.Culling{MaxHibernatedDuration: "24h", MaxHibernatedDurationIfNeverRan: "1h"}
			ran := aSession().named("ran").withCulling(retention).start()
			ran.hibernate()
			ran.pause(starting)
			ran.edit().resumed().save()
			ran.hibernate()
			neverRan, _ := aSession().named("never-ran").withCulling(retention).createPaused(starting)
			neverRan.hibernate()

			ran.backdate("hibernatedSince", 2*time.Hour)
			neverRan.backdate("hibernatedSince", almostAnHour)

			Eventually(neverRan.object).Should(BeNil())
			Expect(ran.object()).To(HaveField("DeletionTimestamp", BeNil()))
		})

		It("spares a session that was resumed while the controller was down", func() {
			s := aSession().hibernated().withCulling(v1alpha1.Culling{MaxHibernatedDuration: "1h"}).create()
			s.becomes(hibernated)
			overdue := aSession().named("overdue").hibernated().withCulling(v1alpha1.Culling{MaxHibernatedDuration: "1h"}).create()
			overdue.becomes(hibernated)

			WhileControllerIsDown(func() {
				s.backdate("hibernatedSince", 2*time.Hour)
				overdue.backdate("hibernatedSince", 2*time.Hour)
				patch(s.object(), func(object *v1alpha1.AmaltheaSession) { object.Spec.Hibernated = false })
			})

			s.becomes(running)
			Eventually(overdue.object).Should(BeNil())
		})
	})

	It("is off for a duration of zero, and is not started by lastInteraction", func() {
		s := aSession().withCulling(v1alpha1.Culling{
			MaxAge: "0s", MaxStartingDuration: "0s", MaxFailedDuration: "0s", MaxHibernatedDuration: "0s",
			MaxIdleDuration: "1s", LastInteraction: &metav1.Time{Time: ago(time.Hour)},
		}).start()
		s.crashes()
		s.hibernate()

		Expect(s.pastStatuses()).To(HaveEach(And(HaveField("WillHibernateAt", BeNil()), lackCondition("Culled"))))
	})
})
