package awsclient

import (
	"github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
)

func configurationInput(step cloud.CreateLaunchConfiguration) *autoscaling.CreateLaunchConfigurationInput {
	launch := step.Launch
	return &autoscaling.CreateLaunchConfigurationInput{
		LaunchConfigurationName: &step.Name,
		ImageId:                 ifSet(launch.Image),
		InstanceType:            ifSet(launch.InstanceType),
		KeyName:                 ifSet(launch.KeyName),
		IamInstanceProfile:      ifSet(launch.ProfileARN),
		SecurityGroups:          listIfAny(launch.SecurityGroups),
		UserData:                encode(launch.UserData),
		BlockDeviceMappings:     each(launch.Volumes, configurationVolume),
		PlacementTenancy:        ifSet(launch.Placement.Tenancy),
		SpotPrice:               ifSet(launch.SpotPrice),
		MetadataOptions: ifSet(types.InstanceMetadataOptions{
			HttpEndpoint:            types.InstanceMetadataEndpointState(launch.Metadata.Endpoint),
			HttpTokens:              types.InstanceMetadataHttpTokensState(launch.Metadata.Tokens),
			HttpPutResponseHopLimit: ifSet(narrow(launch.Metadata.HopLimit)),
		}),
	}
}

func configurationVolume(volume cloud.Volume) types.BlockDeviceMapping {
	return types.BlockDeviceMapping{
		DeviceName: &volume.Device,
		Ebs: &types.Ebs{
			DeleteOnTermination: volume.DeleteOnTermination,
			Encrypted:           volume.Encrypted,
			Iops:                ifSet(narrow(volume.IOPS)),
			SnapshotId:          ifSet(volume.SnapshotID),
			Throughput:          ifSet(narrow(volume.Throughput)),
			VolumeSize:          ifSet(narrow(volume.Size)),
			VolumeType:          ifSet(volume.Type),
		},
	}
}

func launchFromConfiguration(found types.LaunchConfiguration) cloud.Launch {
	metadata := valueOf(found.MetadataOptions)
	return cloud.Launch{
		Image:          valueOf(found.ImageId),
		InstanceType:   valueOf(found.InstanceType),
		KeyName:        valueOf(found.KeyName),
		ProfileARN:     valueOf(found.IamInstanceProfile),
		SecurityGroups: listIfAny(found.SecurityGroups),
		UserData:       decode(found.UserData),
		Volumes:        each(found.BlockDeviceMappings, volumeFromConfiguration),
		Placement:      cloud.Placement{Tenancy: valueOf(found.PlacementTenancy)},
		SpotPrice:      valueOf(found.SpotPrice),
		Metadata: cloud.Metadata{
			Endpoint: string(metadata.HttpEndpoint),
			Tokens:   string(metadata.HttpTokens),
			HopLimit: wide(metadata.HttpPutResponseHopLimit),
		},
	}
}

func volumeFromConfiguration(mapping types.BlockDeviceMapping) cloud.Volume {
	ebs := valueOf(mapping.Ebs)
	return cloud.Volume{
		DeleteOnTermination: ebs.DeleteOnTermination,
		Device:              valueOf(mapping.DeviceName),
		Encrypted:           ebs.Encrypted,
		IOPS:                wide(ebs.Iops),
		Size:                wide(ebs.VolumeSize),
		SnapshotID:          valueOf(ebs.SnapshotId),
		Throughput:          wide(ebs.Throughput),
		Type:                valueOf(ebs.VolumeType),
	}
}
