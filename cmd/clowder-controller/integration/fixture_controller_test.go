package integration_test

import (
	"encoding/base64"
	"path/filepath"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/internal/testbed"
)

var lease = kind{"coordination.k8s.io/v1", "Lease"}

// theLease is the predecessor's too, so that the two never act together.
func theLease() object {
	return lease.named("068b0003.cloud.redhat.com").in(home)
}

// configuredBy is the chart's command, with that config file.
func configuredBy(file string) testbed.Command {
	command := release.Command(binary)
	command.Env = append(command.Env, "CLOWDER_CONFIG_PATH="+must(filepath.Abs(file)), "AWS_EC2_METADATA_DISABLED=true")
	return command
}

// run starts a controller. By the time it is cleaned up, it must have lacked no right, never panicked, and logged no secret.
func run(command testbed.Command) *testbed.Controller {
	GinkgoHelper()
	audit := cluster.Audit(command.As.User)
	controller := must(cluster.Run(ctx, command))
	DeferCleanup(func() {
		Expect(controller.Stop()).To(Succeed())
		Expect(audit.Forbidden()).To(BeEmpty(), "the chart must grant every right that the controller uses")
		Expect(controller.Logs()).NotTo(MatchRegexp(`(?i)\bpanic\b`))
		Expect(controller.Logs()).NotTo(ContainSubstring(secretContent))
		Expect(controller.Logs()).NotTo(ContainSubstring(base64.StdEncoding.EncodeToString([]byte(secretContent))))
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
	defer restart()
	do()
}

// crash kills the shared controller, and frees its Lease so that the next need not wait.
func crash() {
	GinkgoHelper()
	shared.Kill()
	theLease().remove()
}

// restart returns once the shared controller has started again and looked at everything that it found.
func restart() {
	GinkgoHelper()
	Expect(shared.Restart(ctx)).To(Succeed())
	awaitIdleness()
}

func scrape() testbed.Metrics {
	GinkgoHelper()
	return must(shared.Metrics(ctx))
}

// awaitIdleness waits until the shared controller has done some work, and has none left.
func awaitIdleness() {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		metrics := scrape()
		g.Expect(metrics.Sum("controller_runtime_reconcile_total")).To(BeNumerically(">", 0))
		g.Expect(metrics.Sum("workqueue_depth")).To(BeZero())
		g.Expect(metrics.Sum("controller_runtime_active_workers")).To(BeZero())
	}).MustPassRepeatedly(3).Should(Succeed())
}

// followWrites returns a function that lists what has been written since now to the spec's namespace or environment.
func followWrites() func() []testbed.Request {
	audit := cluster.Audit(release.User)
	return func() []testbed.Request {
		GinkgoHelper()
		return slices.DeleteFunc(must(audit.Writes()), func(write testbed.Request) bool {
			return write.Namespace != namespace && write.Name != namespace
		})
	}
}
