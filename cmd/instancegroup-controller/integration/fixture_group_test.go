package integration_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	. "github.com/quintet-io/quintet/internal/fixture"
)

const (
	aConfiguration = `spec: {eks: {type: LaunchConfiguration}}`
	aNewLabel      = `spec: {eks: {configuration: {labels: {release: next}}}}`
	locked         = `metadata: {annotations: {instancemgr.keikoproj.io/lock-upgrades: "true"}}`
	unlocked       = `metadata: {annotations: {instancemgr.keikoproj.io/lock-upgrades: null}}`
)

var instanceGroups = KindOf("instancemgr.keikoproj.io/v1alpha1", "InstanceGroup")

// anEKS is a group of two nodes, with a launch template and a role of its own.
func anEKS() string {
	return fmt.Sprintf(`spec: {provisioner: eks, eks: {minSize: 2, maxSize: 6, configuration: {
		clusterName: %s, image: %s, instanceType: m5.large, subnets: [%s], securityGroups: [%s]}}}`,
		clusterName, aws.image, aws.subnet, aws.securityGroup)
}

// aManaged is a managed node group of two nodes.
func aManaged() string {
	return fmt.Sprintf(`spec: {provisioner: eks-managed, strategy: {type: managed}, eks-managed: {minSize: 2, maxSize: 6,
		configuration: {clusterName: %s, nodeRole: %q, instanceType: m5.large, subnets: [%s]}}}`,
		clusterName, aws.nodeRole, aws.subnet)
}

// aFargate is a Fargate profile with a role of its own.
func aFargate() string {
	return fmt.Sprintf(`spec: {provisioner: eks-fargate, strategy: {type: managed},
		eks-fargate: {clusterName: %s, subnets: [%s], selectors: [{namespace: $NS}]}}`, clusterName, aws.subnet)
}

// These put fields in their place in a group.

func inSpec(fields string) string { return "spec: {" + fields + "}" }

func inEKS(fields string) string { return inSpec("eks: {" + fields + "}") }

func configured(format string, args ...any) string {
	return inEKS("configuration: {" + fmt.Sprintf(format, args...) + "}")
}

func sized(least int) string { return inEKS(fmt.Sprintf("minSize: %d", least)) }

func rolling(fields string) string { return inSpec("strategy: {rollingUpdate: {" + fields + "}}") }

func annotated(key, value string) string {
	return fmt.Sprintf("metadata: {annotations: {instancemgr.keikoproj.io/%s: %q}}", key, value)
}

// group is an InstanceGroup.
type group struct{ Object }

// createEKS creates the group web, which most specs are about.
func createEKS(layers ...string) group {
	GinkgoHelper()
	return create("web", anEKS(), layers...)
}

func create(name, base string, layers ...string) group {
	GinkgoHelper()
	return group{instanceGroups.Named(name)}.create(base, layers...)
}

// create stores the group, and deletes it when the spec ends.
func (g group) create(base string, layers ...string) group {
	GinkgoHelper()
	g.Create(append([]string{base}, layers...)...)
	DeferCleanup(func() {
		Expect(cluster.Client.DeleteAllOf(ctx, g.Manifest(), client.InNamespace(g.Namespace))).To(Succeed())
		g.Goes()
	})
	return g
}

func (g group) status() v1alpha1.InstanceGroupStatus {
	GinkgoHelper()
	return Read[v1alpha1.InstanceGroupStatus](g.Object, "status")
}

// current returns the status, if it describes the present spec.
func (g group) current() v1alpha1.InstanceGroupStatus {
	GinkgoHelper()
	live := Read[v1alpha1.InstanceGroup](g.Object)
	if live.Status.ObservedGeneration != live.Generation {
		return v1alpha1.InstanceGroupStatus{}
	}
	return live.Status
}

func condition(conditionType string, status metav1.ConditionStatus, words ...string) types.GomegaMatcher {
	return HaveField("Conditions", ContainElement(
		And(HaveField("Type", conditionType), HaveField("Status", status), HaveField("Message", Mention(words...)))))
}

// becomes waits for a state other than Ready, with that reason, unless it is empty, and a message that holds those words.
func (g group) becomes(state v1alpha1.State, reason string, words ...string) group {
	GinkgoHelper()
	Eventually(g.current).Should(And(HaveField("CurrentState", state), HaveField("Conditions", ContainElement(And(
		HaveField("Type", v1alpha1.ConditionReady), HaveField("Status", metav1.ConditionFalse),
		HaveField("Reason", Mention(reason)), HaveField("Message", Mention(words...)))))), g.String())
	return g
}

// fails waits for the state Error.
func (g group) fails(reason string, words ...string) group {
	GinkgoHelper()
	return g.becomes(v1alpha1.StateError, reason, words...)
}

// settles waits for the state Ready.
func (g group) settles() group {
	GinkgoHelper()
	Eventually(g.current).Should(HaveField("CurrentState", v1alpha1.StateReady), g.String())
	return g
}

// denies waits for a false condition whose message holds those words.
func (g group) denies(conditionType string, words ...string) group {
	GinkgoHelper()
	Eventually(g.current).Should(condition(conditionType, metav1.ConditionFalse, words...), g.String())
	return g
}

// passes counts the controller's looks at the group since it started.
func (g group) passes() float64 {
	GinkgoHelper()
	metrics, about := Scrape(), fmt.Sprintf(`instancegroup="%s/%s"`, g.Namespace, g.Name)
	return metrics.Sum("instance_manager_reconcile_success_total", about) +
		metrics.Sum("instance_manager_reconcile_fail_total", about)
}

// isLookedAt has the shared controller look at the group that many more times, so that what it has not done by then, it
// has decided against.
func (g group) isLookedAt(times int) group {
	GinkgoHelper()
	for range times {
		before := g.passes()
		g.Edit(fmt.Sprintf(`metadata: {annotations: {example.com/nudge: "%v"}}`, before))
		Eventually(g.passes).Should(BeNumerically(">", before))
	}
	return g
}

// isDeleted deletes the group, and expects it to take all that is named after it along.
func (g group) isDeleted() {
	GinkgoHelper()
	g.Remove()
	g.Goes()
	Expect(g.remains()).To(BeEmpty())
}
