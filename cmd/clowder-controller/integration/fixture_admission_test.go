package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/quintet-io/quintet/internal/fixture"
)

// refuseToRecordJobs has a policy refuse any status that lists a Job in the spec's namespace, until it is allowed.
func refuseToRecordJobs() (allow func()) {
	GinkgoHelper()
	trial := invocations.Named("trial").Create(`spec: {appName: none, disabled: true}`)
	const listsAJob = "has(object.status.jobMap) && size(object.status.jobMap) > 0"
	return Refuse("UPDATE", "clowdjobinvocations/status", listsAJob, func() error {
		status := MergePatch(`status: {completed: false, jobMap: {job: Invoked}}`)
		return cluster.Client.Status().Patch(ctx, trial.Manifest(), status, client.DryRunAll)
	})
}
