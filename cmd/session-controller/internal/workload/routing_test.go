package workload

import (
	"testing"

	. "github.com/onsi/gomega"
	networkingv1 "k8s.io/api/networking/v1"
)

func TestURL(t *testing.T) {
	g := NewWithT(t)
	for spec, url := range map[string]string{
		`{}`:                    "None",
		`{ingress: {host: ""}}`: "None",
		`{ingress: {host: h}}`:  "http://h/",
		`{ingress: {host: h, pathPrefix: /p}, session: {urlPath: /p/lab}}`: "http://h/p/lab/",
		`{ingress: {host: h}, session: {urlPath: "/lab?x=1"}}`:             "http://h/lab/?x=1",
		`{ingress: {host: h}, session: {urlPath: "/lab/#a?b"}}`:            "http://h/lab/#a?b",
		`{ingress: {host: h}, session: {urlPath: "@elsewhere"}}`:           "http://h/@elsewhere/",
		`{ingress: {host: h, tlsSecret: {name: tls}}}`:                     "https://h/",
		`{ingress: {host: h, tlsSecret: {name: ""}}}`:                      "http://h/",
		`{ingress: {host: h, useDefaultClusterTLSCert: true}}`:             "https://h/",
		`{ingress: {host: h, assumeHttps: true}}`:                          "https://h/",
	} {
		g.Expect(withSpec(t, spec).URL()).To(Equal(url), spec)
	}
}

func TestIngressTLS(t *testing.T) {
	g := NewWithT(t)
	for spec, tls := range map[string][]networkingv1.IngressTLS{
		`{host: h, assumeHttps: true}`:                                      nil,
		`{host: h, useDefaultClusterTLSCert: true}`:                         {{}},
		`{host: h, useDefaultClusterTLSCert: true, tlsSecret: {name: tls}}`: {{Hosts: []string{"h"}, SecretName: "tls"}},
	} {
		g.Expect(withSpec(t, "ingress: "+spec).Ingress().Spec.TLS).To(Equal(tls), spec)
	}
}
