package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	networkingv1 "k8s.io/api/networking/v1"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
)

var _ = Describe("The route to a session", func() {
	It("is one rule to its Service, which comes and goes with spec.ingress", func() {
		s := aSession().start()
		Expect(s.ingress()).To(BeNil())

		s.edit().with(func(spec *spec) {
			spec.Ingress = &v1alpha1.Ingress{Host: host, PathPrefix: "/sessions/notebook", IngressClassName: new("nginx")}
			spec.Session.URLPath = "/sessions/notebook/lab"
		}).save()

		Expect(s.ingress().Spec).To(readAs(`{ingressClassName: nginx, rules: [{host: sessions.example.com, http: {paths: [{
			path: /sessions/notebook/, pathType: Prefix, backend: {service: {name: notebook, port: {name: amalthea-http}}}}]}}]}`))
		Eventually(s.status).Should(And(
			HaveField("URL", "http://sessions.example.com/sessions/notebook/lab/"),
			haveCondition("RoutingReady", "True", "IngressOperational")))

		s.edit().with(func(spec *spec) { spec.Ingress = nil }).save()

		Eventually(s.ingress).Should(BeNil())
		Eventually(s.status).Should(And(HaveField("URL", "None"), haveCondition("RoutingReady", "False", "IngressDeleted")))
	})

	It("has TLS, and a URL that says so, as the spec changes", func() {
		s := aSession().withIngress().start()
		setTLS := func(ingress v1alpha1.Ingress) {
			GinkgoHelper()
			ingress.Host = host
			s.edit().with(func(spec *spec) { spec.Ingress = &ingress }).save()
		}

		setTLS(v1alpha1.Ingress{TLSSecret: &v1alpha1.SecretReference{Name: "certificate"}, UseDefaultClusterTLSCert: true})
		Expect(s.ingress().Spec.TLS).To(readAs(`[{hosts: [sessions.example.com], secretName: certificate}]`))
		Expect(s.status().URL).To(Equal("https://sessions.example.com/"))

		setTLS(v1alpha1.Ingress{UseDefaultClusterTLSCert: true})
		Expect(s.ingress().Spec.TLS).To(Equal([]networkingv1.IngressTLS{{}}))
		Expect(s.status().URL).To(Equal("https://sessions.example.com/"))

		setTLS(v1alpha1.Ingress{AssumeHTTPS: true})
		Expect(s.ingress().Spec.TLS).To(BeEmpty())
		Expect(s.status().URL).To(Equal("https://sessions.example.com/"))

		setTLS(v1alpha1.Ingress{})
		Expect(s.status().URL).To(Equal("http://sessions.example.com/"))
	})

	It("keeps the query and the fragment in the URL, from the first status on", func() {
		s := aSession().withIngress().with(func(spec *spec) { spec.Session.URLPath = "/lab?x=1#top" }).start()

		Expect(s.pastStatuses()).To(HaveEach(HaveField("URL", "http://sessions.example.com/lab/?x=1#top")))
	})

	It("has no URL without a host", func() {
		s := aSession().with(func(spec *spec) { spec.Ingress = &v1alpha1.Ingress{} }).start()

		Expect(s.status().URL).To(Equal("None"))
	})

	It("follows its annotations, even those in a Kubernetes domain", func() {
		const bodySize = "nginx.ingress.kubernetes.io/proxy-body-size"
		s := aSession().withIngress().withAnnotations(map[string]string{"tier": "gold"}).
			with(func(spec *spec) { spec.Ingress.Annotations = map[string]string{bodySize: "1m", "tier": "silver"} }).start()
		Expect(s.ingress().Annotations).To(And(HaveKeyWithValue(bodySize, "1m"), HaveKeyWithValue("tier", "silver")))
		Expect(s.service().Annotations).NotTo(HaveKey(bodySize))

		s.edit().with(func(spec *spec) { spec.Ingress.Annotations[bodySize] = "8m" }).save()
		Expect(s.ingress().Annotations).To(HaveKeyWithValue(bodySize, "8m"))

		s.edit().with(func(spec *spec) { spec.Ingress.Annotations = nil }).save()
		Expect(s.ingress().Annotations).To(And(Not(HaveKey(bodySize)), HaveKeyWithValue("tier", "gold")))
	})
})
