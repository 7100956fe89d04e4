package integration_test

import (
	"bytes"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/quintet-io/quintet/internal/fixture"
)

func beRefused(words ...string) types.GomegaMatcher {
	return MatchError(Mention(words...))
}

// tryEdit tells what admission makes of an edit.
func tryEdit(object Object, fields string) error {
	return cluster.Client.Patch(ctx, object.Manifest(), MergePatch(fields), client.DryRunAll)
}

// warningsAbout expects that an object would be admitted, and returns what kubectl would print.
func warningsAbout(object Object, layers ...string) string {
	GinkgoHelper()
	var printed bytes.Buffer
	config := rest.CopyConfig(cluster.Config)
	config.WarningHandler = rest.NewWarningWriter(&printed, rest.WarningWriterOptions{})
	user := Must(client.New(config, client.Options{Mapper: cluster.Client.RESTMapper()}))
	Expect(user.Create(ctx, object.Manifest(layers...), client.DryRunAll)).To(Succeed())
	return printed.String()
}

var _ = Describe("Admission", Ordered, ContinueOnFailure, func() {
	const shortInterval = `metadata: {annotations: {kratix.io/reconciliation-interval: 30s}}`
	configuredBy := func(layers ...string) string {
		return workflow("resource.configure", pipeline("instance", "true", layers...))
	}

	It("refuses a new Promise that cannot work, and names the cause", func() {
		p := aPromise("$NS-new")
		Expect(warningsAbout(p.Object, p.base(), configuredBy())).To(BeEmpty())
		p.crd().IsAbsent()

		for layer, cause := range map[string]string{
			`spec: {api: {metadata: {name: other.example.com}}}`:              `spec.names.plural+"."+spec.group`,
			`spec: {api: {spec: {scope: Cluster}}}`:                           "must be Namespaced",
			`spec: {api: {spec: {versions: []}}}`:                             "spec.versions",
			`spec: {api: {spec: {versions: [{name: v1, served: true}]}}}`:     "no schema",
			`spec: {workflows: {config: {reconciliationInterval: soon}}}`:     "not a duration",
			`spec: {workflows: {config: {reconciliationInterval: 59s}}}`:      "1m",
			configuredBy(`kind: Job`):                                         "not a Pipeline",
			configuredBy(`apiVersion: v1`):                                    "not a Pipeline",
			configuredBy(`spec: {volumeMount: []}`):                           `unknown field "volumeMount"`,
			configuredBy(`metadata: {labels: {team: not valid}}`):             "metadata.labels",
			configuredBy(`spec: {containers: [{name: imageless}]}`):           `"instance" gives a Job that the API server refuses`,
			workflow("promise.delete", pipeline("a", ""), pipeline("a", "")):  `named "a" too`,
			workflow("promise.delete", pipeline(strings.Repeat("a", 40), "")): "60 characters",
			shortInterval: "kratix.io/reconciliation-interval",
		} {
			Expect(p.Try(p.base(), layer)).To(beRefused(cause), layer)
		}

		Expect(p.Try(configuredBy(), `spec: {workflows: {config: {pipelineNamespace: $NS-absent}}}`, p.base())).
			To(beRefused("pipelineNamespace", `"$NS-absent"`))
		Expect(p.Try(configuredBy(), `spec: {workflows: {config: {pipelineNamespace: $NS}}}`, p.base())).To(Succeed())
	})

	It("lets a Promise gain an API and change its schema, but not lose or rename it, and keeps rivals off it", func() {
		p := aPromise("$NS").install(withoutAPI, publishedAs("v1"))
		p.Edit(p.base())
		rival := promises.Named("$NS-rival")
		Expect(rival.Try(p.base())).To(beRefused(`belongs to the Promise "$NS"`))
		p.crd().ComesToHave(`status: {storedVersions: [v1]}`)

		version := func(name string) string {
			return fmt.Sprintf(`spec: {api: {spec: {versions: [{name: %s, served: true, storage: true,
				schema: {openAPIV3Schema: {type: object}}}]}}}`, name)
		}
		Expect(tryEdit(p.Object, version("v1"))).To(Succeed())
		for edit, cause := range map[string]string{
			version("v2"): "storedVersions",
			withoutAPI:    "cannot be removed",
			shortInterval: "1m",

			`spec: {api: {metadata: {name: caches.other.example.com}}}`: "metadata.name cannot",
			`spec: {api: {kind: Other}}`:                                "kind cannot",
			`spec: {api: {apiVersion: apiextensions.k8s.io/v2}}`:        "apiVersion cannot",
			`spec: {api: {spec: {names: {kind: Other}}}}`:               "spec.names cannot",
		} {
			Expect(tryEdit(p.Object, edit)).To(beRefused(cause), edit)
		}

		Expect(warningsAbout(rival, `spec: {requiredPromises: [{name: $NS, version: v1}]}`)).To(BeEmpty())
		Expect(warningsAbout(rival, `spec: {requiredPromises: [{name: $NS, version: v2}, {name: absent}]}`)).
			To(Mention(`no version "v2"`, `"absent" is not installed`))
	})

	It("refuses a Promise of a CRD that someone else installed", func() {
		p := aPromise("$NS-foreign")
		removeAfterSpec(p.crd().Create(`spec: {group: $NS-foreign.example.com, scope: Namespaced,
			names: {kind: Cache, plural: caches}, versions: [` + anySpec + `]}`))
		Expect(p.Try(p.base())).To(beRefused("belongs to no Promise"))
	})

	It("lets a faulty Promise be labelled, repaired and deleted", func() {
		faulty := promises.Named("$NS-faulty").CreateUnchecked(shortInterval, configuredBy(`kind: Job`))
		faulty.Edit(`metadata: {labels: {team: a}}`)
		Expect(tryEdit(faulty, `spec: {workflows: null}`)).To(Succeed())
		faulty.Remove()
		faulty.Goes()
	})

	It("guards the latest revision and a revision's interval", func() {
		p := aPromise("$NS-versioned").install(withoutAPI)
		var found []Object
		Eventually(func() []Object {
			found = revisions.All(client.MatchingLabels{"kratix.io/promise-name": p.Name, "kratix.io/latest-revision": "true"})
			return found
		}).Should(HaveLen(1))
		latest := found[0]
		Expect(tryEdit(latest, shortInterval)).To(beRefused("1m"))
		Expect(revisions.Named("$NS").Try(shortInterval, `spec: {promiseRef: {name: a}, promiseSpec: {}, version: v1}`)).
			To(beRefused("1m"))

		Expect(cluster.Client.Delete(ctx, latest.Manifest(), client.DryRunAll)).To(beRefused("latest revision"))
		controller := Must(client.New(release.Config, client.Options{}))
		Expect(controller.Delete(ctx, latest.Manifest(), client.DryRunAll)).To(Succeed())
		p.Edit(publishedAs("v2"))
		Eventually(func() error { return cluster.Client.Delete(ctx, latest.Manifest()) }).Should(Succeed())
	})

	It("checks a Destination, and fills in its file name", func() {
		const base = `{metadata: {labels: {spec: $NS}},
			spec: {path: team, strictMatchLabels: true, stateStoreRef: {kind: BucketStateStore, name: $NS}}}`
		first, second := destinations.Named("$NS-first"), destinations.Named("$NS-second")
		Expect(warningsAbout(first, base)).To(Mention(`no BucketStateStore "$NS"`))
		removeAfterSpec(bucketStores.Named("$NS").Create(
			`spec: {bucketName: state, endpoint: "127.0.0.1:1", secretRef: {namespace: $NS, name: absent}}`))
		Expect(warningsAbout(first, base)).To(BeEmpty())

		removeAfterSpec(first.Create(base, `spec: {filepath: {mode: aggregatedYAML}}`))
		first.Has(`spec: {filepath: {filename: aggregated.yaml}}`)
		for layer, cause := range map[string]string{
			`spec: {path: team}`:          `Destination "$NS-first"`,
			`spec: {path: team/}`:         `Destination "$NS-first"`,
			`spec: {path: ./team}`:        `Destination "$NS-first"`,
			`spec: {path: ../team}`:       "spec.path",
			`spec: {path: ""}`:            "must not be empty",
			`spec: {stateStoreRef: null}`: "stateStoreRef is required",
		} {
			Expect(second.Try(base, layer)).To(beRefused(cause), layer)
		}
		Expect(second.Try(base, `spec: {stateStoreRef: {name: $NS-other}}`)).To(Succeed())

		removeAfterSpec(second.Create(base, `spec: {path: other}`))
		Expect(tryEdit(second, `spec: {path: team/}`)).To(beRefused(`Destination "$NS-first"`))
		for _, edit := range []string{`{mode: none}`, `{mode: null}`, `null`} {
			Expect(tryEdit(first, `spec: {filepath: `+edit+`}`)).To(beRefused("cannot be changed"), edit)
		}
	})

	It("wants a whole secretRef for a bucket's access key", func() {
		const base = `spec: {bucketName: state, endpoint: "127.0.0.1:1"}`
		store := bucketStores.Named("$NS-tried")
		for _, ref := range []string{`null`, `{name: a}`, `{namespace: a}`, `{name: "", namespace: a}`} {
			Expect(store.Try(base, `spec: {secretRef: `+ref+`}`)).To(beRefused("a name and a namespace"), ref)
		}
		Expect(store.Try(base, `spec: {secretRef: {name: a, namespace: b}}`)).To(Succeed())
		Expect(store.Try(base, `spec: {authMethod: IAM}`)).To(Succeed())
	})

	It("fetches the Promise of a new release", func() {
		site, tried := startPublisher(), promiseReleases.Named("$NS")
		site.publish("/private", promises.Named("$NS"), publishedAs("v1"))
		site.publish("/unversioned", promises.Named("$NS"))
		site.publish("/other", ConfigMaps.Named("other"))
		const withSecret = `spec: {sourceRef: {secretRef: {namespace: $NS, name: token}}}`

		Expect(tried.Try(`spec: {sourceRef: {type: http, url: ""}}`)).To(beRefused("url is required"))
		Expect(tried.Try(`spec: {}`)).To(beRefused("url is required"))
		Expect(tried.Try(site.source("/other"))).To(beRefused("does not yield a Promise"))
		Expect(tried.Try(site.source("/private"))).To(And(beRefused("401"), Not(beRefused("$SECRET"))))
		Expect(tried.Try(site.source("/private"), withSecret)).To(beRefused(`no Secret "$NS/token"`))

		CreateSecret("token", "authorizationHeader: Bearer $SECRET")
		Expect(warningsAbout(tried, site.source("/private"), withSecret)).To(BeEmpty())
		Expect(warningsAbout(tried, site.source("/private"), withSecret, `spec: {version: v2}`)).To(Mention(`"v1", not "v2"`))
		Expect(warningsAbout(tried, site.source("/unversioned"))).To(Mention("no label kratix.io/promise-version"))
	})

	It("sends a Secret that is in use to no other server, until a release that names one is stored", func() {
		const withSecret = `spec: {sourceRef: {secretRef: {namespace: $NS, name: in-use}}}`
		home, other, tried := startPublisher(), startPublisher(), promiseReleases.Named("$NS-tried")
		CreateSecret("in-use", "authorizationHeader: Bearer $SECRET")
		home.release("$NS-stored", "/absent", withSecret)

		Expect(tried.Try(home.source("/private"), withSecret)).To(beRefused("404"))
		Expect(warningsAbout(tried, other.source("/private"), withSecret)).To(Mention("was not tried"))
		Expect(other.fetches("/private")).To(BeZero())

		removeAfterSpec(tried.Create(other.source("/private"), withSecret))
		tried.Reaches("Installed", isFalse, "FailedToFetchPromise", "404")
	})
})
