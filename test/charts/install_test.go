package charts_test

import (
	"fmt"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

// The cluster starts with none of our CRDs. What the first installation leaves must outlast all the others.
var _ = Describe("Installing", Ordered, func() {
	var (
		server string
		// kept holds the UIDs of the CRDs, the users' objects and their namespaces.
		kept = map[Object]string{}
	)
	keep := func(objects ...Object) {
		GinkgoHelper()
		for _, object := range objects {
			kept[object] = object.UID()
			Expect(kept[object]).NotTo(BeEmpty(), "%s must exist", object)
		}
	}
	expectOnlyOursGone := func() {
		GinkgoHelper()
		for object, uid := range kept {
			Expect(object.Live()).To(Have("metadata: {deletionTimestamp: null, uid: "+uid+"}"), "%s must stay", object)
		}
		Expect(leftovers()).To(BeEmpty())
	}

	BeforeAll(func() { server = startRefusingServer() })

	for _, c := range charts {
		Describe(string(c)+" alone", func() {
			var namespace string

			It("brings its CRDs, and a replica that meets the restricted profile", func() {
				namespace = EnterNamespace()
				home := Namespaces.Named(namespace)
				home.Edit("metadata: {labels: {pod-security.kubernetes.io/enforce: restricted}}")
				run(helmProgram, "install", string(c), c.path(), "--namespace", namespace)
				Eventually(deployments.Named(string(c)).Live).Should(Have("status: {readyReplicas: 1}"))
				Expect(monitors.All()).To(BeEmpty())

				home.Edit("metadata: {labels: {pod-security.kubernetes.io/enforce: null}}")
				keep(manifests(Must(testbed.ReadManifests(c.path("crds")))).objects()...)
				keep(home, c.createUsersObject(server))
			})

			It("lets a drain evict that replica", func() {
				Expect(budgets.Named(string(c)).Exists()).To(BeFalse())
				pod := Read[corev1.Pod](Pods.All()[0])
				Expect(cluster.Client.SubResource("eviction").Create(ctx, &pod, &policyv1.Eviction{})).To(Succeed())
			})

			It("leaves the CRDs and the user's object when it is uninstalled, and no webhook", func() {
				run(helmProgram, "uninstall", string(c), "--namespace", namespace)
				expectOnlyOursGone()
			})
		})
	}

	Describe("all five and a second shard of two, in one namespace", func() {
		var namespace string
		releases := []string{"b-" + string(sessions), "b-" + string(clusters)}
		for _, c := range charts {
			releases = append(releases, string(c))
		}

		It("gives no two objects one name", func() {
			namespace = EnterNamespace()
			const everything = `{replicas: 2, metrics: {
				secure: true, readers: [{namespace: $NS, name: default}], serviceMonitor: {labels: {release: prometheus}}}}`
			// Helm refuses an object that another release owns.
			EachSideBySide(charts, func(c chart) {
				values := []string{monitored, everything}
				if slices.Contains(shardable, c) {
					notes := c.install("b-"+string(c), namespace, monitored, everything,
						`{shard: {selector: "shard in (b, c),!old"}, metrics: {serviceMonitor: {interval: 15s, tokenSecret: scraper}}}`)
					Expect(notes).To(Mention("It is a shard"))
					values = append(values, `shard: {selector: "!shard"}`)
				}
				if c == sessions {
					values = append(values, "sessionDisruptionBudget: {inShard: true}")
				}
				c.install(string(c), namespace, values...)
			})
			Expect(budgets.Named("user-sessions").Text("metadata", "labels", "app.kubernetes.io/instance")).To(BeEquivalentTo(sessions))
		})

		It("passes each shard its selector, and rolls it without a surge", func() {
			for _, c := range shardable {
				Expect(podOf("b-" + string(c)).Containers[0].Args).To(ContainElement("--watch-label-selector=shard in (b, c),!old"))
				Expect(podOf(string(c)).Containers[0].Args).To(ContainElement("--watch-label-selector=!shard"))
				Expect(deployments.Named(string(c)).Live()).
					To(Have("spec: {strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 100%}}}"))
			}
		})

		It("keeps one of each release's two replicas through a drain, and prefers to keep them apart", func() {
			for _, release := range releases {
				Eventually(budgets.Named(release).Live).Should(Have("status: {expectedPods: 2, desiredHealthy: 1, disruptionsAllowed: 1}"))
				own := HaveField("PodAffinityTerm.LabelSelector.MatchLabels", selectorOf(deployments.Named(release)))
				Expect(podOf(release).Affinity.PodAntiAffinity.PreferredDuringSchedulingIgnoredDuringExecution).To(ConsistOf(
					And(own, HaveField("PodAffinityTerm.TopologyKey", corev1.LabelHostname)),
					And(own, HaveField("PodAffinityTerm.TopologyKey", corev1.LabelTopologyZone)),
				))
			}
		})

		It("has each release scraped and alerted on by itself", func() {
			for _, release := range releases {
				monitor, rule, job := monitors.Named(release), rules.Named(release), release+"-metrics"
				selected := services.All(client.MatchingLabels(selectorOf(monitor)))
				selected = slices.DeleteFunc(selected, func(service Object) bool {
					return Read[corev1.Service](service).Spec.Ports[0].Name != "metrics"
				})
				Expect(selected).To(ConsistOf(services.Named(job)))
				Expect([]Tree{monitor.Live(), rule.Live()}).To(HaveEach(Have("metadata: {labels: {release: prometheus}}")))
				Expect(alertsIn(rule.Live())).
					To(HaveEach(HaveField("Expr", ContainSubstring(fmt.Sprintf("{namespace=%q, job=%q", namespace, job)))))
			}
		})

		It("has Prometheus send its own token, or the one that is given", func() {
			const secure = "spec: {endpoints: [{port: metrics, scheme: https, tlsConfig: {insecureSkipVerify: true}, %s}]}"
			Expect(monitors.Named(string(sessions)).Live()).To(Have(fmt.Sprintf(secure,
				"bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token, authorization: null")))
			Expect(monitors.Named("b-" + string(sessions)).Live()).To(Have(fmt.Sprintf(secure,
				"bearerTokenFile: null, authorization: {credentials: {name: scraper, key: token}}, interval: 15s")))
		})

		It("can be undone", func() {
			EachSideBySide(releases, func(release string) { run(helmProgram, "uninstall", release, "--namespace", namespace) })
			expectOnlyOursGone()
		})
	})

	It("from the plain manifests works, and deleting with them spares the CRDs, the namespaces and users' objects", func() {
		folder := Must(testbed.Path("deploy/manifests"))
		var controllers []Object
		for _, object := range manifests(Must(testbed.ReadManifests(folder))).objects() {
			if object.Kind == deployments {
				controllers = append(controllers, object)
				keep(Namespaces.Named(object.Namespace).Create())
			}
		}
		Expect(controllers).To(HaveLen(len(charts)))

		run(cluster.Kubectl, "apply", "--server-side", "--filename", folder)
		for _, controller := range controllers {
			Eventually(controller.Live).Should(Have("status: {readyReplicas: 1}"))
		}
		run(cluster.Kubectl, "delete", "--wait=false", "--filename", folder)
		expectOnlyOursGone()
	})

	Describe("with secure metrics", func() { specifyMetrics(&server) })
})

// leftovers lists what any release still has in the cluster, and all webhooks.
func leftovers() []Object {
	GinkgoHelper()
	var found []Object
	for _, kind := range []Kind{
		deployments, services, budgets, monitors, rules, ConfigMaps, ServiceAccounts,
		Roles, RoleBindings, ClusterRoles, ClusterRoleBindings,
	} {
		found = append(found, kind.All(client.InNamespace(""), client.MatchingLabels{"app.kubernetes.io/part-of": "quintet"})...)
	}
	for _, kind := range []string{"ValidatingWebhookConfiguration", "MutatingWebhookConfiguration"} {
		found = append(found, KindOf("admissionregistration.k8s.io/v1", kind).All()...)
	}
	return found
}

func podOf(release string) corev1.PodSpec {
	GinkgoHelper()
	return Read[corev1.PodSpec](deployments.Named(release), "spec", "template", "spec")
}

func selectorOf(object Object) map[string]string {
	GinkgoHelper()
	return Read[map[string]string](object, "spec", "selector", "matchLabels")
}
