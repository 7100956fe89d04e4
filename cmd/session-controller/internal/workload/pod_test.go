package workload

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

func TestPodKeepsItsOrder(t *testing.T) {
	w := withSpec(t, `
session: {shmSize: 1Gi, extraVolumeMounts: [{name: extra, mountPath: /extra}]}
authentication: {type: oauth2proxy, secretRef: {name: auth, key: config}, extraVolumeMounts: [{name: extra, mountPath: /ca}]}
dataSources: [{secretRef: {name: store}, mountPath: data, accessMode: ReadOnlyMany}]
extraContainers: [{name: git-proxy}]
extraVolumes: [{name: extra, emptyDir: {}}]`)
	pod := w.podSpec(w.Sources(nil, nil))

	g := NewWithT(t)
	g.Expect(pod.Containers).To(named("amalthea-session", "oauth2-proxy", "authproxy", "git-proxy"))
	g.Expect(pod.Volumes).To(named("amalthea-volume", "amalthea-dev-shm", "extra", "amalthea-s-ds-0", proxyConfigVolume))
	g.Expect(pod.Containers[0].VolumeMounts).To(named("amalthea-volume", "amalthea-dev-shm", "extra", "amalthea-s-ds-0"))
	g.Expect(pod.Containers[0].VolumeMounts[3]).To(And(HaveField("MountPath", "/workspace/data"), HaveField("ReadOnly", true)))
	g.Expect(pod.Containers[1].VolumeMounts).To(named(proxyConfigVolume, "extra"))
	g.Expect(pod.Containers[2].VolumeMounts).To(BeEmpty())
}

func TestOnlyRootMayRunAsRoot(t *testing.T) {
	g := NewWithT(t)
	g.Expect(withSpec(t).sessionContainer(nil).SecurityContext.RunAsNonRoot).To(HaveValue(BeTrue()))
	root := withSpec(t, `session: {runAsUser: 0}`).sessionContainer(nil).SecurityContext
	g.Expect(root.RunAsNonRoot).To(HaveValue(BeFalse()))
	g.Expect(root.RunAsUser).To(HaveValue(BeZero()))
}

func TestTemplateLabelsCannotReplaceTheSelector(t *testing.T) {
	set := withSpec(t, `template: {metadata: {labels: {team: a, app.kubernetes.io/instance: other}}}`).StatefulSet(nil)
	NewWithT(t).Expect(set.Spec.Template.Labels).To(
		And(HaveKeyWithValue("team", "a"), HaveKeyWithValue("app.kubernetes.io/instance", "s")))
}

func TestProxyGetsUsersTextLiterally(t *testing.T) {
	proxies := withSpec(t, `
session: {stripURLPath: true, urlPath: "/$(AUTHPROXY_PORT)?x=1"}
culling: {ignoredRequestPaths: [/api/status, /$(X)/]}`).proxies()

	NewWithT(t).Expect(proxies).To(ConsistOf(HaveField("Env", ContainElements(
		corev1.EnvVar{Name: "AUTHPROXY_PORT", Value: "65535"},
		corev1.EnvVar{Name: "AUTHPROXY_STRIP_PATH_PREFIX", Value: "/$$(AUTHPROXY_PORT)/"},
		corev1.EnvVar{Name: "AUTHPROXY_IGNORE_PATHS", Value: "/api/status\n/$$(X)/"},
	))))
}

func TestProxiesFollowTheSettings(t *testing.T) {
	w := withSpec(t, `authentication: {type: oauth2proxy, secretRef: {name: auth, key: config}}`)
	w.settings.OAuth2ProxyImage, w.settings.SameSiteNoneCookie = "mirror/oauth2-proxy", true
	w.settings.SidecarResources.Limits = corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("64Mi")}
	proxies := w.proxies()

	g := NewWithT(t)
	g.Expect(proxies[0].Image).To(Equal("mirror/oauth2-proxy"))
	g.Expect(proxies[0].Args).To(ContainElement("--cookie-samesite=none"))
	g.Expect(proxies[1].Env).To(ContainElement(corev1.EnvVar{Name: "GOMEMLIMIT", Value: "59768832"}))
	g.Expect(withSpec(t, `authentication: {enabled: false, type: token}`).proxies()).To(BeEmpty())
}

func named(names ...string) OmegaMatcher {
	var matchers []OmegaMatcher
	for _, name := range names {
		matchers = append(matchers, HaveField("Name", name))
	}
	return HaveExactElements(matchers)
}
