package command_test

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/internal/command"
	"github.com/quintet-io/quintet/internal/testbed"
)

const (
	widgetController = "internal/command/testdata/widget-controller"
	widgetCRD        = "testdata/widget-controller/crds/widgets.yaml"
)

var cluster *testbed.Cluster

func TestCommand(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(30 * time.Second)
	SetDefaultConsistentlyDuration(300 * time.Millisecond)
	RunSpecs(t, "Command")
}

var _ = BeforeSuite(func(ctx context.Context) {
	var err error
	cluster, err = testbed.Start(ctx, testbed.Options{CRDs: []string{widgetController + "/crds"}})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(cluster.Stop)
})

// execute runs a command line in this process, and returns its standard output.
func execute(ctx context.Context, controller command.Controller, args ...string) (string, error) {
	var out strings.Builder
	controller.Name = "widget-controller"
	root := command.New(controller)
	root.SetArgs(append([]string{}, args...)) // For nil, cobra would take the test's own.
	root.SetOut(&out)
	root.SetErr(GinkgoWriter)
	err := root.ExecuteContext(ctx)
	return out.String(), err
}

func widgetManifest() string {
	GinkgoHelper()
	manifest, err := os.ReadFile(widgetCRD)
	Expect(err).NotTo(HaveOccurred())
	return string(manifest)
}
