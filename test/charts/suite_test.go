// Package charts_test holds what all five charts must pass, with real Helm and a real API server. Pods are simulated.
package charts_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

var (
	ctx     context.Context
	cluster *testbed.Cluster
	// helmProgram is its path, and helmHome holds its settings and caches.
	helmProgram, helmHome string
	binaries              = map[chart]func() (string, error){}
)

func TestCharts(t *testing.T) {
	ctx = t.Context()
	RunSuite(t, "Charts", time.Second)
}

var _ = BeforeSuite(func() {
	helmProgram = filepath.Join(Must(testbed.Fetch(ctx, "helm", GinkgoWriter)), "helm")
	helmHome = GinkgoT().TempDir()
	for _, c := range charts {
		binaries[c] = sync.OnceValues(func() (string, error) { return testbed.Build(ctx, "cmd/"+string(c), nil) })
	}
	go func() { // They are built while other specs wait. A spec that needs one reports its error.
		for _, c := range charts {
			_, _ = binaries[c]()
		}
	}()
	cluster = StartCluster(testbed.Options{CRDs: []string{"test/charts/testdata/monitoring.yaml"}})
})

// attempt runs a program that knows only the suite's cluster, and returns all that it printed.
func attempt(program string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, program, args...)
	command.Env = []string{"KUBECONFIG=" + cluster.Kubeconfig, "HOME=" + helmHome, "PATH=" + os.Getenv("PATH")}
	output, err := command.CombinedOutput()
	return string(output), err
}

func run(program string, args ...string) string {
	GinkgoHelper()
	output, err := attempt(program, args...)
	Expect(err).NotTo(HaveOccurred(), output)
	return output
}

func writeTemporary(content []byte) string {
	GinkgoHelper()
	file := filepath.Join(GinkgoT().TempDir(), "file.yaml")
	Expect(os.WriteFile(file, content, 0o600)).To(Succeed())
	return file
}
