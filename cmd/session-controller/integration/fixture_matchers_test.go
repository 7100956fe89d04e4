package integration_test

import (
	"strings"
	"time"

	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gcustom"
	"github.com/onsi/gomega/types"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
	. "github.com/quintet-io/quintet/internal/fixture"
)

const (
	notReady   = v1alpha1.StateNotReady
	running    = v1alpha1.StateRunning
	failed     = v1alpha1.StateFailed
	hibernated = v1alpha1.StateHibernated
	succeeded  = v1alpha1.StateSucceeded
)

// aStatusThat wraps a matcher of a status, so that a failure shows the whole status.
func aStatusThat(description string, matcher types.GomegaMatcher) types.GomegaMatcher {
	return gcustom.MakeMatcher(func(actual status) (bool, error) { return matcher.Match(actual) }).WithMessage(description)
}

func beIn(state v1alpha1.State) types.GomegaMatcher {
	return aStatusThat("be "+string(state), HaveField("State", state))
}

// haveCondition matches a status with that condition. The reason is a string or a matcher.
func haveCondition(conditionType string, value metav1.ConditionStatus, reason any) types.GomegaMatcher {
	return HaveField("Conditions", ContainElement(And(
		HaveField("Type", conditionType), HaveField("Status", value), HaveField("Reason", reason))))
}

// haveExplainedCondition matches a status with that condition, a reason for it, and a message that holds those words.
func haveExplainedCondition(conditionType string, value metav1.ConditionStatus, words ...string) types.GomegaMatcher {
	return HaveField("Conditions", ContainElement(And(
		HaveField("Type", conditionType), HaveField("Status", value),
		HaveField("Reason", Not(BeEmpty())), HaveField("Message", Mention(words...)))))
}

func lackCondition(conditionType string) types.GomegaMatcher {
	return HaveField("Conditions", Not(ContainElement(HaveField("Type", conditionType))))
}

// haveError matches a status whose error holds all those words.
func haveError(words ...string) types.GomegaMatcher {
	return HaveField("Error", Mention(words...))
}

func haveNoError() types.GomegaMatcher {
	return HaveField("Error", "")
}

// beAt matches a *metav1.Time.
func beAt(at time.Time) types.GomegaMatcher {
	return HaveField("Time", BeTemporally("==", at))
}

// beNamed matches a list of containers, volumes or the like that has those names, in that order.
func beNamed(names ...string) types.GomegaMatcher {
	matchers := make([]types.GomegaMatcher, len(names))
	for i, name := range names {
		matchers[i] = HaveField("Name", name)
	}
	return HaveExactElements(matchers)
}

func beQuantity(quantity string) types.GomegaMatcher {
	return HaveValue(BeComparableTo(resource.MustParse(quantity)))
}

// readAs matches a value whose YAML is that.
func readAs(expected string) types.GomegaMatcher {
	return WithTransform(yaml.Marshal, MatchYAML(strings.ReplaceAll(expected, "\t", " ")))
}
