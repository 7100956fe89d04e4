package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/quintet-io/quintet/internal/fixture"
)

// twoJobs are jobs that run only when they are invoked.
const twoJobs = `jobs: [{name: migrate, podSpec: {image: "shop:1"}}, {name: seed, podSpec: {image: "shop:1"}}]`

type invocation struct{ reporter }

func invoke(name string, fields ...string) invocation {
	GinkgoHelper()
	return invocation{reporter{invocations.Named(name).Create(withSpec(fields...))}}
}

func (i invocation) jobs() []Object {
	GinkgoHelper()
	return Jobs.All(client.MatchingLabels{"clowdjob": i.Name})
}

// starts waits until the invocation has that many Jobs, and has recorded them and no others.
func (i invocation) starts(count int) []Object {
	GinkgoHelper()
	Eventually(i.jobMap).Should(HaveLen(count))
	started := i.jobs()
	Expect(started).To(HaveLen(count))
	for _, job := range started {
		Expect(i.jobMap()).To(HaveKey(job.Name))
	}
	return started
}

func (i invocation) jobMap() map[string]string {
	GinkgoHelper()
	states, _, err := unstructured.NestedStringMap(i.Live(), "status", "jobMap")
	return Must(states, err)
}

// complete has a Job's pod succeed.
func complete(job Object) {
	GinkgoHelper()
	itsPods := func() []Object { return Pods.All(client.MatchingLabels{"job-name": job.Name}) }
	Eventually(itsPods).Should(HaveLen(1))
	pod := itsPods()[0]
	pod.ComesToHave(`status: {phase: Running}`)
	Expect(cluster.Node.EndPod(ctx, client.ObjectKey{Namespace: pod.Namespace, Name: pod.Name}, 0)).To(Succeed())
}

// expire has a Job fail.
func expire(job Object) {
	GinkgoHelper()
	job.Edit(`spec: {activeDeadlineSeconds: 1}`)
}
