package git_test

import (
	"os"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/settings"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store/git"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store/storetest"
	"github.com/quintet-io/quintet/internal/testbed"
	"github.com/quintet-io/quintet/internal/testbed/servers"
)

func TestGit(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(time.Minute)
	RunSpecs(t, "Git store")
}

type files = storetest.Files

var (
	apply, put, own, appendTo = storetest.Apply, storetest.Put, storetest.Own, storetest.Append
	changed, failed           = storetest.Changed, storetest.Failed
)

func must[T any](value T, err error) T {
	GinkgoHelper()
	return storetest.Must(value, err)
}

// bench is a server with an empty repository, and what it takes to connect to it.
type bench struct {
	server   *servers.Git
	repo     *servers.Repository
	spec     v1alpha1.GitStateStoreSpec
	secret   map[string][]byte
	settings settings.Stores
	// revoke makes the server refuse the secret.
	revoke func()
}

func newBench(server *servers.Git, method v1alpha1.GitAuthMethod, secret map[string][]byte) *bench {
	DeferCleanup(server.Close)
	b := &bench{server: server, repo: must(server.Create("state", nil)), secret: secret, settings: settings.Defaults().Stores}
	b.spec = v1alpha1.GitStateStoreSpec{URL: b.repo.URL, AuthMethod: method}
	b.settings.MinimumFetchInterval = time.Hour
	DeferCleanup(b.repo.Verify)
	return b
}

func overHTTPS() (*bench, *servers.GitHTTPS) {
	server := must(servers.StartGitHTTPS(""))
	b := newBench(&server.Git, v1alpha1.GitBasicAuth, server.Secret())
	b.revoke = func() { server.SetPassword("another") }
	return b, server
}

func overSSH(ctx SpecContext) (*bench, *servers.GitSSH) {
	server := must(servers.StartGitSSH(must(testbed.Fetch(ctx, "openssh", GinkgoWriter)), ""))
	b := newBench(&server.Git, v1alpha1.GitSSH, server.Secret())
	b.revoke = func() { Expect(server.RotateKey()).To(Succeed()) }
	return b, server
}

func (b *bench) connect() store.Backend {
	GinkgoHelper()
	backend := must(git.New(b.spec, b.secret, b.settings))
	DeferCleanup(backend.Close)
	return backend
}

func (b *bench) files() files { return must(b.repo.Files("main")) }

func (b *bench) commits() []servers.Commit { return must(b.repo.Commits("main")) }

// edit commits as another writer.
func (b *bench) edit(write files, remove ...string) {
	GinkgoHelper()
	Expect(b.repo.Commit("main", servers.Edit{Write: write, Remove: remove})).To(Succeed())
}

// interrupt applies updates, and acts when their push has reached a stage.
func (b *bench) interrupt(on store.Backend, stage servers.Stage, act func(*servers.Hold), update store.Update) []store.Outcome {
	GinkgoHelper()
	hold := must(b.repo.HoldPush(stage))
	outcomes := make(chan []store.Outcome, 1)
	go func() { outcomes <- apply(on, update) }()
	Eventually(hold.Reached).Should(BeClosed())
	act(hold)
	return <-outcomes
}

// Go reads the proxy variables once, so they are set for the whole suite. Only a URL that says LocalHost, in those
// capitals, goes through a proxy.
var _ = BeforeSuite(func() {
	Expect(os.Setenv("HTTPS_PROXY", "http://"+startProxy(readConnect))).To(Succeed())
	Expect(os.Setenv("ALL_PROXY", "socks5://"+startProxy(readSOCKS))).To(Succeed())
	Expect(os.Setenv("NO_PROXY", "127.0.0.1")).To(Succeed())
})
