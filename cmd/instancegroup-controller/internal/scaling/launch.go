package scaling

import (
	"maps"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/spec"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/userdata"
	"github.com/quintet-io/quintet/internal/children"
)

// intent is what new instances should be launched with.
type intent struct {
	cloud.Launch
	// fingerprint stands for the user data, whatever its wording.
	fingerprint string
	// err is why the user data cannot be written, which does not matter while adopted text serves.
	err error
}

// digest identifies the intent as the content of one version or configuration.
func (i intent) digest(of string) string {
	i.UserData = i.fingerprint
	return children.Digest(map[string]cloud.Launch{of: i.Launch})
}

// intend works out the launch settings. They lack the instance profile until it exists.
func (d *decision) intend(spotPrice string) intent {
	rendered, err := userdata.Render(d.node(d.plan.Status.Lifecycle))
	d.plan.Notes = append(d.plan.Notes, rendered.Notes...)
	config := d.config
	launch := cloud.Launch{
		Image: d.resolved.image, InstanceType: config.InstanceType, KeyName: config.KeyPairName,
		SecurityGroups: d.resolved.securityGroups, UserData: rendered.Text, SpotPrice: spotPrice,
	}
	if d.identity.profile != nil {
		launch.ProfileARN = d.identity.profile.ARN
	}
	for _, v := range config.Volumes {
		launch.Volumes = append(launch.Volumes, cloud.Volume{
			Device: v.Name, Type: v.Type, SnapshotID: v.SnapshotID, Size: v.Size, IOPS: v.IOPS, Throughput: v.Throughput,
			Encrypted: v.Encrypted, DeleteOnTermination: v.DeleteOnTermination,
		})
	}
	if m := config.MetadataOptions; m != nil {
		launch.Metadata = cloud.Metadata{Endpoint: m.HTTPEndpoint, Tokens: m.HTTPTokens, HopLimit: m.HTTPPutHopLimit}
	}
	if p := config.Placement; p != nil {
		launch.Placement = cloud.Placement{Tenancy: p.Tenancy, Zone: p.AvailabilityZone, HostGroupARN: p.HostResourceGroupARN}
	}
	if d.templated {
		launch.Licenses, launch.Tags = config.LicenseSpecifications, tagsAtLaunch(config.TagSpecifications)
		if config.MetadataOptions != nil {
			launch.Metadata.InstanceTags = "disabled"
		}
	}
	return intent{Launch: launch, fingerprint: rendered.Fingerprint, err: err}
}

func (d *decision) refuseUserData() {
	d.plan.Say(v1alpha1.StateError, provision.ReasonInvalidSpec, "The user data cannot be made: %v", d.intent.err)
}

func tagsAtLaunch(specifications []v1alpha1.TagSpecification) map[string]map[string]string {
	byType := map[string]map[string]string{}
	for _, s := range specifications {
		if tags := spec.Pairs(s.Tags); len(tags) > 0 {
			if byType[s.ResourceType] == nil {
				byType[s.ResourceType] = map[string]string{}
			}
			maps.Copy(byType[s.ResourceType], tags)
		}
	}
	return byType
}
