package integration_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var (
	quotas            = kind{"v1", "ResourceQuota"}
	admissionPolicies = kind{"admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy"}
	admissionBindings = kind{"admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicyBinding"}
)

// limitJobs has a quota admit only so many Jobs, until it is lifted.
func limitJobs(count int) (lift func()) {
	GinkgoHelper()
	quota := quotas.named("team").create(fmt.Sprintf(`spec: {hard: {count/jobs.batch: "%d"}}`, count))
	quota.comesToHave(`status: {used: {count/jobs.batch: "0"}}`)
	return quota.remove
}

// refuseToRecordJobs has a policy refuse any status that lists a Job in the spec's namespace, until it is allowed.
func refuseToRecordJobs() (allow func()) {
	GinkgoHelper()
	policy := admissionPolicies.named("$NS").create(`
		spec:
			matchConstraints:
				namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: $NS}}
				resourceRules:
				- {operations: [UPDATE], apiGroups: [cloud.redhat.com], apiVersions: ["*"], resources: [clowdjobinvocations/status]}
			validations:
			- {expression: "!has(object.status.jobMap) || size(object.status.jobMap) == 0", message: on hold}`)
	admissionBindings.named("$NS").create(`spec: {policyName: $NS, validationActions: [Deny]}`)

	// Admission learns of a rule only after a moment.
	trial := invocations.named("trial").create(`spec: {appName: none, disabled: true}`)
	try := func() error {
		status := mergePatch(`status: {completed: false, jobMap: {job: Invoked}}`)
		return cluster.Client.Status().Patch(ctx, trial.manifest(), status, client.DryRunAll)
	}
	Eventually(try).Should(MatchError(ContainSubstring("on hold")))
	return func() {
		GinkgoHelper()
		policy.remove()
		Eventually(try).Should(Succeed())
	}
}
