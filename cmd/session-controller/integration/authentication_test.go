package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	corev1 "k8s.io/api/core/v1"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
)

// beAProxy matches a small, unprivileged container that is probed at that path and port.
func beAProxy(path string, port int32) types.GomegaMatcher {
	probed := And(HaveField("HTTPGet.Path", path), HaveField("HTTPGet.Port.IntVal", port))
	return And(
		HaveField("SecurityContext.AllowPrivilegeEscalation", HaveValue(BeFalse())),
		HaveField("SecurityContext.RunAsNonRoot", HaveValue(BeTrue())),
		HaveField("SecurityContext.Capabilities", readAs(`{drop: [ALL]}`)),
		HaveField("Resources.Requests", readAs(`{cpu: 20m, memory: 16Mi}`)),
		HaveField("Resources.Limits", Or(readAs(`{memory: 16Mi}`), readAs(`{memory: 32Mi}`))),
		HaveField("ReadinessProbe", probed),
		HaveField("LivenessProbe", probed))
}

// entryPort returns the port of the pod to which the Service sends users.
func (s *session) entryPort() int {
	return s.service().Spec.Ports[0].TargetPort.IntValue()
}

var _ = Describe("Authentication", func() {
	withCertificates := func(spec *spec) {
		spec.ExtraVolumes = []corev1.Volume{aScratchVolume("certificates")}
		spec.Authentication.ExtraVolumeMounts = []corev1.VolumeMount{{Name: "certificates", MountPath: "/certificates"}}
	}

	It("by token puts one proxy in front of the server", func() {
		s := aSession().withAuthentication(v1alpha1.AuthenticationToken).with(withCertificates).
			with(func(spec *spec) { spec.Session.URLPath, spec.Session.StripURLPath = "/rstudio", true }).start()

		pod := s.pod().Spec
		Expect(s.entryPort()).To(Equal(65535))
		Expect(pod.Containers).To(beNamed("amalthea-session", "authproxy"))
		Expect(pod.Volumes[2]).To(readAs(
			`{name: amalthea-proxy-configuration-secret, secret: {secretName: credentials, optional: false, defaultMode: 420}}`))
		Expect(pod.Containers[1]).To(And(
			beAProxy("/__amalthea__/health", 65535),
			HaveField("SecurityContext.RunAsUser", HaveValue(BeEquivalentTo(1000))),
			HaveField("SecurityContext.RunAsGroup", HaveValue(BeEquivalentTo(1000))),
			HaveField("Args", HaveExactElements("proxy", "serve", "--config", "/etc/authproxy/auth")),
			HaveField("Env", readAs(`[
				{name: AUTHPROXY_PORT, value: "65535"},
				{name: AUTHPROXY_META_PORT, value: "65534"},
				{name: AUTHPROXY_REMOTE, value: "http://127.0.0.1:8000"},
				{name: AUTHPROXY_STRIP_PATH_PREFIX, value: /rstudio/}]`)),
			HaveField("VolumeMounts", HaveExactElements(
				And(HaveField("Name", "amalthea-proxy-configuration-secret"), HaveField("MountPath", "/etc/authproxy")),
				HaveField("Name", "certificates")))))
	})

	It("by oauth2-proxy puts that in front of our own proxy", func() {
		s := aSession().withAuthentication(v1alpha1.AuthenticationOAuth2Proxy).with(withCertificates).start()

		containers := s.pod().Spec.Containers
		Expect(s.entryPort()).To(Equal(65535))
		Expect(containers).To(beNamed("amalthea-session", "oauth2-proxy", "authproxy"))
		Expect(containers[1]).To(And(
			beAProxy("/ping", 65535),
			HaveField("Image", HaveSuffix("/oauth2-proxy:7.6.0")),
			HaveField("Args", HaveExactElements("--upstream=http://127.0.0.1:65533", "--http-address=:65535",
				"--silence-ping-logging", "--config=/etc/oauth2-proxy/auth", "--cookie-samesite=strict")),
			HaveField("VolumeMounts", HaveExactElements(
				And(HaveField("Name", "amalthea-proxy-configuration-secret"), HaveField("MountPath", "/etc/oauth2-proxy")),
				HaveField("Name", "certificates")))))
		Expect(containers[2]).To(And(
			beAProxy("/__amalthea__/health", 65533),
			HaveField("Args", HaveExactElements("proxy", "serve", "--verbose")),
			HaveField("Env", readAs(`[
				{name: AUTHPROXY_PORT, value: "65533"},
				{name: AUTHPROXY_META_PORT, value: "65534"},
				{name: AUTHPROXY_REMOTE, value: "http://127.0.0.1:8000"}]`)),
			HaveField("VolumeMounts", BeEmpty())))
	})

	It("takes its proxies with it when it is turned off", func() {
		s := aSession().withAuthentication(v1alpha1.AuthenticationOAuth2Proxy).start()

		s.edit().with(func(spec *spec) { spec.Authentication.Enabled = new(false) }).save()

		Expect(s.template().Spec).To(And(
			HaveField("Containers", beNamed("amalthea-session")), HaveField("Volumes", beNamed("amalthea-volume"))))
		Expect(s.entryPort()).To(Equal(8000))
	})

	It("is not bypassed by the Service while the pod's change is held back", func() {
		s := aSession().withAuthentication(v1alpha1.AuthenticationToken).withStrategy(v1alpha1.ReconcileNever).start()

		s.edit().with(func(spec *spec) { spec.Authentication = nil }).save()

		Expect(s.entryPort()).To(Equal(65535))
	})

	It("is not needed for stripping the path", func() {
		s := aSession().with(func(spec *spec) { spec.Session.URLPath, spec.Session.StripURLPath = "/rstudio", true }).start()

		containers := s.pod().Spec.Containers
		Expect(s.entryPort()).To(Equal(65535))
		Expect(containers).To(beNamed("amalthea-session", "authproxy"))
		Expect(containers[1]).To(And(
			HaveField("Args", Not(ContainElement("--config"))),
			HaveField("Env", ContainElements(
				corev1.EnvVar{Name: "AUTHPROXY_PORT", Value: "65535"},
				corev1.EnvVar{Name: "AUTHPROXY_STRIP_PATH_PREFIX", Value: "/rstudio/"}))))
	})

	It("tells its proxy which paths are no sign of a user", func() {
		s := aSession().withAuthentication(v1alpha1.AuthenticationToken).
			withCulling(v1alpha1.Culling{IgnoredRequestPaths: []string{"/api/status", "/api/events/"}}).create()

		Expect(s.template().Spec.Containers[1].Env).
			To(ContainElement(corev1.EnvVar{Name: "AUTHPROXY_IGNORE_PATHS", Value: "/api/status\n/api/events/"}))
	})
})
