package spec

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

const (
	maxHooks         = 50
	leastHeartbeat   = 30
	defaultHeartbeat = 300
	maxHeartbeat     = 7200
	maxSpotPools     = 20
	maxInstanceTypes = 40
	maxWeight        = 999
)

// Processes are the scaling processes that can be suspended, sorted.
var Processes = []string{
	"AZRebalance", "AddToLoadBalancer", "AlarmNotification", "HealthCheck", "InstanceRefresh", "Launch",
	"ReplaceUnhealthy", "ScheduledActions", "Terminate",
}

// Metrics are the group metrics that can be collected, sorted.
var Metrics = []string{
	"GroupDesiredCapacity", "GroupInServiceCapacity", "GroupInServiceInstances", "GroupMaxSize", "GroupMinSize",
	"GroupPendingCapacity", "GroupPendingInstances", "GroupStandbyCapacity", "GroupStandbyInstances",
	"GroupTerminatingCapacity", "GroupTerminatingInstances", "GroupTotalCapacity", "GroupTotalInstances",
}

var hookName = regexp.MustCompile(`^[A-Za-z0-9_/-]{0,255}$`)

// knownSet returns the known names that a list asks for, sorted.
func knownSet(f field, listed, known []string) (set []string) {
	for i, name := range listed {
		switch {
		case strings.EqualFold(name, "all"):
			set = append(set, known...)
		case slices.Contains(known, name):
			set = append(set, name)
		default:
			f.item(i).notef("has no effect, since %.64q is not a known name", name)
		}
	}
	slices.Sort(set)
	return slices.Compact(set)
}

func prepareHooks(f field, hooks []v1alpha1.LifecycleHook) {
	f.atMost(len(hooks), maxHooks, "hooks")
	seen := map[string]bool{}
	for i := range hooks {
		h, hook := f.item(i), &hooks[i]
		h.at("name").unique(hook.Name, seen)
		if !hookName.MatchString(hook.Name) {
			h.at("name").faultf("is %.64q, and must be at most 255 letters, digits, '-', '_' and '/'", hook.Name)
		}
		h.at("lifecycle").choice(&hook.Lifecycle, v1alpha1.HookLaunch, v1alpha1.HookTerminate)
		h.at("defaultResult").lenientChoice(&hook.DefaultResult, v1alpha1.HookAbandon, v1alpha1.HookContinue)
		hook.HeartbeatTimeout = cmp.Or(hook.HeartbeatTimeout, defaultHeartbeat)
		h.at("heartbeatTimeout").between(hook.HeartbeatTimeout, leastHeartbeat, maxHeartbeat)
		h.at("notificationArn").optionalARN(hook.NotificationARN)
		h.at("roleArn").optionalARN(hook.RoleARN)
	}
}

func prepareMixed(f field, eks *v1alpha1.EKSSpec) {
	policy := eks.Configuration.MixedInstancesPolicy
	if policy == nil {
		return
	}
	if eks.Type != v1alpha1.TypeLaunchTemplate {
		f.unused(withConfiguration)
	}
	prepareSpotStrategy(f, policy)
	if policy.BaseCapacity != nil {
		f.at("baseCapacity").between(*policy.BaseCapacity, 0, maxSize)
	}
	if _, valid := amount(policy.SpotRatio); !valid {
		f.at("spotRatio").notef(`is %.64q, not a number or "N%%", and counts as 0`, policy.SpotRatio.StrVal)
	}
	f.at("spotRatio").between(SpotPercent(policy), 0, 100)

	switch {
	case policy.InstancePool != nil:
		f.at("instancePool").choice(policy.InstancePool, v1alpha1.PoolSubFamilyFlexible)
		if len(policy.InstanceTypes) > 0 {
			f.at("instancePool").unused("with instanceTypes")
		}
	case len(policy.InstanceTypes) == 0:
		f.faultf("needs instanceTypes or instancePool")
	}
	distinct := map[string]bool{eks.Configuration.InstanceType: true}
	for i := range policy.InstanceTypes {
		t, weighted := f.at("instanceTypes").item(i), &policy.InstanceTypes[i]
		t.at("type").required(weighted.Type != "")
		weighted.Weight = cmp.Or(weighted.Weight, 1)
		t.at("weight").between(weighted.Weight, 1, maxWeight)
		distinct[weighted.Type] = true
	}
	f.at("instanceTypes").atMost(len(distinct), maxInstanceTypes, "types, counting instanceType")
}

func prepareSpotStrategy(f field, policy *v1alpha1.MixedInstancesPolicy) {
	switch {
	case policy.Strategy != nil:
		f.at("strategy").choice(policy.Strategy, v1alpha1.SpotCapacityOptimized, v1alpha1.SpotLowestPrice)
	case policy.SpotPools != nil:
		policy.Strategy = new(v1alpha1.SpotLowestPrice)
	default:
		policy.Strategy = new(v1alpha1.SpotCapacityOptimized)
	}
	pools := policy.SpotPools
	if pools == nil {
		return
	}
	if *policy.Strategy != v1alpha1.SpotLowestPrice {
		f.at("spotPools").faultf("needs the strategy %s", v1alpha1.SpotLowestPrice)
	}
	if *pools < 1 || *pools > maxSpotPools {
		f.at("spotPools").notef("is %d, not from 1 to %d, so AWS uses 2", *pools, maxSpotPools)
		policy.SpotPools = nil
	}
}

// SpotPercent returns the share of spot instances above the base capacity, which is 0 without a policy.
func SpotPercent(policy *v1alpha1.MixedInstancesPolicy) int64 {
	if policy == nil {
		return 0
	}
	percent, _ := amount(policy.SpotRatio)
	return percent
}

// amount returns the N of a number or of "N%". Nil is a valid 0.
func amount(value *intstr.IntOrString) (n int64, valid bool) {
	switch {
	case value == nil:
		return 0, true
	case value.Type == intstr.Int:
		return int64(value.IntVal), true
	}
	digits, isPercent := strings.CutSuffix(value.StrVal, "%")
	percent, err := strconv.ParseUint(digits, 10, 31)
	if err != nil || !isPercent {
		return 0, false
	}
	return int64(percent), true
}
