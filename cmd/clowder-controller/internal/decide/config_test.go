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

// inherited returns an app whose config and pods are as Clowder might leave them: with another digest.
func inherited(t *testing.T) (*world, *v1alpha1.ClowdApp) {
	w := newWorld(t, `inMemoryDb: {mode: elasticache}`)
	w.secret("in-memory-db", "db.endpoint=old", "db.port=1")
	app := w.app("a", oneAPI+"\ninMemoryDb: true\noptionalDependencies: [b]")
	live := w.deploy(app)
	data := children.Named[*corev1.Secret](live, "a").Data
	data[v1alpha1.ConfigKey] = bytes.Replace(data[v1alpha1.ConfigKey], []byte("e3b0"), []byte("0000"), 1)
	livePod(w).Annotations["configHash"] = appconfig.Hash(data[v1alpha1.ConfigKey])
	return w, app
}

func livePod(w *world) *corev1.PodTemplateSpec {
	return &children.Named[*appsv1.Deployment](w.owned["a"], "a-api").Spec.Template
}

func TestAPredecessorsConfigStaysWhileItIsTrueAndPodsRunOnIt(t *testing.T) {
	addSidecar := func(w *world) { livePod(w).Spec.InitContainers = []corev1.Container{{Name: "otel-collector"}} }
	edit := func(w *world) { w.apps[0].Status.Generation, w.apps[0].Generation = 1, 3 }
	for name, tt := range map[string]struct {
		then                 func(*world)
		configHeld, podsHeld bool
	}{
		"no change":           {func(*world) {}, true, true},
		"a restored app":      {func(w *world) { w.apps[0].Status.Generation = 7 }, true, true},
		"a late dependency":   {func(w *world) { w.app("b", oneAPI) }, true, true},
		"an edit":             {edit, true, false},
		"a sidecar now off":   {addSidecar, true, false},
		"an added dependency": {func(w *world) { edit(w); w.app("b", oneAPI) }, false, false},
		"a new image":         {func(w *world) { w.apps[0].Spec.Deployments[0].PodSpec.Image = "api:2" }, false, false},
		"a new port":          {func(w *world) { w.env.Spec.Providers.Metrics.Port++ }, false, false},
		"a rotated Secret":    {func(w *world) { w.secret("in-memory-db", "db.endpoint=new", "db.port=1") }, false, false},
		"pods on another":     {func(w *world) { livePod(w).Annotations["configHash"] = "other" }, false, false},
	} {
		t.Run(name, func(t *testing.T) {
			w, app := inherited(t)
			tt.then(w)
			plan := w.plan(app)
			configHeld := part(planned(plan, "Secret/a"), provider.PartConfig).Follow == children.Never
			w.Expect(configHeld).To(Equal(tt.configHeld))
			w.Expect(part(planned(plan, "Deployment/a-api"), provider.PartPod).Outdated).To(Equal(!tt.podsHeld))
		})
	}
}
