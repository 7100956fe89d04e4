package main

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/task"
	"github.com/quintet-io/quintet/internal/testbed"
)

// asAdapter makes the test binary run main, so that the specs need no second build.
const asAdapter = "RUN_AS_ADAPTER"

// secret is in every request, and must be in no log.
const secret = "hunter2"

var cluster *testbed.Cluster

func TestMain(m *testing.M) {
	if os.Getenv(asAdapter) != "" {
		main()
		return
	}
	m.Run()
}

func TestAdapter(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Pipeline adapter")
}

var _ = BeforeSuite(func(ctx context.Context) {
	var err error
	cluster, err = testbed.Start(ctx, testbed.Options{
		CRDs: []string{
			"deploy/platform-controller/crds/platform.kratix.io_promises.yaml",
			"deploy/platform-controller/crds/platform.kratix.io_works.yaml",
			"cmd/platform-controller/adapter/testdata",
		},
		AddToScheme: v1alpha1.AddToScheme,
	})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(cluster.Stop)
})

// pod is a pipeline's pod, as far as the adapter can tell.
type pod struct {
	task      task.Task
	object    *unstructured.Unstructured
	namespace string
	root      string
	identity  testbed.Identity
}

// newPod creates a request or a Promise that awaits the pod's Job, and an account with a pipeline's default rights.
func newPod(ctx context.Context, workflow string) *pod {
	GinkgoHelper()
	namespace, err := cluster.Namespace(ctx)
	Expect(err).NotTo(HaveOccurred())
	p := &pod{namespace: namespace, root: GinkgoT().TempDir(), object: &unstructured.Unstructured{}}
	for _, directory := range []string{task.InputDirectory, task.OutputDirectory, task.MetadataDirectory, "/dev"} {
		Expect(os.MkdirAll(p.root+directory, 0o755)).To(Succeed())
	}
	work := &task.Work{Namespace: namespace, Name: "cache-instance-00000", PromiseName: "cache", Labels: map[string]string{
		v1alpha1.LabelPromiseName: "cache", v1alpha1.LabelPipelineName: "instance", v1alpha1.LabelWorkType: workflow,
	}}
	p.object.SetName(namespace)
	plural := "promises"
	p.object.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.KindPromise))
	p.object.Object["spec"] = map[string]any{}
	if workflow == v1alpha1.TypeResource {
		plural, work.ResourceName, work.Labels[v1alpha1.LabelResourceName] = "caches", namespace, namespace
		p.object.SetAPIVersion("example.com/v1")
		p.object.SetKind("Cache")
		p.object.SetNamespace(namespace)
		p.object.Object["spec"] = map[string]any{"password": secret}
	}
	Expect(cluster.Client.Create(ctx, p.object)).To(Succeed())
	p.patchStatus(ctx, `{"workflows": 1, "workflowsSucceeded": 0, "workflowsFailed": 0,
		"kratix": {"workflows": {"pipelines": [{"job": "job-1"}]}}}`)
	p.task = task.Task{Job: "job-1", Action: v1alpha1.ActionConfigure, Work: work, Object: task.Object{
		Resource:  p.object.GroupVersionKind().GroupVersion().WithResource(plural),
		Namespace: p.object.GetNamespace(), Name: namespace, UID: p.object.GetUID(),
	}}
	p.grant(ctx)
	return p
}

func (p *pod) grant(ctx context.Context) {
	GinkgoHelper()
	var err error
	p.identity, err = cluster.ServiceAccount(ctx, p.namespace, "pipeline")
	Expect(err).NotTo(HaveOccurred())
	resource, name := p.task.Object.Resource, metav1.ObjectMeta{Name: p.namespace}
	Expect(cluster.Client.Create(ctx, &rbacv1.ClusterRole{ObjectMeta: name, Rules: []rbacv1.PolicyRule{{
		APIGroups: []string{resource.Group, v1alpha1.GroupVersion.Group},
		Resources: []string{resource.Resource, resource.Resource + "/status", "works"},
		Verbs:     []string{"get", "list", "update", "create", "patch"},
	}}})).To(Succeed())
	Expect(cluster.Client.Create(ctx, &rbacv1.ClusterRoleBinding{
		ObjectMeta: name,
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: p.namespace},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: p.identity.User}},
	})).To(Succeed())
	account, err := client.New(p.identity.Config, client.Options{Mapper: cluster.Client.RESTMapper()})
	Expect(err).NotTo(HaveOccurred())
	Eventually(func() error {
		return account.Get(ctx, client.ObjectKeyFromObject(p.object), p.object)
	}).WithTimeout(requestTimeout).Should(Succeed())
}

func (p *pod) patchStatus(ctx context.Context, status string) {
	GinkgoHelper()
	patch := client.RawPatch(types.MergePatchType, []byte(`{"status": `+status+"}"))
	Expect(cluster.Client.Status().Patch(ctx, p.object, patch)).To(Succeed())
}

// write leaves a file under /kratix, as an author's container would.
func (p *pod) write(name, content string) {
	GinkgoHelper()
	file := filepath.Join(p.root, "kratix", name)
	Expect(os.MkdirAll(filepath.Dir(file), 0o755)).To(Succeed())
	Expect(os.WriteFile(file, []byte(content), 0o644)).To(Succeed())
}

// run returns the termination message of a container that fails, and otherwise nothing.
func (p *pod) run(ctx context.Context, container string) string {
	GinkgoHelper()
	encoded, err := json.Marshal(p.task)
	Expect(err).NotTo(HaveOccurred())
	command := exec.CommandContext(ctx, os.Args[0], container)
	command.Env = []string{
		asAdapter + "=true", "QUINTET_ROOT=" + p.root, "KUBECONFIG=" + p.identity.Kubeconfig, task.Variable + "=" + string(encoded),
	}
	log, err := command.CombinedOutput()
	Expect(string(log)).NotTo(ContainSubstring(secret))
	if err == nil {
		return ""
	}
	message, err := os.ReadFile(p.root + "/dev/termination-log")
	Expect(err).NotTo(HaveOccurred(), string(log))
	Expect(message).NotTo(BeEmpty())
	Expect(string(log)).To(ContainSubstring(string(message)))
	return string(message)
}

func (p *pod) status(ctx context.Context) string {
	GinkgoHelper()
	Expect(cluster.Client.Get(ctx, client.ObjectKeyFromObject(p.object), p.object)).To(Succeed())
	status, err := json.Marshal(p.object.Object["status"])
	Expect(err).NotTo(HaveOccurred())
	return string(status)
}

func (p *pod) works(ctx context.Context) []v1alpha1.Work {
	GinkgoHelper()
	var list v1alpha1.WorkList
	Expect(cluster.Client.List(ctx, &list, client.InNamespace(p.namespace))).To(Succeed())
	return list.Items
}

func (p *pod) onlyWork(ctx context.Context) *v1alpha1.Work {
	GinkgoHelper()
	works := p.works(ctx)
	Expect(works).To(HaveLen(1))
	return &works[0]
}

// interrupt runs a function just before the pod's first update reaches the API server.
func (p *pod) interrupt(meanwhile func()) {
	GinkgoHelper()
	server, err := url.Parse(p.identity.Config.Host)
	Expect(err).NotTo(HaveOccurred())
	proxy, once := httputil.NewSingleHostReverseProxy(server), sync.OnceFunc(meanwhile)
	proxy.Transport, err = rest.TransportFor(p.identity.Config)
	Expect(err).NotTo(HaveOccurred())
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer GinkgoRecover()
		if r.Method == http.MethodPut {
			once()
		}
		proxy.ServeHTTP(w, r)
	}))
	DeferCleanup(front.Close)
	p.write("kubeconfig", `{current-context: c, contexts: [{name: c, context: {cluster: c}}],
		clusters: [{name: c, cluster: {server: "`+front.URL+`"}}]}`)
	p.identity.Kubeconfig = p.root + "/kratix/kubeconfig"
}
