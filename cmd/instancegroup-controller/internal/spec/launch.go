package spec

import (
	"path"
	"slices"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

const (
	maxHopLimit       = 64
	leastIOPS         = 100
	defaultVolumeSize = 32
)

var (
	configurationVolumeTypes = []string{"gp2", "io1", "sc1", "st1"}
	templateVolumeTypes      = []string{"gp2", "gp3", "io1", "io2", "sc1", "st1"}
)

func checkLaunch(c field, config *v1alpha1.Configuration, launchType string) {
	needsTemplate := func(f field, set bool) {
		if set && launchType != v1alpha1.TypeLaunchTemplate {
			f.faultf("needs a launch template")
		}
	}
	needsTemplate(c.at("licenseSpecifications"), len(config.LicenseSpecifications) > 0)
	for i, license := range config.LicenseSpecifications {
		c.at("licenseSpecifications").item(i).arn(license)
	}
	if placement, p := config.Placement, c.at("placement"); placement != nil {
		needsTemplate(p.at("availabilityZone"), placement.AvailabilityZone != "")
		needsTemplate(p.at("hostResourceGroupArn"), placement.HostResourceGroupARN != "")
		checkPlacement(p, placement)
	}
	if config.MetadataOptions != nil {
		checkMetadata(c.at("metadataOptions"), config.MetadataOptions)
	}
	if launchType == v1alpha1.TypeLaunchTemplate {
		checkTagSpecifications(c.at("tagSpecifications"), config.TagSpecifications)
	} else if len(config.TagSpecifications) > 0 {
		c.at("tagSpecifications").unused(withConfiguration)
	}
}

func checkPlacement(f field, placement *v1alpha1.Placement) {
	if placement.Tenancy != "" {
		f.at("tenancy").choice(&placement.Tenancy, "default", "dedicated", "host")
	}
	f.at("hostResourceGroupArn").optionalARN(placement.HostResourceGroupARN)
	if placement.HostResourceGroupARN != "" && placement.Tenancy != "host" {
		f.at("hostResourceGroupArn").faultf("needs the tenancy host")
	}
}

func checkMetadata(f field, options *v1alpha1.MetadataOptions) {
	if options.HTTPEndpoint != "" {
		f.at("httpEndpoint").choice(&options.HTTPEndpoint, "enabled", "disabled")
	}
	if options.HTTPTokens != "" {
		f.at("httpTokens").choice(&options.HTTPTokens, "optional", "required")
	}
	if options.HTTPPutHopLimit != 0 {
		f.at("httpPutHopLimit").between(options.HTTPPutHopLimit, 1, maxHopLimit)
	}
}

func prepareVolumes(f field, eks *v1alpha1.EKSSpec, typeGiven bool) {
	config := eks.Configuration
	if len(config.Volumes) == 0 {
		config.Volumes = []v1alpha1.Volume{{Name: "/dev/xvda", Type: "gp2", Size: defaultVolumeSize}}
	}
	devices := map[string]bool{}
	for i := range config.Volumes {
		v, volume := f.item(i), &config.Volumes[i]
		v.at("name").unique(volume.Name, devices)
		respell(&volume.Type, templateVolumeTypes...)
		switch {
		case !typeGiven: // Such groups have always been free to use any type that AWS takes.
		case eks.Type == v1alpha1.TypeLaunchTemplate:
			v.at("type").oneOf(volume.Type, templateVolumeTypes...)
		default:
			v.at("type").oneOf(volume.Type, configurationVolumeTypes...)
		}
		checkVolume(v, volume)
		if volume.DeleteOnTermination == nil {
			volume.DeleteOnTermination = new(true)
		}
		if volume.MountOptions != nil && !mountable(v.at("mountOptions"), volume.MountOptions) {
			volume.MountOptions = nil
		}
	}
}

func checkVolume(v field, volume *v1alpha1.Volume) {
	v.at("size").between(volume.Size, 0, maxSize)
	if volume.SnapshotID != "" && volume.Size > 0 {
		v.at("snapshotId").faultf("cannot be combined with a size above 0")
	}
	if volume.IOPS != 0 {
		v.at("iops").between(volume.IOPS, leastIOPS, maxSize)
		if !slices.Contains([]string{"io1", "io2", "gp3"}, volume.Type) {
			v.at("iops").faultf("needs the type io1, io2 or gp3")
		}
	}
	v.at("throughput").between(volume.Throughput, 0, maxSize)
	if volume.Throughput != 0 && volume.Type != "gp3" {
		v.at("throughput").faultf("needs the type gp3")
	}
}

func mountable(f field, options *v1alpha1.MountOptions) bool {
	switch {
	case options.FileSystem != "xfs" && options.FileSystem != "ext4":
		f.notef("has no effect, since its fileSystem is %.64q, not xfs or ext4", options.FileSystem)
	case !path.IsAbs(options.Mount):
		f.notef("has no effect, since its mount is %.64q, not an absolute path", options.Mount)
	default:
		return true
	}
	return false
}

func prepareBoot(c field, config *v1alpha1.Configuration) {
	if options := config.BootstrapOptions; options != nil {
		if options.ContainerRuntime != "" {
			c.at("bootstrapOptions.containerRuntime").oneOf(options.ContainerRuntime, "containerd", "dockerd")
		}
		if options.MaxPods > 0 {
			c.at("bootstrapOptions.maxPods").between(options.MaxPods, 1, maxSize)
		}
	}
	stages := []string{v1alpha1.StagePreBootstrap, v1alpha1.StagePostBootstrap, v1alpha1.StageNodeConfig}
	for i := range config.UserData {
		if stage := &config.UserData[i].Stage; !respell(stage, stages...) {
			c.at("userData").item(i).notef("has no effect, since its stage is %.64q, not %s", *stage, alternatives(stages))
		}
	}
}
