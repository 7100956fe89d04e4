package spec

import (
	"strconv"
	"strings"
	"time"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/names"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/userdata"
)

const (
	maxTemplateName      = 128
	maxConfigurationName = 255
	withConfiguration    = "with a launch configuration"
)

func prepareEKS(f field, group *v1alpha1.InstanceGroup, defaultType string) {
	eks := group.Spec.EKS
	typeGiven := eks.Type == v1alpha1.TypeLaunchTemplate || eks.Type == v1alpha1.TypeLaunchConfiguration
	if !typeGiven {
		if eks.Type != "" && !strings.EqualFold(eks.Type, defaultType) {
			f.at("type").notef("is %.64q, not exactly %s or %s, and counts as %s",
				eks.Type, v1alpha1.TypeLaunchTemplate, v1alpha1.TypeLaunchConfiguration, defaultType)
		}
		eks.Type = defaultType
	}
	f.sizes(eks.MinSize, eks.MaxSize, 0)

	c, config := f.at("configuration"), eks.Configuration
	if !c.required(config != nil) {
		return
	}
	if c.at("clusterName").required(config.ClusterName != "") {
		checkName(f.metadata().at("name"), names.Of(config.ClusterName, group), eks.Type)
	}
	c.at("subnets").required(len(config.Subnets) > 0)
	c.at("securityGroups").required(len(config.SecurityGroups) > 0)
	c.at("image").required(config.Image != "")
	c.at("instanceType").required(config.InstanceType != "")
	respell(&config.Image, "latest")

	checkRole(c, group)
	checkLaunch(c, config, eks.Type)
	prepareVolumes(c.at("volumes"), eks, typeGiven)
	prepareBoot(c, config)
	checkNodeLabels(c, group)
	checkGroupTags(c.at("tags"), group)
	prepareMixed(c.at("mixedInstancesPolicy"), eks)
	checkSpot(c, eks)
	checkWarmPool(f.at("warmPool"), eks)
	prepareHooks(c.at("lifecycleHooks"), config.LifecycleHooks)
	config.SuspendProcesses = knownSet(c.at("suspendProcesses"), config.SuspendProcesses, Processes)
	config.MetricsCollection = knownSet(c.at("metricsCollection"), config.MetricsCollection, Metrics)
	noteAnnotations(f, group)
}

func noteAnnotations(f field, group *v1alpha1.InstanceGroup) {
	named, family := group.Annotations[v1alpha1.AnnotationOSFamily], userdata.FamilyOf(group)
	if named != "" && !strings.EqualFold(named, string(family)) {
		f.annotation(v1alpha1.AnnotationOSFamily).notef("is %.64q, but the nodes are set up as %s", named, string(family))
	}
	if group.Annotations[v1alpha1.AnnotationPrefixAssignment] == "true" &&
		group.Annotations[v1alpha1.AnnotationCustomNetworking] != "true" {
		f.annotation(v1alpha1.AnnotationPrefixAssignment).unused("without " + v1alpha1.AnnotationCustomNetworking)
	}
}

func checkName(f field, owner names.Owner, launchType string) {
	most := maxTemplateName
	if launchType == v1alpha1.TypeLaunchConfiguration {
		most = maxConfigurationName
	}
	if length := len(owner.Stamped(time.Time{})); length > most {
		f.faultf("gives the %s a name of %d characters, with the cluster, the namespace and a time, and AWS allows %d",
			launchType, length, most)
	}
}

func checkRole(c field, group *v1alpha1.InstanceGroup) {
	config := group.Spec.EKS.Configuration
	if config.RoleName == "" {
		if config.InstanceProfileName != "" {
			c.at("instanceProfileName").unused("without roleName")
		}
		for i, policy := range config.ManagedPolicies {
			c.at("managedPolicies").item(i).required(policy != "")
		}
		return
	}
	if config.InstanceProfileName == "" {
		c.at("instanceProfileName").faultf("is required with roleName")
	}
	if len(config.ManagedPolicies) > 0 {
		c.at("managedPolicies").unused("with roleName")
	}
	if strings.EqualFold(group.Annotations[v1alpha1.AnnotationIRSA], "true") {
		c.annotation(v1alpha1.AnnotationIRSA).unused("with roleName")
	}
}

func checkSpot(c field, eks *v1alpha1.EKSSpec) {
	config, onTemplate := eks.Configuration, eks.Type == v1alpha1.TypeLaunchTemplate
	if onTemplate && config.UseSpotPrice && config.MixedInstancesPolicy != nil {
		c.at("useSpotPrice").faultf("cannot be combined with mixedInstancesPolicy, whose spotRatio asks for spot instances")
	}
	if config.SpotPrice == "" || onTemplate && !config.UseSpotPrice {
		return
	}
	if price, err := strconv.ParseFloat(config.SpotPrice, 64); err != nil || !(price > 0 && price < maxSize) {
		c.at("spotPrice").faultf("is %.64q, and must be a price above 0, such as 0.25", config.SpotPrice)
	}
}

func checkWarmPool(f field, eks *v1alpha1.EKSSpec) {
	pool, config := eks.WarmPool, eks.Configuration
	if pool == nil {
		return
	}
	f.at("minSize").between(pool.MinSize, 0, maxSize)
	f.at("maxSize").between(pool.MaxSize, -1, maxSize)
	switch {
	case config.MixedInstancesPolicy != nil:
		f.faultf("cannot be combined with mixedInstancesPolicy")
	case config.SpotPrice != "":
		f.faultf("cannot be combined with spotPrice")
	case config.UseSpotPrice:
		f.faultf("cannot be combined with useSpotPrice")
	}
}
