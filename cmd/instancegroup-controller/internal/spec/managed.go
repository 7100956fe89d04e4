package spec

import (
	"maps"
	"slices"
	"strings"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

const (
	maxNodeGroupName = 63
	maxSelectors     = 5
)

func checkManaged(f field, group *v1alpha1.InstanceGroup) {
	managed := group.Spec.Managed
	f.metadata().at("name").noLongerThan(group.Name, maxNodeGroupName)
	f.sizes(managed.MinSize, managed.MaxSize, 1)
	c, config := f.at("configuration"), managed.Configuration
	if !c.required(config != nil) {
		return
	}
	c.at("clusterName").required(config.ClusterName != "")
	if c.at("nodeRole").required(config.NodeRole != "") {
		c.at("nodeRole").arn(config.NodeRole)
	}
	c.at("subnets").required(len(config.Subnets) > 0)
	checkSubnetIDs(c.at("subnets"), config.Subnets)
	c.at("volSize").between(config.VolSize, 0, maxSize)
	checkLabels(c.at("nodeLabels"), config.NodeLabels)
	checkPairs(c.at("tags"), config.Tags)
	c.at("tags").atMost(len(Pairs(config.Tags)), maxTags, "tags")
	if len(config.SecurityGroups) > 0 && config.KeyPairName == "" {
		c.at("securityGroups").unused("without keyPairName")
	}
}

func checkFargate(f field, fargate *v1alpha1.FargateSpec) {
	f.at("clusterName").required(fargate.ClusterName != "")
	f.at("podExecutionRoleArn").optionalARN(fargate.PodExecutionRoleARN)
	checkSubnetIDs(f.at("subnets"), fargate.Subnets)
	f.at("selectors").required(len(fargate.Selectors) > 0)
	f.at("selectors").atMost(len(fargate.Selectors), maxSelectors, "selectors")
	for i, selector := range fargate.Selectors {
		f.at("selectors").item(i).at("namespace").required(selector.Namespace != "")
	}
	all := map[string]string{}
	for i, tags := range fargate.Tags {
		maps.Copy(all, tags)
		for _, key := range slices.Sorted(maps.Keys(tags)) {
			tag := f.at("tags").item(i).key(key)
			checkTag(tag, tag, key, tags[key])
		}
	}
	f.at("tags").atMost(len(all), maxTags, "tags")
}

func checkSubnetIDs(f field, subnets []string) {
	for i, subnet := range subnets {
		if !strings.HasPrefix(subnet, "subnet-") {
			f.item(i).faultf("is %.64q, and must be a subnet's ID", subnet)
		}
	}
}
