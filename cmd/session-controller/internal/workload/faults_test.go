package workload

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func TestFaultsNameTheField(t *testing.T) {
	g := NewWithT(t)
	for spec, fault := range map[string]string{
		`authentication: {type: token, secretRef: {name: auth}}`:               "secretRef.key",
		`authentication: {type: oauth2proxy, secretRef: {name: a, key: ../k}}`: "cannot be a Secret's key",
		`authentication: {type: token, secretRef: {name: "", key: k}}`:         "secretRef.name",
		`authentication: {type: oidc, secretRef: {name: auth}}`:                "spec.ingress",
		`dataSources: [{mountPath: data}]`:                                     "dataSources[0] has no secretRef",
		`dataSources: [{mountPath: ., secretRef: {name: a}}]`:                  `"/workspace", which is taken`,
		`{session: {stripURLPath: true}, culling: {ignoredRequestPaths: [a]}}`: "ignoredRequestPaths[0]",
		"dataSources: [" + strings.Repeat("{},", MaxDataSources+1) + "]":       "the limit is 100",
	} {
		g.Expect(withSpec(t, spec).Faults()).To(ConsistOf(ContainSubstring(fault)), spec)
	}
	g.Expect(withSpec(t, richSpec).Faults()).To(BeEmpty())
	g.Expect(withSpec(t, `authentication: {enabled: false, type: token}`).Faults()).To(BeEmpty())

	embeddable := withSpec(t, richSpec)
	embeddable.settings.SameSiteNoneCookie = true
	g.Expect(embeddable.Faults()).To(ConsistOf(ContainSubstring("--same-site-none-cookie")))
}
