package integration_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
	. "github.com/quintet-io/quintet/internal/fixture"
)

func (d draft) inShard(shard string) draft {
	d.Labels = map[string]string{"shard": shard}
	return d
}

func (s *session) moveTo(shard string) {
	GinkgoHelper()
	KindOf(v1alpha1.GroupVersion.String(), v1alpha1.Kind).Named(s.name).MoveTo(shard)
}

var _ = Describe("Two shards", Ordered, func() {
	// A running session has a StatefulSet, a claim, a Service, a Secret, a pod and the event of its scheduling.
	const whole = 6
	var (
		a, rest      Shard
		mover, other *session
	)

	BeforeAll(func() {
		WithoutSharedController()
		command := install().Command(binary)
		a, rest = RunShard(command, "shard=a"), RunShard(command, "shard notin (a)")
	})

	It("each lead, and serve and cache only their own sessions", func() {
		HaveLeaders(namespace, leaseName+"-3d8dfb268d", leaseName+"-77a1ece5cf")
		Leases.Named(leaseName).IsAbsent()

		createSecrets("registry")
		other = aSession().named("unlabelled").start()
		a.Holds(0, 0)
		Expect(a.Changes()).To(BeZero())
		mover = aSession().inShard("a").adopting("registry").start()

		a.Holds(1, whole)
		rest.Holds(1, whole)
		Expect(a.Metrics(ctx)).To(And(HaveKey(mover.stateGauge(running)), Not(HaveKey(other.stateGauge(running)))))
	})

	It("move a running session without a write, and only the new one acts on it afterwards", func() {
		pod, secret := mover.pod(), mover.secret()
		AwaitIdleness(a.Controller)
		audit, before := cluster.Audit(a.Command.As.User), a.Changes()

		mover.moveTo("b")
		a.Holds(0, 0)
		rest.Holds(2, 2*whole)
		AwaitIdleness(rest.Controller)
		Expect(audit.Writes()).NotTo(ContainElement(HaveField("Resource", Not(Equal("events")))))

		mover.edit().withIngress().save()
		Expect(mover.ingress()).NotTo(BeNil())
		mover.keeps(pod)
		Expect(mover.secret().UID).To(Equal(secret.UID))
		Expect(a.Changes()).To(Equal(before))
	})

	It("start again without asking for any child", func() {
		audit := cluster.Audit(a.Command.As.User)

		Expect(rest.Restart(ctx)).To(Succeed())
		AwaitIdleness(rest.Controller)

		rest.Holds(2, 2*whole+1)
		Expect(audit.Requests()).NotTo(ContainElement(And(HaveField("Verb", "list"), HaveField("Name", Not(BeEmpty())))))
	})

	It("move a hibernated session with its volume, and the events that it had before", func() {
		other.hibernate()
		workspace := other.workspace()
		schedule := other.pause(scheduling)
		other.moveTo("a")
		a.Holds(1, whole-2)
		other.edit().resumed().save()
		Eventually(other.pod).ShouldNot(BeNil())
		announce(other.pod(), "FailedScheduling", noNodeFits, time.Now())
		a.Holds(1, whole+1)
		rest.Holds(1, whole+1)

		other.moveTo("b")
		rest.Holds(2, 2*(whole+1))

		schedule()
		other.becomes(running)
		Expect(other.workspace().UID).To(Equal(workspace.UID))
	})

	It("move a session that is being deleted, whose Secret still waits for the pod", func() {
		finish := mover.pause(deleting)
		mover.delete(metav1.DeletePropagationBackground)
		Eventually(mover.pod).Should(HaveField("DeletionTimestamp", Not(BeNil())))
		mover.becomes(notReady)

		mover.moveTo("a")
		a.Holds(1, whole+1)
		AwaitIdleness(a.Controller)
		Expect(secretNames()).To(ContainElement("registry"))
		before := rest.Changes()

		finish()
		Eventually(mover.object).Should(BeNil())
		Expect(secretNames()).NotTo(ContainElement("registry"))
		a.Holds(0, 0)
		Expect(rest.Changes()).To(Equal(before))
	})
})
