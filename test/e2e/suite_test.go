//go:build e2e

// Package e2e_test installs the charts and images on a real node, and runs real pods. `make e2e` starts it in a lab.
package e2e_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	clowderv1 "github.com/quintet-io/quintet/api/clowder/v1alpha1"
	clusterv1 "github.com/quintet-io/quintet/api/cluster/v1alpha1"
	groupv1 "github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	platformv1 "github.com/quintet-io/quintet/api/platform/v1alpha1"
	sessionv1 "github.com/quintet-io/quintet/api/session/v1alpha1"
)

// repository is the checkout's top, from this package's folder.
const repository = "../.."

var cluster client.Client

func TestEndToEnd(t *testing.T) {
	// The specs install charts, so they must never reach whichever cluster the user is logged in to.
	if os.Getenv("LAB_DIR") == "" {
		t.Fatal("this suite runs only inside a lab: use `make e2e`")
	}
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(3 * time.Minute)
	EnforceDefaultTimeoutsWhenUsingContexts()
	SetDefaultEventuallyPollingInterval(100 * time.Millisecond)
	RunSpecs(t, "End to end")
}

var _ = BeforeSuite(func(ctx SpecContext) {
	log.SetLogger(GinkgoLogr)
	scheme := runtime.NewScheme()
	Expect(clientgoscheme.AddToScheme(scheme)).To(Succeed())
	Expect(clowderv1.AddToScheme(scheme)).To(Succeed())
	Expect(clusterv1.AddToScheme(scheme)).To(Succeed())
	Expect(groupv1.AddToScheme(scheme)).To(Succeed())
	Expect(platformv1.AddToScheme(scheme)).To(Succeed())
	Expect(sessionv1.AddToScheme(scheme)).To(Succeed())

	config, err := clientcmd.BuildConfigFromFlags("", labPath("kubeconfig"))
	Expect(err).NotTo(HaveOccurred())
	config.QPS = -1
	cluster, err = client.New(config, client.Options{Scheme: scheme})
	Expect(err).NotTo(HaveOccurred())

	archives, err := filepath.Glob(filepath.Join(repository, "dist/images/*.tar"))
	Expect(err).NotTo(HaveOccurred())
	run(ctx, "lab", append([]string{"import"}, archives...)...)
	// The examples name the public image, which a lab cannot pull.
	run(ctx, "ctr", "--namespace=k8s.io", "images", "tag", "lab.test/busybox:latest", "docker.io/library/busybox:1.37")
})
