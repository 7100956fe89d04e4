package charts_test

import (
	"net/http"
	"net/http/httptest"
	"strings"

	. "github.com/onsi/ginkgo/v2"

	. "github.com/quintet-io/quintet/internal/fixture"
)

// usersObjects has a kind and a spec for each chart. None of them is sent to a webhook, since no pod here could answer.
var usersObjects = map[chart]struct {
	kind Kind
	spec string
}{
	sessions: {KindOf("amalthea.dev/v1alpha1", "AmaltheaSession"), `{session: {image: "busybox:1.37"}}`},
	clusters: {KindOf("kubecluster.org/v1alpha1", "KubeCluster"), `{
		clusterType: slurm, runPolicy: {activeDeadlineSeconds: 1},
		clusterReplicaSpec: {Controller: {template: {spec: {containers: [{name: kubenode, image: "busybox:1.37"}]}}}}}`},
	platform: {KindOf("platform.kratix.io/v1alpha1", "GitStateStore"), `{
		url: "$SERVER/fleet.git", secretRef: {namespace: $NS, name: git}}`},
	clowder: {KindOf("cloud.redhat.com/v1alpha1", "ClowdEnvironment"), `{
		resourceDefaults: {},
		providers: {
			web: {mode: none, port: 8000}, metrics: {mode: none, port: 9000}, db: {mode: none}, kafka: {mode: none},
			objectStore: {mode: none}, inMemoryDb: {mode: none}, logging: {mode: none}}}`},
	nodeGroups: {KindOf("instancemgr.keikoproj.io/v1alpha1", "InstanceGroup"), `{
		provisioner: eks,
		eks: {minSize: 1, maxSize: 1, configuration: {
			clusterName: demo, image: latest, instanceType: m6i.large, subnets: [a], securityGroups: [nodes]}}}`},
}

// startRefusingServer takes the place of Git and of AWS, and returns its URL.
func startRefusingServer() string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusForbidden)
	}))
	DeferCleanup(server.Close)
	return server.URL
}

// createUsersObject makes one in the spec's namespace.
func (c chart) createUsersObject(server string) Object {
	GinkgoHelper()
	if c == platform {
		CreateSecret("git", "username: git, password: $SECRET")
	}
	return usersObjects[c].kind.Named("mine").Create("spec: " + strings.ReplaceAll(usersObjects[c].spec, "$SERVER", server))
}
