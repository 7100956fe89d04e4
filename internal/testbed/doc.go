// Package testbed runs controllers against a real etcd, API server and controller manager, without root or Docker.
// It serves the tests and the demo, and knows no domain. Pods are simulated by a [Node]: no container runs.
//
// A suite starts one cluster, and runs its binary with the arguments and the rights that its chart gives it:
//
//	binary, err := testbed.Build(ctx, "cmd/session-controller", os.Stderr)
//	cluster, err := testbed.Start(ctx, testbed.Options{CRDs: []string{"deploy/session-controller/crds"}})
//	defer cluster.Stop()
//
//	namespace, err := cluster.Namespace(ctx)
//	release, err := cluster.Install(ctx, testbed.Chart{Name: "session-controller", Namespace: namespace})
//	controller, err := cluster.Run(ctx, release.Command(binary, "--workers=2"))
//	defer controller.Stop()
//
// An [Audit] shows what the controller has asked of the API server:
//
//	audit := cluster.Audit(release.User)
//	Expect(controller.Restart(ctx)).To(Succeed())
//	Consistently(audit.Writes).Should(BeEmpty())
//	Expect(audit.Forbidden()).To(BeEmpty())
//
// A chart's webhooks are served by the controllers that are running. [Cluster.Unchecked] goes around them.
//
// A test can play a part of the node itself:
//
//	resume := cluster.Node.Pause(namespace, "my-pod", testbed.Starting)
//	err := cluster.Node.SetPodStatus(ctx, key, func(status *corev1.PodStatus) { ... })
//	resume()
//
// With the package kubelet, it can also play the commands that are run in a pod.
//
// Relative paths start at the repository's root. A context bounds only the call that takes it: what the call starts
// runs until it is stopped or this process ends, however it ends.
//
// Go's test cache does not see the sources of a built binary, so run such a suite with -count=1.
package testbed
