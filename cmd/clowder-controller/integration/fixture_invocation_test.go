package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// twoJobs are jobs that run only when they are invoked.
const twoJobs = `jobs: [{name: migrate, podSpec: {image: "shop:1"}}, {name: seed, podSpec: {image: "shop:1"}}]`

type invocation struct{ object }

func invoke(name string, fields ...string) invocation {
	GinkgoHelper()
	return invocation{invocations.named(name).create(withSpec(fields...))}
}

func (i invocation) jobs() []object {
	GinkgoHelper()
	return jobs.all(client.MatchingLabels{"clowdjob": i.name})
}

// starts waits until the invocation has that many Jobs, and has recorded them and no others.
func (i invocation) starts(count int) []object {
	GinkgoHelper()
	Eventually(i.jobMap).Should(HaveLen(count))
	started := i.jobs()
	Expect(started).To(HaveLen(count))
	for _, job := range started {
		Expect(i.jobMap()).To(HaveKey(job.name))
	}
	return started
}

func (i invocation) jobMap() map[string]string {
	GinkgoHelper()
	states, _, err := unstructured.NestedStringMap(i.live(), "status", "jobMap")
	return must(states, err)
}

// complete has a Job's pod succeed.
func complete(job object) {
	GinkgoHelper()
	itsPods := func() []object { return pods.all(client.MatchingLabels{"job-name": job.name}) }
	Eventually(itsPods).Should(HaveLen(1))
	pod := itsPods()[0]
	pod.comesToHave(`status: {phase: Running}`)
	Expect(cluster.Node.EndPod(ctx, client.ObjectKey{Namespace: pod.namespace, Name: pod.name}, 0)).To(Succeed())
}

// expire has a Job fail.
func expire(job object) {
	GinkgoHelper()
	job.edit(`spec: {activeDeadlineSeconds: 1}`)
}
