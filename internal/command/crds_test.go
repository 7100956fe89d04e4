package command_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/quintet-io/quintet/internal/command"
	"github.com/quintet-io/quintet/internal/version"
)

var _ = Describe("Subcommands", func() {
	BeforeEach(func() { GinkgoT().Setenv("KUBECONFIG", "absent") })

	It("print the version", func(ctx context.Context) {
		Expect(execute(ctx, command.Controller{}, "version")).To(HavePrefix("widget-controller " + version.Version + " (go"))
	})

	It("print the CRDs as one stream", func(ctx context.Context) {
		Expect(execute(ctx, command.Controller{CRDs: fstest.MapFS{
			"a.yaml": {Data: []byte("---\na: 1\n")}, "b.yaml": {Data: []byte("---\nb: 2\n")}, "crds.go": {Data: []byte("package crds")},
		}}, "crds")).To(Equal("---\na: 1\n---\nb: 2\n"))
	})

	It("print a completion script", func(ctx context.Context) {
		Expect(execute(ctx, command.Controller{}, "completion", "bash")).To(ContainSubstring("__start_widget-controller"))
	})

	It("are all that works without a cluster", func(ctx context.Context) {
		Expect(execute(ctx, command.Controller{})).Error().To(MatchError(ContainSubstring("pass --kubeconfig or set KUBECONFIG")))
	})
})

var _ = Describe("The check of the cluster's CRDs", func() {
	errPassed := errors.New("the check has passed")

	// check runs as an account with no rights, for a binary whose CRD is the cluster's with those replacements.
	check := func(ctx context.Context, replacements ...string) error {
		account, err := cluster.ServiceAccount(context.WithoutCancel(ctx), "default", "no-rights")
		Expect(err).NotTo(HaveOccurred())
		manifest := strings.NewReplacer(replacements...).Replace(widgetManifest())
		_, err = execute(ctx, command.Controller{
			CRDs:        fstest.MapFS{"widgets.yaml": {Data: []byte(manifest)}},
			AddToScheme: func(*runtime.Scheme) error { return errPassed },
		}, "--kubeconfig", account.Kubeconfig)
		return err
	}

	It("passes when they are the same, or newer", func(ctx context.Context) {
		Expect(check(ctx)).To(MatchError(errPassed))
		Expect(check(ctx, "size: {type: integer}", "{}")).To(MatchError(errPassed))
	})

	DescribeTable("says what is wrong, and the command to run", func(ctx context.Context, from, to, cause string) {
		Eventually(func() error {
			impatient, cancel := context.WithTimeout(ctx, 300*time.Millisecond)
			defer cancel()
			return check(impatient, from, to)
		}).Should(MatchError(And(ContainSubstring(cause),
			HaveSuffix("widget-controller crds | kubectl apply --server-side --force-conflicts -f -"))))
	},
		Entry("for a missing group", "test.quintet.io", "other.quintet.io", "Widget.other.quintet.io is not served"),
		Entry("for a missing kind", "kind: Widget", "kind: Gadget", "Gadget.test.quintet.io is not served"),
		Entry("for a missing field", "size:", "color:", "has no field spec.parts.color"),
	)

	DescribeTable("does not blame them for an API server that is starting", func(ctx context.Context, readyz int, cause string) {
		routes := http.NewServeMux()
		routes.HandleFunc("/readyz", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(readyz) })
		routes.HandleFunc("/apis/test.quintet.io/", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			_, _ = io.WriteString(w, `{"kind": "APIResourceList", "resources": [{"name": "widgets", "kind": "Widget"}]}`)
		})
		starting := httptest.NewServer(routes)
		DeferCleanup(starting.Close)
		kubeconfig := filepath.Join(GinkgoT().TempDir(), "kubeconfig")
		Expect(os.WriteFile(kubeconfig, fmt.Appendf(nil, `{"clusters": [{"name": "c", "cluster": {"server": %q}}],
			"current-context": "c", "contexts": [{"name": "c", "context": {"cluster": "c"}}]}`, starting.URL), 0o600)).To(Succeed())

		Eventually(func() error {
			impatient, cancel := context.WithTimeout(ctx, 300*time.Millisecond)
			defer cancel()
			widgets := command.Controller{CRDs: fstest.MapFS{"widgets.yaml": {Data: []byte(widgetManifest())}}}
			_, err := execute(impatient, widgets, "--kubeconfig", kubeconfig)
			return err
		}).Should(MatchError(And(ContainSubstring(cause), Not(ContainSubstring("kubectl apply")))))
	},
		Entry("before it is ready", http.StatusInternalServerError, "the API server is not ready"),
		Entry("before it has published their schemas", http.StatusOK, "yet to publish the schema of Widget.test.quintet.io"),
	)

	It("ends without an error on SIGTERM", func(ctx context.Context) {
		stopped, stop := context.WithCancel(ctx)
		stop()
		Expect(check(stopped, "size:", "color:")).To(Succeed())
	})
})
