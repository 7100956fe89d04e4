package integration_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

const plainEnvironment = `
	spec:
		targetNamespace: $NS
		resourceDefaults: {requests: {cpu: 100m, memory: 128Mi}, limits: {memory: 256Mi}}
		providers:
			web: {mode: operator, port: 8000}
			metrics: {mode: none, port: 9000, path: /metrics}
			db: {mode: none}
			kafka: {mode: none}
			objectStore: {mode: none}
			inMemoryDb: {mode: none}
			logging: {mode: none}`

// Parts of an app's spec.
const (
	anAPI       = `deployments: [{name: api, podSpec: {image: "shop:1"}, webServices: {public: {enabled: true}}}]`
	aNewerAPI   = `deployments: [{name: api, podSpec: {image: "shop:2"}, webServices: {public: {enabled: true}}}]`
	aNightlyJob = `jobs: [{name: report, schedule: "0 3 * * *", suspend: true, podSpec: {image: "shop:1"}}]`
)

// createEnvironment creates the spec's environment. The providers that are not given have the mode none.
func createEnvironment(providers ...string) reporter {
	GinkgoHelper()
	return reporter{environments.Named(namespace).Create(plainEnvironment, withProviders(providers...))}
}

func withProviders(providers ...string) string {
	return "spec: {providers: {" + strings.Join(providers, ", ") + "}}"
}

func withSpec(fields ...string) string {
	return "spec: {" + strings.Join(fields, ", ") + "}"
}

type app struct{ reporter }

// createApp creates an app in the spec's namespace and environment.
func createApp(name string, fields ...string) app {
	GinkgoHelper()
	return createAppIn(namespace, name, fields...)
}

func createAppIn(namespace, name string, fields ...string) app {
	GinkgoHelper()
	return app{reporter{apps.Named(name).In(namespace).Create(`spec: {envName: $NS}`, withSpec(fields...))}}
}

// change edits the app's spec.
func (a app) change(fields ...string) {
	GinkgoHelper()
	a.Edit(withSpec(fields...))
}

func (a app) configSecret() Object {
	return Secrets.Named(a.Name).In(a.Namespace)
}

// configFile is what the app's pods would read.
func (a app) configFile() string {
	GinkgoHelper()
	return a.configSecret().Value("cdappconfig.json")
}

func (a app) config() Tree {
	GinkgoHelper()
	return Parse(a.configFile())
}

// isTold waits until the app's config has those fields.
func (a app) isTold(fields string) {
	GinkgoHelper()
	Eventually(a.config).Should(Have(fields), "the config of %s", a.Name)
}

// rollsWhen checks that a change reaches the app's config, and the pods of its deployment "api".
func (a app) rollsWhen(change func()) {
	GinkgoHelper()
	before := a.configFile()
	change()
	Eventually(a.configFile).ShouldNot(Equal(before))
	deployments.Named(a.Name + "-api").ComesToHave(inPodTemplate(a.configHash()))
}

// configHash is the metadata of pods that read the app's present config.
func (a app) configHash() string {
	GinkgoHelper()
	return fmt.Sprintf(`metadata: {annotations: {configHash: %q}}`, sha256Of(a.configFile()))
}

func runningImage(image string) string {
	return inPodTemplate(fmt.Sprintf(`spec: {containers: [{image: %q}]}`, image))
}
