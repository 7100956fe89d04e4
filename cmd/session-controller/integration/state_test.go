package integration_test

import (
	"encoding/json"
	"os/exec"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

const aULID = `^[0-7][0-9A-HJKMNP-TV-Z]{25}$`

var _ = Describe("The state of a session", func() {
	It("goes from NotReady to Running as its containers do", func() {
		sidecar := aContainer("sidecar")
		sidecar.RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
		s, resume := aSession().with(func(spec *spec) {
			spec.InitContainers = []corev1.Container{aContainer("setup"), sidecar}
			spec.ExtraContainers = []corev1.Container{aContainer("helper")}
		}).createPaused(starting)

		first := s.becomes(notReady)
		Expect(first).To(And(
			haveCondition("Ready", "False", "SessionCreated"), haveCondition("RoutingReady", "False", "SessionCreated"),
			HaveField("URL", "None"), HaveField("RunID", MatchRegexp(aULID)), HaveField("ContainerCounts", BeZero()),
			haveNoError()))

		s.podReportsUnready(waiting("ContainerCreating", ""))
		Eventually(s.status).Should(HaveField("ContainerCounts", v1alpha1.ContainerCounts{Ready: 1, Total: 2}))

		resume()
		Expect(s.becomes(running)).To(And(
			HaveField("ContainerCounts", v1alpha1.ContainerCounts{Ready: 2, Total: 2}),
			HaveField("InitContainerCounts", v1alpha1.ContainerCounts{Ready: 2, Total: 2}),
			HaveField("RunID", first.RunID), HaveField("WillHibernateAt", BeNil()),
			haveExplainedCondition("Reconciled", "True"), lackCondition("Supported"), haveNoError()))
		Expect(s.pastStates()).To(HaveExactElements(notReady, running))
	})

	It("shows in kubectl, which can wait for it", func() {
		aSession().withIngress().create()

		kubectl("wait", "--for=condition=Ready", "ams/notebook")

		header, row, _ := strings.Cut(kubectl("get", "amss"), "\n")
		Expect(strings.Fields(header)).To(HaveExactElements("NAME", "STATUS", "READY", "TOTAL", "AGE", "IDLE", "URL"))
		Expect(strings.Fields(row)).
			To(HaveExactElements("notebook", "Running", "1", "1", Not(BeEmpty()), "false", "http://"+host+"/"))
	})

	It("stays in one run, and does not fail, when its pod is replaced", func() {
		s := aSession().start()
		pod, runID := s.pod(), s.status().RunID
		finish := s.pause(deleting)

		remove(pod)
		Expect(s.becomes(notReady)).To(haveCondition("Ready", "False", "NotReady"))
		finish()

		s.replaces(pod)
		Expect(s.status().RunID).To(Equal(runID))
		Expect(s.pastStates()).NotTo(ContainElements(BeElementOf(failed, succeeded)))
	})

	Context("whose pod fails", Ordered, ContinueOnFailure, func() {
		var s *session

		BeforeAll(func() {
			s = aSession().with(func(spec *spec) { spec.InitContainers = []corev1.Container{aContainer("setup")} }).start()
		})

		DescribeTable("is Failed with the cause, until the cause has gone",
			func(report func(*corev1.PodStatus), cause types.GomegaMatcher) {
				heal := s.pause(starting)
				s.podReportsUnready(report)
				Expect(s.becomes(failed)).To(And(HaveField("Error", cause), haveCondition("Ready", "False", "Failed")))

				heal()
				Expect(s.becomes(running)).To(haveNoError())
			},
			Entry("an image that cannot be pulled", waiting("ErrImagePull", "manifest unknown"),
				And(HavePrefix("failure to retrieve image for container amalthea-session:"), Mention("manifest unknown"))),
			Entry("a crash loop", waiting("CrashLoopBackOff", "back-off 40s"), Mention("amalthea-session", "crash", "back-off 40s")),
			Entry("any other wait", waiting("CreateContainerConfigError", ""),
				Mention("amalthea-session", "CreateContainerConfigError")),
			Entry("an init container's exit, which comes first", func(status *corev1.PodStatus) {
				waiting("ErrImagePull", "manifest unknown")(status)
				stop(&status.InitContainerStatuses[0], corev1.ContainerState{
					Terminated: &corev1.ContainerStateTerminated{ExitCode: 128, Message: "no such repository"},
				})
			}, Mention("setup", "no such repository")),
			Entry("a disruption", func(status *corev1.PodStatus) {
				status.Conditions = append(status.Conditions, corev1.PodCondition{
					Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue, Message: "the node is low on memory",
					LastTransitionTime: metav1.Now(), // The controller manager clears an old one.
				})
			}, Mention("the node is low on memory")),
		)
	})

	Context("whose pod ends", func() {
		var s *session

		BeforeEach(func() {
			s = aSession().start()
			// The StatefulSet deletes a pod that has ended, and a pod that is being deleted tells nothing.
			refuseToDelete("pods", s.pod())
		})

		It("is Succeeded if every container exits well", func() {
			Expect(cluster.Node.EndPod(ctx, client.ObjectKeyFromObject(s.pod()), 0)).To(Succeed())

			Expect(s.becomes(succeeded)).
				To(And(haveNoError(), HaveField("ContainerCounts", v1alpha1.ContainerCounts{Ready: 1, Total: 1})))
		})

		It("is Failed if the node rejects the pod", func() {
			s.podReports(func(status *corev1.PodStatus) {
				*status = corev1.PodStatus{Phase: corev1.PodFailed, Reason: "OutOfmemory", QOSClass: status.QOSClass}
			})

			Expect(s.becomes(failed)).To(haveError("OutOfmemory"))
			Expect(s.pastStates()).NotTo(ContainElement(succeeded))
		})
	})

	It("is Failed while an unbound volume cannot be resized", func() {
		bind := pause("notebook", testbed.Binding)
		s := aSession().create()
		Eventually(s.workspace).ShouldNot(BeNil())

		patchStatus(s.workspace(), func(claim *corev1.PersistentVolumeClaim) {
			claim.Status.Conditions = []corev1.PersistentVolumeClaimCondition{
				{Type: corev1.PersistentVolumeClaimResizing, Status: corev1.ConditionFalse, Message: "the pool is full"},
			}
		})
		Expect(s.becomes(failed)).To(haveError("the pool is full"))

		patchStatus(s.workspace(), func(claim *corev1.PersistentVolumeClaim) { claim.Status.Conditions = nil })
		bind()
		Expect(s.becomes(running)).To(haveNoError())
	})

	It("is Failed while the load balancer reports an error", func() {
		s := aSession().withIngress().start()

		patchStatus(s.ingress(), func(ingress *networkingv1.Ingress) {
			Expect(json.Unmarshal([]byte(`{"ingress": [{"hostname": "lb.example.com",
				"ports": [{"port": 443, "protocol": "TCP", "error": "example.com/NoCertificate"}]}]}`),
				&ingress.Status.LoadBalancer)).To(Succeed())
		})
		Expect(s.becomes(failed)).To(haveError("example.com/NoCertificate"))

		patchStatus(s.ingress(), func(ingress *networkingv1.Ingress) { ingress.Status.LoadBalancer.Ingress = nil })
		Expect(s.becomes(running)).To(haveNoError())
	})
})

func kubectl(args ...string) string {
	GinkgoHelper()
	command := exec.CommandContext(ctx, cluster.Kubectl, args...)
	command.Args = append(command.Args,
		"--kubeconfig="+cluster.Kubeconfig, "--cache-dir="+GinkgoT().TempDir(), "--namespace="+namespace)
	command.Stderr = GinkgoWriter
	return string(Must(command.Output()))
}
