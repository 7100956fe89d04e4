package fakeaws_test

import (
	"net/http"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/fakeaws"
)

var _ = Describe("A call", func() {
	const (
		create     = "autoscaling:CreateAutoScalingGroup MaxSize=1 VPCZoneIdentifier=subnet-1 "
		update     = "autoscaling:UpdateAutoScalingGroup AutoScalingGroupName=web "
		mixed      = " MixedInstancesPolicy.LaunchTemplate."
		addVersion = "ec2:CreateLaunchTemplateVersion LaunchTemplateName=web "
	)

	DescribeTable("is refused, and changes nothing", func(query, words string) {
		start(fakeaws.Options{})
		fake.AddVersion("stale", fakeaws.Launch{Image: "ami-gone", InstanceType: "m5.large"})
		fake.AddVersion("spot", fakeaws.Launch{Image: launch.Image, InstanceType: "m5.large", MarketType: "spot"})
		Eventually(members).Should(HaveEach("InService 1"))
		before := fake.Snapshot()
		Expect(ask(query)).To(ContainSubstring(words))
		Expect(fake.Snapshot()).To(Equal(before))
	},
		Entry("with a long role name", "iam:CreateRole RoleName="+strings.Repeat("r", 65), "between 1 and 64"),
		Entry("with a role name in another case", "iam:CreateRole RoleName=NODES AssumeRolePolicyDocument={}", "EntityAlreadyExists"),
		Entry("for a role in a profile", "iam:DeleteRole RoleName=nodes", "DeleteConflict"),
		Entry("for a second role", "iam:AddRoleToInstanceProfile RoleName=nodes InstanceProfileName=nodes", "LimitExceeded"),
		Entry("with too much user data", addVersion+"LaunchTemplateData.UserData="+strings.Repeat("AAAA", 5462), "limited to 16384"),
		Entry("with a hop limit of 0", addVersion+"LaunchTemplateData.MetadataOptions.HttpPutResponseHopLimit=0", "between 1 and 64"),
		Entry("for the default version", "ec2:DeleteLaunchTemplateVersions LaunchTemplateName=web LaunchTemplateVersion.1=1",
			"default version cannot be deleted"),
		Entry("with a colon in a group's name", create+"AutoScalingGroupName=a:b", "colon"),
		Entry("with an unknown image", create+"AutoScalingGroupName=db LaunchTemplate.LaunchTemplateName=stale", "ami-gone"),
		Entry("with a spot template in a mixed policy", update+mixed+"LaunchTemplateSpecification.LaunchTemplateName=spot",
			"Incompatible launch template"),
		Entry("with weights that leave out a running type", update+mixed+"LaunchTemplateSpecification.LaunchTemplateName=web"+
			mixed+"Overrides.member.1.InstanceType=c5.large"+mixed+"Overrides.member.1.WeightedCapacity=1", "m5.large has none"),
		Entry("with a reserved tag", "autoscaling:CreateOrUpdateTags Tags.member.1.ResourceId=web Tags.member.1.Key=aws:x", "reserved"),
		Entry("with a short heartbeat", "autoscaling:PutLifecycleHook AutoScalingGroupName=web LifecycleHookName=h HeartbeatTimeout=29",
			"between 30 and 7200"),
		Entry("for a group with instances", "autoscaling:DeleteAutoScalingGroup AutoScalingGroupName=web", "ResourceInUse"),
	)

	It("cannot use a profile that has not spread", func() {
		start(fakeaws.Options{Delays: fakeaws.Delays{Propagation: time.Hour}})
		do("iam:RemoveRoleFromInstanceProfile RoleName=nodes InstanceProfileName=nodes")
		do("iam:AddRoleToInstanceProfile RoleName=nodes InstanceProfileName=nodes")
		Expect(ask(create + "AutoScalingGroupName=db LaunchTemplate.LaunchTemplateName=web")).
			To(ContainSubstring("Invalid IAM Instance Profile"))
	})

	It("cannot delete two Fargate profiles at once", func() {
		start(fakeaws.Options{})
		fake.AddCluster(fakeaws.Cluster{Name: "prod", FargateProfiles: map[string]*fakeaws.FargateProfile{
			"a": {Name: "a", Status: "ACTIVE", Held: true}, "b": {Name: "b", Status: "ACTIVE"},
		}})
		Expect(send("eks", http.MethodDelete, "/clusters/prod/fargate-profiles/a", "")).To(ContainSubstring(`"status":"DELETING"`))
		Expect(send("eks", http.MethodDelete, "/clusters/prod/fargate-profiles/b", "")).To(ContainSubstring("ResourceInUseException"))
	})

	It("is paged", func() {
		start(fakeaws.Options{PageSize: 1})
		fake.AddVersion("web-2", launch)
		fake.AddVersion("api", launch)
		const list = "ec2:DescribeLaunchTemplates Filter.1.Name=launch-template-name Filter.1.Value.1=web*"
		Expect(ask(list)).To(And(ContainSubstring(">web<"), Not(ContainSubstring(">web-2<")), ContainSubstring("<nextToken>1<")))
		Expect(ask(list + " NextToken=1")).To(And(ContainSubstring(">web-2<"), Not(ContainSubstring("nextToken"))))
	})

	It("is throttled once its operation's bucket is empty", func() {
		start(fakeaws.Options{Rate: 1e-6, Burst: 1})
		do("ec2:DescribeSubnets")
		do("iam:GetRole RoleName=nodes")
		Expect(ask("ec2:DescribeSubnets")).To(ContainSubstring("RequestLimitExceeded"))
		Expect(ask("iam:GetRole RoleName=nodes")).To(ContainSubstring("Throttling"))
	})

	It("is denied for one resource alone, until that is lifted", func() {
		start(fakeaws.Options{})
		lift := fake.Deny("CreateInstanceProfile", "db")
		do("iam:CreateInstanceProfile InstanceProfileName=api")
		Expect(ask("iam:CreateInstanceProfile InstanceProfileName=db")).To(ContainSubstring("AccessDenied"))
		lift()
		do("iam:CreateInstanceProfile InstanceProfileName=db")
		Expect(fake.Writes("db")).To(HaveExactElements(HaveField("Code", "AccessDenied"), HaveField("Code", "")))
	})

	It("takes effect when its answer is dropped, and only once for one token", func() {
		start(fakeaws.Options{})
		remove := fake.AfterWrite(func(fakeaws.Call) bool { return true })
		Expect(ask(addVersion + "ClientToken=t")).Error().To(HaveOccurred())
		Expect(fake.Templates("web")[0].Versions).To(HaveLen(2))
		remove()
		Expect(ask(addVersion + "ClientToken=t")).To(ContainSubstring("<versionNumber>2<"))
		Expect(ask(addVersion + "ClientToken=t VersionDescription=other")).To(ContainSubstring("IdempotentParameterMismatch"))
	})
})
