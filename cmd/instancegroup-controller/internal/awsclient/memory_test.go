package awsclient_test

import (
	"context"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/awsclient"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/fakeaws"
)

var _ = Describe("Memory", func() {
	var (
		fake   *fakeaws.AWS
		a      account
		client *awsclient.Client
	)
	BeforeEach(func() {
		fake, a = startFake(fakeaws.Options{})
		client = a.connect(unhurried)
	})

	It("holds a read for one pass, until a step outdates it", func() {
		activity := func(action string) func() float64 {
			return counted("aws_api_cache_activity", map[string]string{"service": "iam", "operation": "GetRole", "action": action})
		}
		hits, misses := activity("hit"), activity("miss")
		flushes := counted("aws_api_cache_flushes", map[string]string{"service": "iam", "operation": "GetRole"})

		aws := client.Pass()
		Expect(aws.Role(ctx, "web")).To(BeNil())
		fake.AddRole(fakeaws.Role{Name: "web"})
		do(aws, cloud.CreateInstanceProfile{Name: "other"})
		Expect(aws.Role(ctx, "web")).To(BeNil())
		Expect(client.Pass().Role(ctx, "web")).NotTo(BeNil())

		fake.Deny("DeleteRole", "")
		Expect(aws.Do(ctx, cloud.DeleteRole{Name: "other"})).NotTo(Succeed())
		Expect(aws.Role(ctx, "web")).NotTo(BeNil())
		Expect([]float64{hits(), misses(), flushes()}).To(Equal([]float64{1, 3, 1}))
	})

	It("shares a fact between passes, but not its absence", func() {
		Expect(client.Pass().Parameter(ctx, "/image")).To(BeEmpty())
		fake.SetParameter("/image", "ami-1")
		Expect(client.Pass().Parameter(ctx, "/image")).To(Equal("ami-1"))
		fake.SetParameter("/image", "ami-2")
		Expect(client.Pass().Parameter(ctx, "/image")).To(Equal("ami-1"))
	})

	It("lets a fact age, but never within a pass", func() {
		options := unhurried
		options.FactAge = time.Millisecond
		client = a.connect(options)
		first := client.Pass()
		Expect(first.Cluster(ctx, cluster)).To(having("Version", "1.32"))
		fake.AddCluster(fakeaws.Cluster{Name: cluster, Version: "1.33", Partition: "aws-cn", IPv6: true})

		Eventually(func() (*cloud.Cluster, error) { return client.Pass().Cluster(ctx, cluster) }).Should(
			And(having("Version", "1.33"), having("Partition", "aws-cn"), having("ServiceIPv6CIDR", Not(BeEmpty()))))
		Expect(first.Cluster(ctx, cluster)).To(having("Version", "1.32"))
	})

	It("makes one call for all who ask at once, even if the first gives up", func() {
		impatient, giveUp := context.WithCancel(ctx)
		defer giveUp()
		answer := make(chan struct{})
		fake.AfterCall(func(fakeaws.Call) bool {
			giveUp()
			<-answer
			return false
		})
		Expect(errorOf(client.Pass().Cluster(impatient, cluster))).To(beOfKind(cloud.Failed))

		var others sync.WaitGroup
		for range 10 {
			others.Go(func() {
				defer GinkgoRecover()
				Expect(client.Pass().Cluster(ctx, cluster)).To(having("AuthenticationMode", "API"))
			})
		}
		close(answer)
		others.Wait()
		Expect(fake.Calls("")).To(HaveLen(1))
	})
})
