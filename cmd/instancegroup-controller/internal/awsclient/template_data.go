package awsclient

import (
	"cmp"
	"encoding/base64"

	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
)

func templateData(launch cloud.Launch) *types.RequestLaunchTemplateData {
	data := &types.RequestLaunchTemplateData{
		ImageId:             ifSet(launch.Image),
		InstanceType:        types.InstanceType(launch.InstanceType),
		KeyName:             ifSet(launch.KeyName),
		IamInstanceProfile:  ifSet(types.LaunchTemplateIamInstanceProfileSpecificationRequest{Arn: ifSet(launch.ProfileARN)}),
		SecurityGroupIds:    listIfAny(launch.SecurityGroups),
		UserData:            encode(launch.UserData),
		BlockDeviceMappings: each(launch.Volumes, templateVolume),
		MetadataOptions: ifSet(types.LaunchTemplateInstanceMetadataOptionsRequest{
			HttpEndpoint:            types.LaunchTemplateInstanceMetadataEndpointState(launch.Metadata.Endpoint),
			HttpTokens:              types.LaunchTemplateHttpTokensState(launch.Metadata.Tokens),
			HttpPutResponseHopLimit: ifSet(narrow(launch.Metadata.HopLimit)),
			InstanceMetadataTags:    types.LaunchTemplateInstanceMetadataTagsState(launch.Metadata.InstanceTags),
		}),
		Placement: ifSet(types.LaunchTemplatePlacementRequest{
			Tenancy:              types.Tenancy(launch.Placement.Tenancy),
			AvailabilityZone:     ifSet(launch.Placement.Zone),
			HostResourceGroupArn: ifSet(launch.Placement.HostGroupARN),
		}),
		LicenseSpecifications: each(launch.Licenses, func(license string) types.LaunchTemplateLicenseConfigurationRequest {
			return types.LaunchTemplateLicenseConfigurationRequest{LicenseConfigurationArn: &license}
		}),
		TagSpecifications: eachPair(launch.Tags, templateTags),
	}
	if launch.SpotPrice != "" {
		data.InstanceMarketOptions = &types.LaunchTemplateInstanceMarketOptionsRequest{
			MarketType:  types.MarketTypeSpot,
			SpotOptions: &types.LaunchTemplateSpotMarketOptionsRequest{MaxPrice: &launch.SpotPrice},
		}
	}
	return data
}

func templateVolume(volume cloud.Volume) types.LaunchTemplateBlockDeviceMappingRequest {
	return types.LaunchTemplateBlockDeviceMappingRequest{
		DeviceName: &volume.Device,
		Ebs: &types.LaunchTemplateEbsBlockDeviceRequest{
			VolumeType:          types.VolumeType(volume.Type),
			SnapshotId:          ifSet(volume.SnapshotID),
			VolumeSize:          ifSet(narrow(volume.Size)),
			Iops:                ifSet(narrow(volume.IOPS)),
			Throughput:          ifSet(narrow(volume.Throughput)),
			Encrypted:           volume.Encrypted,
			DeleteOnTermination: volume.DeleteOnTermination,
		},
	}
}

func templateTags(resource string, tags map[string]string) types.LaunchTemplateTagSpecificationRequest {
	return types.LaunchTemplateTagSpecificationRequest{
		ResourceType: types.ResourceType(resource),
		Tags:         eachPair(tags, func(key, value string) types.Tag { return types.Tag{Key: &key, Value: &value} }),
	}
}

func launchFromTemplate(data types.ResponseLaunchTemplateData) cloud.Launch {
	profile, metadata, placement := valueOf(data.IamInstanceProfile), valueOf(data.MetadataOptions), valueOf(data.Placement)
	return cloud.Launch{
		Image:          valueOf(data.ImageId),
		InstanceType:   string(data.InstanceType),
		KeyName:        valueOf(data.KeyName),
		ProfileARN:     cmp.Or(valueOf(profile.Arn), valueOf(profile.Name)),
		SecurityGroups: listIfAny(data.SecurityGroupIds),
		UserData:       decode(data.UserData),
		Volumes:        each(data.BlockDeviceMappings, volumeFromTemplate),
		Metadata: cloud.Metadata{
			Endpoint:     string(metadata.HttpEndpoint),
			Tokens:       string(metadata.HttpTokens),
			HopLimit:     wide(metadata.HttpPutResponseHopLimit),
			InstanceTags: string(metadata.InstanceMetadataTags),
		},
		Placement: cloud.Placement{
			Tenancy:      string(placement.Tenancy),
			Zone:         valueOf(placement.AvailabilityZone),
			HostGroupARN: valueOf(placement.HostResourceGroupArn),
		},
		SpotPrice: valueOf(valueOf(valueOf(data.InstanceMarketOptions).SpotOptions).MaxPrice),
		Licenses: each(data.LicenseSpecifications, func(license types.LaunchTemplateLicenseConfiguration) string {
			return valueOf(license.LicenseConfigurationArn)
		}),
		Tags: tagsFromTemplate(data.TagSpecifications),
	}
}

func volumeFromTemplate(mapping types.LaunchTemplateBlockDeviceMapping) cloud.Volume {
	ebs := valueOf(mapping.Ebs)
	return cloud.Volume{
		Device:              valueOf(mapping.DeviceName),
		Type:                string(ebs.VolumeType),
		SnapshotID:          valueOf(ebs.SnapshotId),
		Size:                wide(ebs.VolumeSize),
		IOPS:                wide(ebs.Iops),
		Throughput:          wide(ebs.Throughput),
		Encrypted:           ebs.Encrypted,
		DeleteOnTermination: ebs.DeleteOnTermination,
	}
}

// tagsFromTemplate joins the entries for each type of resource.
func tagsFromTemplate(specifications []types.LaunchTemplateTagSpecification) map[string]map[string]string {
	joined := map[string][]types.Tag{}
	for _, entry := range specifications {
		joined[string(entry.ResourceType)] = append(joined[string(entry.ResourceType)], entry.Tags...)
	}
	byResource := map[string]map[string]string{}
	for resource, tags := range joined {
		if len(tags) > 0 {
			byResource[resource] = ec2Tags(tags)
		}
	}
	return mapIfAny(byResource)
}

func encode(userData string) *string {
	return ifSet(base64.StdEncoding.EncodeToString([]byte(userData)))
}

// decode returns what is not base64 as it is, for the caller to find unreadable.
func decode(userData *string) string {
	text, err := base64.StdEncoding.DecodeString(valueOf(userData))
	if err != nil {
		return *userData
	}
	return string(text)
}
