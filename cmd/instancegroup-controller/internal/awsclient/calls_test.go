package awsclient_test

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	runtimemetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/awsclient"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/fakeaws"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/settings"
)

func retrying(retries int) settings.AWS {
	options := unhurried
	options.MaxRetries = retries
	return options
}

// counted returns how far a counter has risen since the call.
func counted(name string, labels map[string]string) func() float64 {
	read := func() float64 {
		for _, family := range must(runtimemetrics.Registry.Gather()) {
			for _, series := range family.GetMetric() {
				has := map[string]string{}
				for _, label := range series.GetLabel() {
					has[label.GetName()] = label.GetValue()
				}
				if family.GetName() == "instance_manager_"+name && maps.Equal(has, labels) {
					return series.GetCounter().GetValue()
				}
			}
		}
		return 0
	}
	before := read()
	return func() float64 { return read() - before }
}

var _ = Describe("Calls", func() {
	var (
		fake *fakeaws.AWS
		a    account
	)
	BeforeEach(func() { fake, a = startFake(fakeaws.Options{PageSize: 2}) })

	It("follow every page", func() {
		const many = 5
		aws := a.connect(unhurried).Pass()
		do(aws, append(a.groupSteps("web", 0), cloud.PutWarmPool{Group: "web", Min: many})...)
		var policies []string
		for i := range many {
			name := fmt.Sprint("web-", i)
			fake.AddSubnet(fakeaws.Subnet{Name: name})
			fake.AddSecurityGroup(fakeaws.SecurityGroup{Name: name})
			fake.AddVersion(name, fakeaws.Launch{})
			fake.AddVersion("versions", fakeaws.Launch{})
			fake.AddConfiguration(name, fakeaws.Launch{})
			do(aws, cloud.CreateScalingGroup{Name: name, Shape: a.shape(0, latest("web")), Tags: owner})
			policies = append(policies, iamPrefix+"policy/"+name)
		}
		fake.AddRole(fakeaws.Role{Name: "web", Policies: policies})

		Expect(aws.NamedSubnets(ctx, fakeaws.VPC)).To(And(HaveLen(many), ContainElement(HaveField("Name", "web-4"))))
		Expect(aws.NamedSecurityGroups(ctx, fakeaws.VPC)).To(And(HaveLen(many), ContainElement(HaveField("Name", "web-4"))))
		Expect(aws.TemplateNames(ctx, "web-")).To(HaveLen(many))
		Expect(aws.TemplateVersionNumbers(ctx, "versions")).To(HaveLen(many))
		Expect(aws.LaunchConfigurationNames(ctx, "web-")).To(HaveLen(many))
		Expect(aws.ScalingGroupsTagged(ctx, owner)).To(HaveLen(many))
		Expect(aws.AttachedPolicies(ctx, "web")).To(HaveLen(many))
		Expect(aws.WarmPool(ctx, "web")).To(having("Instances", HaveLen(many)))
		Expect(aws.InstanceTypes(ctx, "m5.")).To(And(HaveLen(4), ContainElement(m5Large)))
	})

	It("split a list that is too long for one", func() {
		aws := a.connect(unhurried).Pass()
		var numbers []int64
		for range 202 {
			numbers = append(numbers, fake.AddVersion("web", fakeaws.Launch{}))
		}
		do(aws, cloud.DeleteTemplateVersions{Template: "web", Numbers: numbers[:201]})
		Expect(aws.TemplateVersionNumbers(ctx, "web")).To(Equal(numbers[201:]))
	})

	It("send no empty list, which would mean all", func() {
		do(a.connect(unhurried).Pass(),
			cloud.SuspendProcesses{Group: "web"}, cloud.ResumeProcesses{Group: "web"}, cloud.EnterStandby{Group: "web"},
			cloud.EnableMetrics{Group: "web"}, cloud.DisableMetrics{Group: "web"})
		Expect(fake.Calls("")).To(BeEmpty())
	})

	It("are retried when throttled, and each throttle is counted", func() {
		throttles := counted("aws_api_throttle_total", map[string]string{"service": "autoscaling", "operation": "DescribeWarmPool"})
		fake.Fail(fakeaws.Fault{Code: "Throttling", Times: 2})
		Expect(a.connect(retrying(2)).Pass().WarmPool(ctx, "web")).To(BeNil())
		Expect(throttles()).To(Equal(2.0))
	})

	It("are not retried while AWS is busy with the resource", func() {
		fake.Fail(fakeaws.Fault{Code: "ResourceContention", Status: http.StatusInternalServerError})
		Expect(a.connect(retrying(5)).Pass().Do(ctx, cloud.DeleteWarmPool{Group: "web"})).To(beOfKind(cloud.NotYet))
		Expect(fake.Calls("")).To(HaveLen(1))
	})

	It("add one version when the answer is lost", func() {
		fake.AddVersion("web", fakeaws.Launch{})
		var dropped atomic.Bool
		fake.AfterWrite(func(fakeaws.Call) bool { return !dropped.Swap(true) })
		do(a.connect(retrying(1)).Pass(), cloud.AddTemplateVersion{Template: "web", Launch: a.plainLaunch()})
		Expect(fake.Writes("web")).To(HaveLen(2))
		Expect(fake.Templates("web")[0].Versions).To(HaveLen(2))
	})

	It("share one limit across passes, services and retries", func() {
		client := a.connect(settings.AWS{QPS: 0.001, Burst: 3, MaxRetries: 5})
		Expect(client.Pass().Cluster(ctx, cluster)).NotTo(BeNil())
		fake.Fail(fakeaws.Fault{Code: "ServiceFailure", Status: http.StatusInternalServerError})
		Expect(errorOf(client.Pass().Role(ctx, "web"))).To(HaveField("Code", "ServiceFailure"))
		Expect(errorOf(client.Pass().ScalingGroup(ctx, "web"))).To(
			And(beOfKind(cloud.NotYet), MatchError(ContainSubstring("--aws-qps"))))
		Expect(fake.Calls("")).To(HaveLen(3))
	})

	It("give AWS's last answer when they are cut short between retries", func() {
		fake.Throttle("", "")
		brief, cancel := context.WithCancel(ctx)
		defer cancel()
		var calls atomic.Int32
		fake.AfterCall(func(fakeaws.Call) bool {
			if calls.Add(1) == 2 {
				cancel()
			}
			return false
		})
		Expect(errorOf(a.connect(retrying(100)).Pass().Role(brief, "web"))).To(
			MatchError("iam:GetRole answered Throttling: Rate exceeded"))
	})

	It("need a region", func() {
		a.env = append(a.env, "AWS_REGION=", "AWS_DEFAULT_REGION=")
		a.setEnv()
		Expect(errorOf(awsclient.New(ctx, unhurried))).To(MatchError(ContainSubstring("AWS_REGION")))
	})
})
