package integration_test

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/internal/testbed"
)

// install installs the chart in the spec's namespace.
func install(values ...string) *testbed.Release {
	GinkgoHelper()
	return must(cluster.Install(ctx, testbed.Chart{Name: "session-controller", Namespace: namespace, Set: values}))
}

// run starts a controller. By the time it is cleaned up, it must have lacked no right, and never panicked.
func run(command testbed.Command) *testbed.Controller {
	GinkgoHelper()
	audit := cluster.Audit(command.As.User)
	controller := must(cluster.Run(ctx, command))
	DeferCleanup(func() {
		Expect(controller.Stop()).To(Succeed())
		Expect(audit.Forbidden()).To(BeEmpty(), "the chart must grant every right that the controller uses")
		Expect(controller.Logs()).NotTo(MatchRegexp(`(?i)\bpanic\b`))
		Expect(controller.Logs()).NotTo(ContainSubstring(secretContent))
	})
	return controller
}

// withoutSharedController leaves the cluster to controllers that the spec runs itself.
func withoutSharedController() {
	GinkgoHelper()
	Expect(shared.Stop()).To(Succeed())
	DeferCleanup(shared.Restart, ctx)
}

// whileControllerIsDown does things that the shared controller will only find at its next start.
func whileControllerIsDown(do func()) {
	GinkgoHelper()
	Expect(shared.Stop()).To(Succeed())
	defer func() { Expect(shared.Restart(ctx)).To(Succeed()) }()
	do()
}

// followWrites returns a function that lists what the shared controller has written in the spec's namespace since now.
func followWrites() func() []testbed.Request {
	audit := cluster.Audit(shared.Command.As.User)
	return func() []testbed.Request {
		GinkgoHelper()
		return slices.DeleteFunc(must(audit.Writes()), func(write testbed.Request) bool { return write.Namespace != namespace })
	}
}

// awaitFirstPasses waits until a controller that has just started has looked at every session that it found.
func awaitFirstPasses(controller *testbed.Controller) {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		metrics, err := controller.Metrics(ctx)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(metrics.Sum("controller_runtime_reconcile_total")).To(BeNumerically(">", 0))
		g.Expect(metrics.Sum("workqueue_depth")).To(BeZero())
		g.Expect(metrics.Sum("controller_runtime_active_workers")).To(BeZero())
	}).Should(Succeed())
}
