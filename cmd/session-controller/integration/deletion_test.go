package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
	. "github.com/quintet-io/quintet/internal/fixture"
)

const secretsFinalizer = "amalthea.dev/secrets-finalizer"

var _ = Describe("Adopting a Secret", func() {
	It("adds the finalizer, and changes neither the spec nor the Secret", func() {
		createSecrets("registry")
		secret := find[corev1.Secret]("registry")
		d := aSession().adopting("registry", "not-there-yet").with(func(spec *spec) { spec.Session.RunAsUser = new(int64(0)) })

		s := d.start()

		Expect(s.object()).To(And(
			HaveField("Finalizers", ConsistOf(secretsFinalizer)), HaveField("Spec", d.Spec), HaveField("Generation", d.Generation)))
		s.hibernate()
		Expect(find[corev1.Secret]("registry")).To(Equal(secret))

		s.delete(metav1.DeletePropagationBackground)
		Eventually(s.object).Should(BeNil())
		Eventually(secretNames).Should(BeEmpty())
	})

	It("works through every reference that asks for it, and no other", func() {
		createSecrets("certificate", "credentials", "remote", "bucket", "cloning", "git", "registry", "shared-registry")
		s := aSession().withIngress().withAuthentication(v1alpha1.AuthenticationToken).withDataSources("bucket").
			adopting("registry").with(func(spec *spec) {
			spec.Ingress.TLSSecret = &v1alpha1.SecretReference{Name: "certificate", Adopt: true}
			spec.Session.RemoteSecretRef = &v1alpha1.SecretReference{Name: "remote", Adopt: true}
			spec.Authentication.SecretRef.Adopt, spec.DataSources[0].SecretRef.Adopt = true, true
			spec.ImagePullSecrets = append(spec.ImagePullSecrets, v1alpha1.SecretReference{Name: "shared-registry"})
			spec.CodeRepositories = []v1alpha1.CodeRepository{{
				Remote:                 "https://git.example.com/muons.git",
				CloningConfigSecretRef: &v1alpha1.SecretKeyReference{Name: "cloning", Key: "auth", Adopt: true},
				ConfigSecretRef:        &v1alpha1.SecretKeyReference{Name: "git", Key: "auth", Adopt: true},
			}}
		}).start()

		s.delete(metav1.DeletePropagationBackground)

		Eventually(s.object).Should(BeNil())
		Eventually(secretNames).Should(ConsistOf("shared-registry"))
	})

	It("does not happen through authentication that is turned off", func() {
		createSecrets("credentials")
		s := aSession().withAuthentication(v1alpha1.AuthenticationToken).with(func(spec *spec) {
			spec.Authentication.Enabled, spec.Authentication.SecretRef.Adopt = new(false), true
		}).start()
		Expect(s.object().Finalizers).To(BeEmpty())

		s.delete(metav1.DeletePropagationBackground)

		Eventually(secretNames).Should(ConsistOf("credentials"))
	})

	It("can be taken back", func() {
		createSecrets("registry")
		s := aSession().adopting("registry").start()

		s.edit().with(func(spec *spec) { spec.ImagePullSecrets[0].Adopt = false }).save()
		s.delete(metav1.DeletePropagationBackground)

		Eventually(s.object).Should(BeNil())
		Eventually(secretNames).Should(ConsistOf("registry"))
	})

	It("holds the session for as long as the Secret cannot be deleted", func() {
		createSecrets("registry")
		s := aSession().adopting("registry").start()
		allow := refuseToDelete("secrets", find[corev1.Secret]("registry"))
		writes := FollowWrites()

		s.delete(metav1.DeletePropagationBackground)
		Eventually(writes).Should(ContainElement(And(HaveField("Verb", "delete"), HaveField("Name", "registry"))))
		Expect(s.object().Finalizers).To(ContainElement(secretsFinalizer))

		allow()
		Eventually(s.object).Should(BeNil())
		Expect(secretNames()).NotTo(ContainElement("registry"))
	})
})

var _ = Describe("Deleting a session", func() {
	DescribeTable("removes its children, and every Secret that it ever adopted once the pod has ended",
		func(propagation metav1.DeletionPropagation) {
			createSecrets("first", "second")
			s := aSession().withIngress().withStrategy(v1alpha1.ReconcileWhenFailedOrHibernated).adopting("first").start()
			s.edit().adopting("second").save()
			finish, writes := s.pause(deleting), FollowWrites()

			s.delete(propagation)

			Eventually(s.status).Should(beIn(notReady))
			Eventually(s.pod).Should(HaveField("DeletionTimestamp", Not(BeNil())))
			Consistently(secretNames).Should(ContainElements("first", "second"))

			finish()
			Eventually(s.object).Should(BeNil())
			Eventually(secretNames).Should(BeEmpty())
			Eventually(s.children).Should(HaveEach(BeNil()))
			Expect(writes()).NotTo(ContainElement(And(HaveField("Verb", "create"), HaveField("Resource", Not(Equal("events"))))))
		},
		Entry("in the background", metav1.DeletePropagationBackground),
		Entry("in the foreground", metav1.DeletePropagationForeground),
	)

	It("finishes even if the controller was down at the time", func() {
		createSecrets("registry")
		s := aSession().adopting("registry").start()

		WhileControllerIsDown(func() { s.delete(metav1.DeletePropagationForeground) })

		Eventually(s.object).Should(BeNil())
		Eventually(secretNames).Should(BeEmpty())
	})

	It("leaves orphans running, for the next session of that name to adopt", func() {
		createSecrets("registry")
		old := aSession().withIngress().adopting("registry").start()
		pod, workspace := old.pod(), old.workspace()

		old.delete(metav1.DeletePropagationOrphan)

		Eventually(old.object).Should(BeNil())
		old.keeps(pod)
		Expect(old.children()).To(HaveEach(HaveField("OwnerReferences", BeEmpty())))
		Expect(secretNames()).To(ContainElement("registry"), "the pod that uses it has not ended")

		s := aSession().withIngress().adopting("registry").start()

		Eventually(s.children).Should(HaveEach(HaveField("OwnerReferences", s.ownerReferences())))
		Expect(s.workspace().UID).To(Equal(workspace.UID))
	})

	DescribeTable("frees its name for a session that inherits nothing",
		func(propagation metav1.DeletionPropagation) {
			old := aSession().withIngress().start()
			pod, workspace, runID := old.pod(), old.workspace(), old.status().RunID
			old.delete(propagation)
			Eventually(old.object).Should(BeNil())

			s := aSession().withIngress().withImage(secondImage).create()

			Expect(s.replaces(pod).Annotations).To(HaveKeyWithValue("renku.io/session_uid", string(s.uid)))
			Expect(s.children()).To(HaveEach(HaveField("OwnerReferences", s.ownerReferences())))
			Expect(s.workspace().UID).NotTo(Equal(workspace.UID))
			Expect(s.status()).To(And(HaveField("RunID", Not(Equal(runID))), haveNoError()))
			Expect(s.pastStates()).NotTo(ContainElement(failed))
		},
		Entry("in the background", metav1.DeletePropagationBackground),
		Entry("in the foreground", metav1.DeletePropagationForeground),
	)

	It("makes the next session of its name wait for the old pod, whose failure is not its own", func() {
		old := aSession().start()
		heal, finish := old.crashes(), old.pause(deleting)
		pod, workspace := old.pod(), old.workspace()
		old.delete(metav1.DeletePropagationBackground)

		s := aSession().create()
		s.becomes(notReady)
		Eventually(s.workspace).Should(HaveField("DeletionTimestamp", Not(BeNil())))
		heal()
		finish()

		s.replaces(pod)
		Expect(s.workspace()).To(And(HaveField("UID", Not(Equal(workspace.UID))), HaveField("DeletionTimestamp", BeNil())))
		Expect(s.pastStates()).NotTo(ContainElement(failed))
	})
})
