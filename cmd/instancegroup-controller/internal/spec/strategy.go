package spec

import (
	"cmp"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/handoff"
)

const (
	defaultDrainSeconds = 900
	defaultRetries      = 3
)

func prepareStrategy(f field, strategy *v1alpha1.Strategy, provisioner string) {
	byAWS := provisioner == v1alpha1.ProvisionerManaged || provisioner == v1alpha1.ProvisionerFargate
	switch {
	case strategy.Type != "":
		f.at("type").choice(&strategy.Type, v1alpha1.StrategyRollingUpdate, v1alpha1.StrategyCRD, v1alpha1.StrategyManaged)
	case byAWS:
		strategy.Type = v1alpha1.StrategyManaged
	default:
		strategy.Type = v1alpha1.StrategyRollingUpdate
		if strategy.CRD != nil {
			f.at("type").faultf("is required with a crd block: set it to crd, or remove the block")
		}
	}
	for i, window := range strategy.MaintenanceWindows {
		parseWindow(f.at("maintenanceWindows").item(i), window)
	}
	if byAWS {
		checkStrategyOfAWS(f, strategy, provisioner)
		return
	}

	switch strategy.Type {
	case v1alpha1.StrategyRollingUpdate:
		strategy.RollingUpdate = cmp.Or(strategy.RollingUpdate, &v1alpha1.RollingUpdate{})
		prepareRollingUpdate(f.at("rollingUpdate"), strategy.RollingUpdate)
		noteUnusedBlocks(f, nil, strategy.CRD, "with the type rollingUpdate")
	case v1alpha1.StrategyCRD:
		if f.at("crd").required(strategy.CRD != nil) {
			prepareCRD(f.at("crd"), strategy.CRD)
		}
		noteUnusedBlocks(f, strategy.RollingUpdate, nil, "with the type crd")
	case v1alpha1.StrategyManaged:
		f.at("type").faultf("is managed, which only eks-managed and eks-fargate can use: choose rollingUpdate or crd")
	}
}

func checkStrategyOfAWS(f field, strategy *v1alpha1.Strategy, provisioner string) {
	when := "with the provisioner " + provisioner
	noteUnusedBlocks(f, strategy.RollingUpdate, strategy.CRD, when)
	if provisioner != v1alpha1.ProvisionerFargate {
		return
	}
	if strategy.Type != v1alpha1.StrategyManaged {
		f.at("type").faultf("must be managed %s", when)
	}
	if len(strategy.MaintenanceWindows) > 0 {
		f.at("maintenanceWindows").unused(when)
	}
}

func noteUnusedBlocks(f field, rolling *v1alpha1.RollingUpdate, crd *v1alpha1.CRDStrategy, when string) {
	if rolling != nil && *rolling != (v1alpha1.RollingUpdate{}) {
		f.at("rollingUpdate").unused(when)
	}
	if crd != nil && *crd != (v1alpha1.CRDStrategy{}) {
		f.at("crd").unused(when)
	}
}

func prepareRollingUpdate(f field, rolling *v1alpha1.RollingUpdate) {
	const notAmount = `is %.64q, not a number from 0 or "N%%"`
	unavailable, valid := amount(rolling.MaxUnavailable)
	if !valid || unavailable < 0 {
		f.at("maxUnavailable").notef(notAmount+", and counts as 1", rolling.MaxUnavailable.String())
	}
	if unavailable <= 0 {
		rolling.MaxUnavailable = new(intstr.FromInt32(1))
	}
	if surge, valid := amount(rolling.MaxSurge); !valid || surge < 0 {
		f.at("maxSurge").faultf(notAmount, rolling.MaxSurge.String())
	}
	rolling.DrainTimeoutSeconds = cmp.Or(rolling.DrainTimeoutSeconds, new(int64(defaultDrainSeconds)))
	f.at("drainTimeoutSeconds").between(*rolling.DrainTimeoutSeconds, 0, maxSize)
	rolling.OnDrainTimeout = cmp.Or(rolling.OnDrainTimeout, v1alpha1.DrainTimeoutHold)
	f.at("onDrainTimeout").choice(&rolling.OnDrainTimeout, v1alpha1.DrainTimeoutHold, v1alpha1.DrainTimeoutTerminate)
}

func prepareCRD(f field, crd *v1alpha1.CRDStrategy) {
	if f.at("spec").required(crd.Spec != "") {
		if err := handoff.Check(crd); err != nil {
			f.at("spec").faultf("is not a valid template: %.300v", err)
		}
	}
	f.at("crdName").required(crd.CRDName != "")
	f.at("statusJSONPath").required(crd.StatusJSONPath != "")
	f.at("statusSuccessString").required(crd.StatusSuccessString != "")
	f.at("statusFailureString").required(crd.StatusFailureString != "")
	f.at("concurrencyPolicy").lenientChoice(&crd.ConcurrencyPolicy,
		v1alpha1.ConcurrencyForbid, v1alpha1.ConcurrencyReplace, v1alpha1.ConcurrencyAllow)
	crd.MaxRetries = cmp.Or(crd.MaxRetries, new(defaultRetries))
	if *crd.MaxRetries < -1 {
		f.at("maxRetries").notef("is %d, which is below -1, and counts as 0", *crd.MaxRetries)
		crd.MaxRetries = new(0)
	}
}
