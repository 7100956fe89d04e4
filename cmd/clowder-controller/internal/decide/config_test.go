package decide

import (
	"bytes"
	"testing"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/appconfig"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/provider"
	"github.com/quintet-io/quintet/internal/children"
)

const (
	noMembers = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
	oneAPI    = `deployments: [{name: api, podSpec: {image: "api:1"}, webServices: {public: {enabled: true}}}]`
)

func TestTheBytesOfAPlainConfig(t *testing.T) {
	w := newWorld(t, `metrics: {path: "/m?a&b"}`)
	app := w.app("a", oneAPI)
	file := w.configFile(app)
	w.Expect(string(file)).To(Equal(`{"endpoints":[{"apiPath":"/api/a-api/","apiPaths":["/api/a-api/"],"app":"a","h2cPort":0,` +
		`"h2cTLSPort":0,"hostname":"a-api.team.svc","name":"api","port":8000,"tlsPort":0}],"hashCache":"` + noMembers + noMembers +
		`","logging":{"cloudwatch":{"accessKeyId":"","logGroup":"","region":"","secretAccessKey":""},"type":"null"},` +
		`"metadata":{"deployments":[{"image":"api:1","name":"api"}],"envName":"env","name":"a"},"metricsPath":"/m?a\u0026b",` +
		`"metricsPort":9000,"privatePort":10000,"publicPort":8000,"webPort":8000}`))
	w.Expect(deployment(w, app, "a-api").Spec.Template.Annotations).To(HaveKeyWithValue("configHash", appconfig.Hash(file)))
}

func TestWhatARecycledObjectCanBeReadThrough(t *testing.T) {
	const variable = `env: [{name: X, valueFrom: {secretKeyRef: {name: s, key: k}}}]`
	for spec, member := range map[string]bool{
		`deployments: [{name: d, podSpec: {` + variable + `}}]`:                                       true,
		`deployments: [{name: d, podSpec: {initContainers: [{` + variable + `}]}}]`:                   true,
		`deployments: [{name: d, podSpec: {volumes: [{secret: {secretName: s}}]}}]`:                   true,
		`deployments: [{name: d, podSpec: {volumes: [{projected: {sources: [secret: {name: s}]}}]}}]`: true,
		`jobs: [{name: j, schedule: "@daily", podSpec: {` + variable + `}}]`:                          true,
		`jobs: [{name: j, podSpec: {` + variable + `}}]`:                                              false,
		`deployments: [{name: d, podSpec: {volumes: [{configMap: {name: s}}]}}]`:                      false,
	} {
		w := newWorld(t, `{}`)
		app, secret := w.app("a", spec), w.secret("s", "k=v")
		w.Expect(w.section(app, "hashCache")).To(ContainSubstring(noMembers+noMembers), "it is not annotated")

		secret.Annotations = map[string]string{"qontract.recycle": "true"}
		w.owned = map[types.UID]children.Set{}
		digest := noMembers
		if member {
			digest = appconfig.Hash([]byte(appconfig.Hash([]byte(`{"k":"dg=="}`))))
		}
		w.Expect(w.section(app, "hashCache")).To(ContainSubstring(digest+noMembers), spec)
	}
}

func TestAPredecessorsConfigStaysWhilePodsRunOnIt(t *testing.T) {
	for name, tt := range map[string]struct {
		then func(app *v1alpha1.ClowdApp, config *corev1.Secret)
		held bool
	}{
		"no change":     {func(*v1alpha1.ClowdApp, *corev1.Secret) {}, true},
		"restored app":  {func(app *v1alpha1.ClowdApp, _ *corev1.Secret) { app.Status.Generation = 7 }, true},
		"edited app":    {func(app *v1alpha1.ClowdApp, _ *corev1.Secret) { app.Status.Generation, app.Generation = 1, 2 }, false},
		"new image":     {func(app *v1alpha1.ClowdApp, _ *corev1.Secret) { app.Spec.Deployments[0].PodSpec.Image = "api:2" }, false},
		"edited config": {func(_ *v1alpha1.ClowdApp, config *corev1.Secret) { config.Data[v1alpha1.ConfigKey][2] = 'E' }, false},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, `{}`)
			app := w.app("a", oneAPI)
			live := w.deploy(app)
			config := children.Named[*corev1.Secret](live, "a")
			config.Data[v1alpha1.ConfigKey] = bytes.Replace(config.Data[v1alpha1.ConfigKey], []byte("e3b0"), []byte("0000"), 1)
			theirs := appconfig.Hash(config.Data[v1alpha1.ConfigKey])
			children.Named[*appsv1.Deployment](live, "a-api").Spec.Template.Annotations["configHash"] = theirs

			tt.then(app, config)
			plan := w.plan(app)
			pod := planned(plan, "Deployment/a-api")
			w.Expect(map[string]bool{
				"the config is held":      part(planned(plan, "Secret/a"), provider.PartConfig).Follow == children.Never,
				"the pods keep its hash":  pod.Object.(*appsv1.Deployment).Spec.Template.Annotations["configHash"] == theirs,
				"the pods count as fresh": !part(pod, provider.PartPod).Outdated,
			}).To(HaveEach(tt.held))
		})
	}
}
