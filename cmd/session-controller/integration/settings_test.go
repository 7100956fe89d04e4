package integration_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

// aSessionElsewhere creates a session in another namespace, and returns a function that reads it.
func aSessionElsewhere() func() *v1alpha1.AmaltheaSession {
	GinkgoHelper()
	object := aSession().AmaltheaSession
	object.Namespace = Must(cluster.Namespace(ctx))
	create(object)
	DeferCleanup(remove, object)
	return func() *v1alpha1.AmaltheaSession {
		Expect(cluster.Client.Get(ctx, client.ObjectKeyFromObject(object), object)).To(Succeed())
		return object
	}
}

var _ = Describe("Under a Role alone", Ordered, ContinueOnFailure, func() {
	var release *testbed.Release

	BeforeAll(func() {
		WithoutSharedController()
		release = install()
	})

	// asPredecessor runs the controller with the flags and variables of the operator that it replaces, and no others.
	asPredecessor := func(env ...string) testbed.Command {
		return testbed.Command{
			Binary: binary,
			Args:   []string{"--leader-elect", "--metrics-secure=false", "--zap-log-level=info", "--zap-devel=false"},
			Env:    append(env, "RELEASE_NAMESPACE="+namespace),
			As:     release.Identity,
		}
	}

	It("the controller serves its own namespace from start to end, and no other", func() {
		elsewhere := aSessionElsewhere()
		Run(release.Command(binary))
		createSecrets("registry")

		s := aSession().withIngress().withDataSources("archive").adopting("registry").start()
		s.edit().withImage(secondImage).withDataSources().withCulling(v1alpha1.Culling{MaxAge: "1s"}).save()
		s.isCulledBy("MaxAge")
		s.delete(metav1.DeletePropagationBackground)

		Eventually(s.object).Should(BeNil())
		Eventually(secretNames).Should(BeEmpty())
		Expect(elsewhere().Status).To(Equal(status{State: notReady}))
	})

	It("the chart keeps a drain from evicting sessions", func() {
		Expect(find[policyv1.PodDisruptionBudget]("user-sessions").Spec).
			To(readAs(`{minAvailable: 100%, selector: {matchLabels: {app.kubernetes.io/name: AmaltheaSession}}}`))
	})

	It("the predecessor's flags and variables work", func() {
		Run(asPredecessor("SIDECARS_IMAGE=example.com/sidecars:7", "RCLONE_STORAGE_CLASS=rclone",
			"HTTPS_SESSION_INGRESS=TRUE", "USE_NONE_SAME_SITE_SESSION_COOKIE=True", "CLUSTER_SCOPED=false"))

		token := aSession().named("token").withAuthentication(v1alpha1.AuthenticationToken).create()
		s := aSession().named("embedded").withIngress().withDataSources("archive").
			withAuthentication(v1alpha1.AuthenticationOAuth2Proxy).start()

		containers := s.pod().Spec.Containers
		Expect(containers[1].Args).To(ContainElement("--cookie-samesite=none"))
		Expect(containers[2].Image).To(Equal("example.com/sidecars:7"))
		Expect(find[corev1.PersistentVolumeClaim]("amalthea-embedded-ds-0").Spec.StorageClassName).To(HaveValue(Equal("rclone")))
		Expect(s.status().URL).To(Equal("https://" + host + "/"))
		token.reportsFault("token")
		Expect(token.statefulSet()).To(BeNil())
	})

	It("rewrite rules that are not JSON stop the start", func() {
		Expect(cluster.Run(ctx, asPredecessor("AMALTHEA_IMAGE_REWRITE_RULES=[{"))).Error().
			To(MatchError(MatchRegexp("(?i)rewrite.rules")))
	})

	It("new settings restart no pod, and take effect at its next start", func() {
		controller := Run(release.Command(binary))
		s := aSession().named("upgraded").withDataSources("archive").withAuthentication(v1alpha1.AuthenticationOAuth2Proxy).start()
		pod := s.pod()

		controller.Command = release.Command(binary, "--sidecars-image=example.com/sidecars:8",
			"--oauth2-proxy-image=example.com/oauth2-proxy:8", "--rclone-storage-class=another",
			"--sidecar-requests=cpu=50m,memory=48Mi", "--sidecar-limits=memory=64Mi")
		Expect(controller.Restart(ctx)).To(Succeed())

		Eventually(s.status).Should(And(haveExplainedCondition("UpdatePending", "True"), haveNoError()))
		s.keeps(pod)

		s.hibernate()
		s.resume()
		Expect(s.status()).To(And(lackCondition("UpdatePending"), haveNoError()))
		Expect(s.pod().Spec.Containers[1:]).To(And(
			HaveExactElements(HaveField("Image", "example.com/oauth2-proxy:8"), HaveField("Image", "example.com/sidecars:8")),
			HaveEach(HaveField("Resources", readAs(`{requests: {cpu: 50m, memory: 48Mi}, limits: {memory: 64Mi}}`)))))
	})

	It("a pod may fit no node for longer than a moment, unless a variable says otherwise", func() {
		controller := Run(release.Command(binary))
		s, _ := aSession().named("impatient").createPaused(scheduling)

		announce(s.pod(), "FailedScheduling", noNodeFits, time.Now())
		Eventually(s.status).Should(HaveField("FailedSchedulingSince", Not(BeNil())))
		Consistently(s.status).Should(beIn(notReady))

		controller.Command.Env = append(controller.Command.Env, "QUINTET_SCHEDULING_TIMEOUT=1s")
		Expect(controller.Restart(ctx)).To(Succeed())

		Expect(s.becomes(failed)).To(haveError(noNodeFits))
	})
})

var _ = Describe("Under a ClusterRole", func() {
	It("the predecessor's CLUSTER_SCOPED watches every namespace", func() {
		WithoutSharedController()
		Run(testbed.Command{Binary: binary, Env: []string{"CLUSTER_SCOPED=true", "RELEASE_NAMESPACE=default"}, As: shared.Command.As})

		Eventually(aSession().create().status).Should(beIn(running))
	})
})
