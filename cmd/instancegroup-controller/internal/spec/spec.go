// Package spec checks what a group asks for, and fills in the controller's defaults.
package spec

import (
	"strings"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

// Prepare gives a group its defaults and the API's spellings, in place, as far as its faults allow. The error names each
// fault by its field, and the notes name what has no effect. defaultType stands in for a missing spec.eks.type.
func Prepare(group *v1alpha1.InstanceGroup, defaultType string) (notes []string, err error) {
	var found findings
	root, spec := field{findings: &found, path: "spec"}, &group.Spec
	root.at("provisioner").choice(&spec.Provisioner,
		v1alpha1.ProvisionerEKS, v1alpha1.ProvisionerManaged, v1alpha1.ProvisionerFargate)

	inUse := func(provisioner string, present bool) bool {
		if spec.Provisioner == provisioner {
			return root.at(provisioner).required(present)
		}
		if present {
			root.at(provisioner).unused("with the provisioner " + spec.Provisioner)
		}
		return false
	}
	if inUse(v1alpha1.ProvisionerEKS, spec.EKS != nil) {
		prepareEKS(root.at(v1alpha1.ProvisionerEKS), group, defaultType)
	}
	if inUse(v1alpha1.ProvisionerManaged, spec.Managed != nil) {
		checkManaged(root.at(v1alpha1.ProvisionerManaged), group)
	}
	if inUse(v1alpha1.ProvisionerFargate, spec.Fargate != nil) {
		checkFargate(root.at(v1alpha1.ProvisionerFargate), spec.Fargate)
	}
	prepareStrategy(root.at("strategy"), &spec.Strategy, spec.Provisioner)
	return found.result()
}

// ClusterName returns the cluster that the block of a group's provisioner names, or "".
func ClusterName(group *v1alpha1.InstanceGroup) string {
	spec := group.Spec
	switch provisioner := strings.ToLower(spec.Provisioner); {
	case provisioner == v1alpha1.ProvisionerEKS && spec.EKS != nil && spec.EKS.Configuration != nil:
		return spec.EKS.Configuration.ClusterName
	case provisioner == v1alpha1.ProvisionerManaged && spec.Managed != nil && spec.Managed.Configuration != nil:
		return spec.Managed.Configuration.ClusterName
	case provisioner == v1alpha1.ProvisionerFargate && spec.Fargate != nil:
		return spec.Fargate.ClusterName
	}
	return ""
}
