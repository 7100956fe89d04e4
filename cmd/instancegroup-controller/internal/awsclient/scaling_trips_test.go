package awsclient_test

import (
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
)

func groupNamed(aws cloud.API, name string) func() any {
	return func() any { return must(aws.ScalingGroup(ctx, name)) }
}

func settingTrips(a account, aws cloud.API) []trip {
	const name = "settings"
	do(aws, cloud.CreateTemplate{Name: name, Launch: a.plainLaunch()}, cloud.CreateScalingGroup{
		Name: "half-tagged", Shape: a.shape(0, latest(name)), Tags: map[string]string{"owner": owner["owner"]},
	})
	group := groupNamed(aws, name)
	tagged := func() any { return must(aws.ScalingGroupsTagged(ctx, owner)) }
	pool := func() any { return must(aws.WarmPool(ctx, name)) }
	processes, metrics := []string{"AZRebalance", "ScheduledActions"}, []string{"GroupMinSize", "GroupMaxSize"}
	return []trip{
		{
			step: cloud.CreateScalingGroup{Name: name, Shape: a.shape(0, latest(name)), Tags: owner}, read: tagged,
			want: ConsistOf(And(HaveField("Name", name), HaveField("Subnets", ConsistOf(a.subnet)), HaveField("Unpropagated", BeEmpty()))),
		},
		{
			step: cloud.SetTags{Group: name, Tags: map[string]string{"owner": "", "new": "1"}}, read: group,
			want: having("Tags", map[string]string{"owner": "", "new": "1", "with space": "a=b"}),
		},
		{
			step: cloud.DeleteTags{Group: name, Keys: []string{"owner", "with space"}}, read: group,
			want: having("Tags", map[string]string{"new": "1"}),
		},
		{
			step: cloud.SuspendProcesses{Group: name, Processes: processes}, read: group,
			want: having("SuspendedProcesses", ConsistOf(processes)),
		},
		{
			step: cloud.ResumeProcesses{Group: name, Processes: processes[:1]}, read: group,
			want: having("SuspendedProcesses", processes[1:]),
		},
		{step: cloud.EnableMetrics{Group: name, Metrics: metrics}, read: group, want: having("Metrics", ConsistOf(metrics))},
		{cloud.DisableMetrics{Group: name, Metrics: metrics[:1]}, group, having("Metrics", metrics[1:]), "the operation"},
		{step: cloud.PutWarmPool{Group: name, Min: 1, MaxPrepared: 3}, read: group, want: having("HasWarmPool", true)},
		{
			step: cloud.PutWarmPool{Group: name, MaxPrepared: -1}, read: pool,
			want: And(having("Min", BeZero()), having("MaxPrepared", int64(-1))),
		},
		{step: cloud.DeleteWarmPool{Group: name}, read: pool, want: BeNil()},
		{step: cloud.DeleteScalingGroup{Name: name}, read: group, want: BeNil()},
	}
}

func sourceTrips(a account, aws cloud.API) []trip {
	const name = "sources"
	do(aws, cloud.CreateTemplate{Name: name, Launch: a.plainLaunch()},
		cloud.CreateLaunchConfiguration{Name: name, Launch: a.plainLaunch()})
	configured, templated := a.shape(0, cloud.Source{Configuration: name}), a.shape(0, latest(name))
	templated.Source.TemplateID = must(aws.LatestTemplateVersion(ctx, name)).TemplateID
	mixed := templated
	mixed.Mixed = &cloud.MixedPolicy{
		Types:            []cloud.WeightedType{{Name: "m5.large", Weight: 1}, {Name: "m5.xlarge", Weight: 2}},
		OnDemandStrategy: "prioritized", SpotStrategy: "lowest-price", OnDemandBase: 1, SpotPools: 3,
	}
	group := groupNamed(aws, name)
	const lack = "the clearing of a source"
	return []trip{
		{
			step: cloud.CreateScalingGroup{Name: "mixed", Shape: mixed}, read: groupNamed(aws, "mixed"),
			want: having("Mixed", mixed.Mixed),
		},
		{step: cloud.CreateScalingGroup{Name: name, Shape: configured}, read: group, want: having("Shape", configured)},
		{step: cloud.UpdateScalingGroup{Name: name, Shape: templated}, read: group, want: having("Shape", templated)},
		{cloud.UpdateScalingGroup{Name: name, Shape: mixed}, group, having("Shape", mixed), lack},
		{cloud.UpdateScalingGroup{Name: name, Shape: templated}, group, having("Shape", templated), lack},
		{cloud.UpdateScalingGroup{Name: name, Shape: mixed}, group, having("Shape", mixed), lack},
		{cloud.UpdateScalingGroup{Name: name, Shape: configured}, group, having("Shape", configured), lack},
	}
}

func hookTrips(a account, aws cloud.API) []trip {
	const name = "hooked"
	do(aws, a.groupSteps("unhooked", 0)...)
	plain := cloud.Hook{
		Name: "drain", Transition: "autoscaling:EC2_INSTANCE_TERMINATING", DefaultResult: "CONTINUE", HeartbeatSeconds: 300,
	}
	longer, rich := plain, plain
	longer.HeartbeatSeconds = 600
	rich.NotificationARN, rich.Metadata = "arn:aws:sqs:us-west-2:123456789012:drains", "web"
	rich.RoleARN, _ = newRole(aws, name, "autoscaling.amazonaws.com")
	hooks := hooksOf(aws, name)
	const lack = "a hook's target, role and metadata"
	return []trip{
		{
			step: cloud.CreateScalingGroup{Name: name, Shape: a.shape(0, latest("unhooked")), Hooks: []cloud.Hook{plain}},
			read: hooks, want: ConsistOf(plain), motoLacks: "hooks at creation",
		},
		{cloud.PutHook{Group: name, Hook: rich}, hooks, ConsistOf(rich), lack},
		{cloud.PutHook{Group: name, Hook: plain}, hooks, ConsistOf(plain), lack},
		{cloud.DeleteScalingGroup{Name: name}, hooks, BeEmpty(), "hooks at creation"},
		{
			step: cloud.PutHook{Group: "unhooked", Hook: longer}, read: hooksOf(aws, "unhooked"),
			want: ConsistOf(And(HaveField("Transition", plain.Transition), HaveField("HeartbeatSeconds", int64(600)))),
		},
		{step: cloud.DeleteHook{Group: "unhooked", Name: plain.Name}, read: hooksOf(aws, "unhooked"), want: BeEmpty()},
	}
}

func hooksOf(aws cloud.API, group string) func() any {
	return func() any { return must(aws.LifecycleHooks(ctx, group)) }
}

func instanceTrips(a account, aws cloud.API) []trip {
	const name = "running"
	do(aws, a.groupSteps(name, 2)...)
	instances := must(aws.ScalingGroup(ctx, name)).Instances
	Expect(instances).To(HaveEach(And(
		HaveField("Type", "m5.large"), HaveField("Weight", int64(1)), HaveField("Source.Template", name), HaveField("Unhealthy", false),
	)))
	first, second := instances[0].ID, instances[1].ID
	holding := func(count int, matcher OmegaMatcher) OmegaMatcher {
		return And(having("Desired", int64(2)), having("Instances", And(HaveLen(count), matcher)))
	}
	group := groupNamed(aws, name)
	return []trip{
		{step: cloud.TerminateInstance{ID: first}, read: group, want: holding(2, Not(ContainElement(HaveField("ID", first))))},
		{
			step: cloud.EnterStandby{Group: name, Instances: []string{second}}, read: group,
			want: holding(3, ContainElement(And(HaveField("ID", second), HaveField("State", "Standby")))),
		},
		{step: cloud.TerminateInstance{ID: second}, read: group, want: holding(2, HaveEach(HaveField("State", "InService")))},
	}
}
