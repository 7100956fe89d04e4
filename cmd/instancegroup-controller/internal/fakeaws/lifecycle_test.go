package fakeaws_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/fakeaws"
)

var _ = Describe("A group", func() {
	const named = " AutoScalingGroupName=web "
	var first string

	BeforeEach(func() {
		start(fakeaws.Options{Delays: fakeaws.Delays{Delete: time.Hour}})
		Eventually(members).Should(ConsistOf("InService 1", "InService 1"))
		first = web().Instances[0].ID
	})

	It("replaces an instance from the latest version, and shows a watcher each step", func() {
		var seen []string
		fake.AddVersion("web", launch)
		stop := fake.Watch("web", func(g *fakeaws.Group) {
			seen = append(seen, g.Instances[0].State+" "+g.Instances[len(g.Instances)-1].State)
		})
		terminate(first)
		Eventually(members).Should(ConsistOf("InService 1", "InService 2"))
		stop()
		Expect(seen).To(HaveExactElements("Terminating InService", "InService InService", "InService Pending", "InService InService"))
	})

	It("launches in place of an instance in standby", func() {
		do("autoscaling:EnterStandby" + named + "ShouldDecrementDesiredCapacity=false InstanceIds.member.1=" + first)
		Eventually(members).Should(ConsistOf("Standby 1", "InService 1", "InService 1"))
		do("autoscaling:ExitStandby" + named + "InstanceIds.member.1=" + first)
		Eventually(members).Should(HaveEach("InService 1"))
		Expect(web().Desired).To(BeEquivalentTo(3))
	})

	It("launches nothing while Launch is suspended", func() {
		do("autoscaling:SuspendProcesses" + named + "ScalingProcesses.member.1=Launch")
		do("autoscaling:SetDesiredCapacity" + named + "DesiredCapacity=3")
		Expect(members()).To(HaveLen(2))
		do("autoscaling:ResumeProcesses" + named)
		Expect(members()).To(HaveLen(3))
	})

	It("reports a launch that fails", func() {
		fake.AddVersion("web", fakeaws.Launch{Image: "ami-gone", InstanceType: "m5.large"})
		terminate(first)
		Expect(members()).To(HaveLen(1))
		Expect(ask("autoscaling:DescribeScalingActivities" + named + "MaxRecords=1")).
			To(And(ContainSubstring(">Failed<"), ContainSubstring("ami-gone")))
	})

	It("holds an instance for a hook", func() {
		do("autoscaling:PutLifecycleHook" + named + "LifecycleHookName=h LifecycleTransition=autoscaling:EC2_INSTANCE_TERMINATING")
		terminate(first)
		Eventually(members).Should(ConsistOf("Terminating:Wait 1", "InService 1", "InService 1"))
		do("autoscaling:CompleteLifecycleAction" + named + "LifecycleHookName=h LifecycleActionResult=CONTINUE InstanceId=" + first)
		Expect(members()).To(HaveLen(2))
	})

	It("takes a warm instance even if it is outdated", func() {
		do("autoscaling:PutWarmPool" + named + "MinSize=1 MaxGroupPreparedCapacity=0")
		fake.AddVersion("web", launch)
		fake.SetDesired("web", 4)
		Eventually(members).Should(ConsistOf("InService 1", "InService 1", "InService 1", "InService 2"))
		do("autoscaling:DeleteWarmPool" + named + "ForceDelete=true")
		Expect(ask("autoscaling:DescribeWarmPool" + named)).To(ContainSubstring("PendingDelete"))
	})

	It("takes time to be deleted", func() {
		do("autoscaling:DeleteAutoScalingGroup" + named + "ForceDelete=true")
		Eventually(members).Should(BeEmpty())
		Expect(ask("autoscaling:DescribeAutoScalingGroups")).To(ContainSubstring("Delete in progress"))
	})

	It("is loaded from a file of answers", func() {
		Expect(fake.Load("testdata/answers.json", 1)).To(Succeed())
		Expect(fake.Cluster("old")).To(And(HaveField("Partition", "aws-cn"), HaveField("Version", "1.31")))
		Expect(fake.Role("old-db").Policies).To(HaveLen(1))
		group := fake.Group("old-db")
		Expect(group).To(And(HaveField("Tags", HaveKeyWithValue("team", "data")), HaveField("Suspended", ConsistOf("AZRebalance"))))
		Expect(group.Instances).To(ConsistOf(And(
			HaveField("Source", fakeaws.Source{TemplateID: "lt-1", Template: "old-db-1", Version: "7"}),
			HaveField("Launch", fakeaws.Launch{
				Image: "ami-old", InstanceType: "r5.large", UserData: "hello", Profile: "old-db", SecurityGroups: []string{"sg-old"},
				Volumes: []fakeaws.Volume{{Device: "/dev/xvda", Size: 80, Encrypted: new(true)}},
			}),
		)))
	})
})
