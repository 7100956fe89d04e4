package integration_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
)

var _ = Describe("Hibernation", func() {
	DescribeTable("stops the pod and the route, keeps the rest, and ends with a new run",
		func(strategy v1alpha1.ReconcileStrategy) {
			s := aSession().withIngress().withStrategy(strategy).withCulling(v1alpha1.Culling{MaxAge: "8h"}).start()
			before, kept := s.status(), []client.Object{s.statefulSet(), s.workspace(), s.service(), s.secret()}
			finish := s.pause(deleting)

			By("hibernating, which does not wait for the pod")
			s.edit().hibernated().save()
			s.becomes(hibernated)
			Expect(s.statefulSet().Spec.Replicas).To(HaveValue(BeZero()))
			Eventually(s.ingress).Should(BeNil())
			Eventually(s.status).Should(And(
				HaveField("URL", before.URL), haveCondition("Ready", "False", "Hibernated"),
				haveExplainedCondition("RoutingReady", "False"), lackCondition("Culled"), haveNoError()))
			finish()
			Eventually(s.pod).Should(BeNil())

			By("resuming")
			s.resume()
			after := s.status()
			Expect(after).To(And(
				HaveField("RunID", And(MatchRegexp(aULID), Not(Equal(before.RunID)))), HaveField("HibernatedSince", BeNil()),
				haveCondition("RoutingReady", "True", "IngressOperational")))
			Expect(s.ingress()).NotTo(BeNil())
			Expect([]client.Object{s.statefulSet(), s.pod()}).
				To(HaveEach(HaveField("Annotations", HaveKeyWithValue("renku.io/run_id", after.RunID))))
			for i, child := range []client.Object{s.statefulSet(), s.workspace(), s.service(), s.secret()} {
				Expect(child.GetUID()).To(Equal(kept[i].GetUID()))
			}
			Expect(s.pastStates()).NotTo(ContainElement(failed))
		},
		Entry(nil, v1alpha1.ReconcileAlways),
		Entry(nil, v1alpha1.ReconcileNever),
		Entry(nil, v1alpha1.ReconcileWhenFailedOrHibernated),
	)

	It("can be where a session begins", func() {
		s := aSession().withIngress().hibernated().create()

		Expect(s.becomes(hibernated).URL).To(Equal("http://" + host + "/"))
		Expect(s.statefulSet().Spec.Replicas).To(HaveValue(BeZero()))
		Expect(s.statefulSet().Annotations).NotTo(HaveKey("renku.io/run_id"))
		Expect(s.workspace()).NotTo(BeNil())
		Expect(s.ingress()).To(BeNil())

		s.resume()
	})

	It("clears a failure", func() {
		s := aSession().start()
		s.crashes()

		s.hibernate()

		Expect(s.status()).To(haveNoError())
	})

	It("keeps its start time through edits", func() {
		s := aSession().hibernated().create()
		s.becomes(hibernated)
		since := s.backdate("hibernatedSince", time.Hour)

		s.edit().withImage(secondImage).save()

		Expect(s.status().HibernatedSince).To(beAt(since))
	})

	It("can end while the old pod is still stopping", func() {
		s := aSession().start()
		pod := s.pod()
		finish := s.pause(deleting)
		s.edit().hibernated().save()
		Eventually(s.pod).Should(HaveField("DeletionTimestamp", Not(BeNil())))

		s.edit().resumed().save()
		Expect(s.status()).To(beIn(notReady))
		finish()

		Expect(s.replaces(pod).Annotations).To(HaveKeyWithValue("renku.io/run_id", s.status().RunID))
		Expect(s.pastStates()).NotTo(ContainElement(failed))
	})

	It("settles on the last word when it is asked for and called off in quick succession", func() {
		s := aSession().withIngress().start()

		for object := s.object(); object.Generation < 11; {
			patch(object, func(object *v1alpha1.AmaltheaSession) { object.Spec.Hibernated = !object.Spec.Hibernated })
		}

		runID := s.becomes(running).RunID
		Eventually(s.pod).Should(HaveField("Annotations", HaveKeyWithValue("renku.io/run_id", runID)))
		Eventually(s.ingress).ShouldNot(BeNil())
		Expect(s.status()).To(And(HaveField("RunID", runID), HaveField("HibernatedSince", BeNil())))
	})
})
