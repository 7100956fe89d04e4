package scaling

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/spec"
)

const (
	mostTypes        = 40
	defaultSpotPools = 2
	azRebalance      = "AZRebalance"
)

// mixedPolicyOf returns the policy if it applies.
func mixedPolicyOf(group *v1alpha1.InstanceGroup) *v1alpha1.MixedInstancesPolicy {
	if group.Spec.EKS.Type != v1alpha1.TypeLaunchTemplate {
		return nil
	}
	return group.Spec.EKS.Configuration.MixedInstancesPolicy
}

func (d *decision) shape(source cloud.Source) cloud.Shape {
	eks := d.subject.Group.Spec.EKS
	shape := cloud.Shape{Min: eks.MinSize, Max: eks.MaxSize, Subnets: d.resolved.subnets, Source: source}
	if policy := mixedPolicyOf(d.subject.Group); policy != nil {
		shape.Mixed = &cloud.MixedPolicy{
			Types: d.overrides(policy), OnDemandStrategy: "prioritized", SpotStrategy: "capacity-optimized",
			OnDemandBase: ptr.Deref(policy.BaseCapacity, 0), OnDemandPercent: 100 - spec.SpotPercent(policy),
		}
		if *policy.Strategy == v1alpha1.SpotLowestPrice {
			shape.Mixed.SpotStrategy, shape.Mixed.SpotPools = "lowest-price", ptr.Deref(policy.SpotPools, defaultSpotPools)
		}
	}
	return shape
}

func (d *decision) overrides(policy *v1alpha1.MixedInstancesPolicy) (types []cloud.WeightedType) {
	add := func(name string, weight int64) {
		if !slices.ContainsFunc(types, func(t cloud.WeightedType) bool { return t.Name == name }) {
			types = append(types, cloud.WeightedType{Name: name, Weight: weight})
		}
	}
	add(d.config.InstanceType, 1)
	for _, t := range policy.InstanceTypes {
		add(t.Type, t.Weight)
	}
	for _, name := range d.resolved.siblings[:min(len(d.resolved.siblings), mostTypes-1)] {
		add(name, 1)
	}
	// AWS refuses weights that leave out a type that is running.
	running := sets.New[string]()
	if d.group != nil {
		for _, instance := range d.group.Instances {
			running.Insert(instance.Type)
		}
	}
	for _, name := range sets.List(running.Delete("")) {
		add(name, 1)
	}
	return types
}

func sameShape(want, have cloud.Shape) bool {
	have.Source.TemplateID = ""
	return want.Min == have.Min && want.Max == have.Max && sameSet(want.Subnets, have.Subnets) && want.Source == have.Source &&
		sameMix(want.Mixed, have.Mixed)
}

func sameMix(want, have *cloud.MixedPolicy) bool {
	if want == nil || have == nil {
		return want == have
	}
	return slices.Equal(want.Types, have.Types) && want.OnDemandStrategy == have.OnDemandStrategy &&
		want.SpotStrategy == have.SpotStrategy && want.OnDemandBase == have.OnDemandBase &&
		want.OnDemandPercent == have.OnDemandPercent &&
		(want.SpotStrategy != "lowest-price" || want.SpotPools == cmp.Or(have.SpotPools, defaultSpotPools))
}

// keepProcesses also suspends rebalancing while nodes are replaced, or AWS would terminate others alongside.
func (d *decision) keepProcesses(rolling bool) {
	want := sets.New(d.config.SuspendProcesses...)
	if rolling {
		want.Insert(azRebalance)
	}
	have := sets.New(d.group.SuspendedProcesses...).Intersection(sets.New(spec.Processes...))
	if missing := want.Difference(have); len(missing) > 0 {
		d.plan.Add(cloud.SuspendProcesses{Group: d.group.Name, Processes: sets.List(missing)})
	}
	if extra := have.Difference(want); len(extra) > 0 {
		d.plan.Add(cloud.ResumeProcesses{Group: d.group.Name, Processes: sets.List(extra)})
	}
}

func (d *decision) keepMetrics() {
	want, have := sets.New(d.config.MetricsCollection...), sets.New(d.group.Metrics...)
	if !have.IsSuperset(want) {
		d.plan.Add(cloud.EnableMetrics{Group: d.group.Name, Metrics: sets.List(want)})
	}
	if extra := have.Difference(want); len(extra) > 0 {
		d.plan.Add(cloud.DisableMetrics{Group: d.group.Name, Metrics: sets.List(extra)})
	}
}

func (d *decision) wantedHooks() (hooks []cloud.Hook) {
	transitions := map[string]string{
		v1alpha1.HookLaunch: "autoscaling:EC2_INSTANCE_LAUNCHING", v1alpha1.HookTerminate: "autoscaling:EC2_INSTANCE_TERMINATING",
	}
	for _, h := range d.config.LifecycleHooks {
		hooks = append(hooks, cloud.Hook{
			Name: h.Name, Transition: transitions[h.Lifecycle], DefaultResult: h.DefaultResult, HeartbeatSeconds: h.HeartbeatTimeout,
			NotificationARN: h.NotificationARN, RoleARN: h.RoleARN, Metadata: h.Metadata,
		})
	}
	return hooks
}

func (d *decision) keepHooks() {
	unwanted := map[string]cloud.Hook{}
	for _, hook := range d.hooks {
		unwanted[hook.Name] = hook
	}
	for _, hook := range d.wantedHooks() {
		have := unwanted[hook.Name]
		if hook.RoleARN == "" || hook.NotificationARN == "" {
			have.RoleARN = hook.RoleARN // AWS cannot clear a role, and has no use for one without a target.
		}
		if have != hook {
			d.plan.Add(cloud.PutHook{Group: d.group.Name, Hook: hook})
		}
		delete(unwanted, hook.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(unwanted)) {
		d.plan.Add(cloud.DeleteHook{Group: d.group.Name, Name: name})
	}
}
