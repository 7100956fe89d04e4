package awsclient_test

import (
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
)

const (
	workerPolicy = "arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy"
	iamPrefix    = "arn:aws:iam::123456789012:"
)

var owner = map[string]string{"owner": "team/web", "with space": "a=b"}

func roleTrips(_ account, aws cloud.API) []trip {
	const name = "nodes"
	role := func() any { return must(aws.Role(ctx, name)) }
	policies := func() any { return must(aws.AttachedPolicies(ctx, name)) }
	profile := func() any { return must(aws.InstanceProfile(ctx, name)) }
	return []trip{
		{
			step: cloud.CreateRole{Name: name, Service: "ec2.amazonaws.com", Tags: owner}, read: role,
			want: Equal(&cloud.Role{Name: name, ARN: iamPrefix + "role/nodes", Tags: owner}),
		},
		{step: cloud.AttachPolicy{Role: name, PolicyARN: workerPolicy}, read: policies, want: ConsistOf(workerPolicy)},
		{
			step: cloud.CreateInstanceProfile{Name: name}, read: profile,
			want: Equal(&cloud.InstanceProfile{Name: name, ARN: iamPrefix + "instance-profile/nodes"}),
		},
		{step: cloud.AddRoleToProfile{Role: name, Profile: name}, read: profile, want: having("Role", name)},
		{step: cloud.RemoveRoleFromProfile{Role: name, Profile: name}, read: profile, want: having("Role", "")},
		{step: cloud.DeleteInstanceProfile{Name: name}, read: profile, want: BeNil()},
		{step: cloud.DetachPolicy{Role: name, PolicyARN: workerPolicy}, read: policies, want: BeEmpty()},
		{step: cloud.DeleteRole{Name: name}, read: role, want: BeNil()},
	}
}

// newRole makes a role in a profile, and returns their ARNs.
func newRole(aws cloud.API, name, service string) (role, profile string) {
	do(aws, cloud.CreateRole{Name: name, Service: service}, cloud.AttachPolicy{Role: name, PolicyARN: workerPolicy},
		cloud.CreateInstanceProfile{Name: name}, cloud.AddRoleToProfile{Role: name, Profile: name})
	return iamPrefix + "role/" + name, iamPrefix + "instance-profile/" + name
}

// richLaunch has what templates and configurations have in common.
func richLaunch(a account, aws cloud.API, name string) cloud.Launch {
	launch := a.plainLaunch()
	_, launch.ProfileARN = newRole(aws, name, "ec2.amazonaws.com")
	launch.KeyName, launch.SpotPrice = "admin", "0.123456"
	launch.UserData = "#!/bin/bash\necho \"<é>\" & '$HOME'\n"
	launch.Metadata = cloud.Metadata{Endpoint: "enabled", Tokens: "required", HopLimit: 2}
	launch.Volumes = []cloud.Volume{{
		Device: "/dev/xvda", Type: "gp3", Size: 40, IOPS: 3000, Throughput: 200, Encrypted: new(true), DeleteOnTermination: new(false),
	}}
	return launch
}

func templateTrips(a account, aws cloud.API) []trip {
	const name = "web-1"
	rich, plain := richLaunch(a, aws, "templated"), a.plainLaunch()
	rich.Metadata.InstanceTags = "disabled"
	rich.Placement = cloud.Placement{
		Tenancy: "host", Zone: "us-west-2a", HostGroupARN: "arn:aws:resource-groups:us-west-2:123456789012:group/hosts",
	}
	rich.Licenses = []string{"arn:aws:license-manager:us-west-2:123456789012:license-configuration:lic-1"}
	rich.Tags = map[string]map[string]string{"instance": owner, "volume": {"backup": "no"}}
	version := func() any { return must(aws.LatestTemplateVersion(ctx, name)) }
	numbers := func() any { return must(aws.TemplateVersionNumbers(ctx, name)) }
	names := func() any { return must(aws.TemplateNames(ctx, "web-")) }
	do(aws, cloud.CreateTemplate{Name: "website", Launch: plain})
	return []trip{
		{
			step: cloud.CreateTemplate{Name: name, Description: "first", Launch: rich}, read: version,
			want: And(having("Launch", rich), having("Description", "first"), having("IsDefault", true)),
		},
		{
			step: cloud.AddTemplateVersion{Template: name, Token: "second", Launch: plain}, read: version,
			want: And(having("Launch", plain), having("Description", ""), having("Number", int64(2)), having("IsDefault", false)),
		},
		{step: cloud.SetDefaultVersion{Template: name, Number: 2}, read: version, want: having("IsDefault", true)},
		{
			step: cloud.DeleteTemplateVersions{Template: name, Numbers: []int64{1}}, read: numbers, want: Equal([]int64{2}),
			motoLacks: "the operation",
		},
		{step: cloud.DeleteTemplate{Name: name}, read: names, want: BeEmpty()},
	}
}

func configurationTrips(a account, aws cloud.API) []trip {
	const name = "old-1"
	rich, dedicated := richLaunch(a, aws, "configured"), a.plainLaunch()
	dedicated.Placement.Tenancy = "dedicated"
	named := func(name string) func() any { return func() any { return must(aws.LaunchConfiguration(ctx, name)) } }
	names := func() any { return must(aws.LaunchConfigurationNames(ctx, "old-")) }
	return []trip{
		{step: cloud.CreateLaunchConfiguration{Name: name, Launch: rich}, read: named(name), want: Equal(&rich)},
		{
			step: cloud.CreateLaunchConfiguration{Name: "older", Launch: dedicated}, read: named("older"),
			want: having("Placement.Tenancy", "dedicated"), motoLacks: "tenancy",
		},
		{step: cloud.DeleteLaunchConfiguration{Name: name}, read: names, want: BeEmpty()},
	}
}

func accessTrips(_ account, aws cloud.API) []trip {
	role, _ := newRole(aws, "admitted", "ec2.amazonaws.com")
	entry := cloud.AccessEntry{Type: "EC2_LINUX", Tags: owner}
	read := func() any { return must(aws.AccessEntry(ctx, cluster, role)) }
	const lack = "access entries"
	return []trip{
		{cloud.CreateAccessEntry{Cluster: cluster, PrincipalARN: role, Entry: entry}, read, Equal(&entry), lack},
		{cloud.DeleteAccessEntry{Cluster: cluster, PrincipalARN: role}, read, BeNil(), lack},
	}
}

func nodeGroupTrips(a account, aws cloud.API) []trip {
	const name = "managed"
	role, _ := newRole(aws, name, "ec2.amazonaws.com")
	group := cloud.NodeGroup{
		Name: name, NodeRoleARN: role, Subnets: []string{a.subnet}, InstanceTypes: []string{"m5.large"},
		AMIType: "AL2023_x86_64_STANDARD", DiskSize: 30, Version: "1.32", ReleaseVersion: "1.32.0-20250101",
		Labels: map[string]string{"old": "1"}, Tags: owner, KeyName: "admin", SSHSecurityGroups: []string{a.securityGroup}, Max: 3,
	}
	read := func() any { return must(aws.NodeGroup(ctx, cluster, name)) }
	update := func() any { return must(aws.LatestVersionUpdate(ctx, cluster, name)) }
	asWritten := func(found *cloud.NodeGroup) cloud.NodeGroup {
		written := *found
		written.Status, written.ScalingGroups = "", nil
		return written
	}
	labels := map[string]string{"new": "2"}
	return []trip{
		{
			step: cloud.CreateNodeGroup{Cluster: cluster, Group: group}, read: read,
			want: And(having("ScalingGroups", HaveLen(1)), WithTransform(asWritten, Equal(group))),
		},
		{
			step: cloud.UpdateNodeGroupConfig{
				Cluster: cluster, Name: name, Min: 1, Max: 4, Desired: new(int64(2)), SetLabels: labels, RemoveLabels: []string{"old"},
			},
			read: read, want: And(having("Labels", labels), having("Desired", int64(2)), having("Max", int64(4))),
		},
		{
			step: cloud.UpdateNodeGroupVersion{
				Cluster: cluster, Name: name, ReleaseVersion: "1.32.1-20250202", Token: "the-only-update-of-this-one-node-group",
			},
			read: update, want: having("Status", "Successful"), motoLacks: "the operation",
		},
		{step: cloud.DeleteNodeGroup{Cluster: cluster, Name: name}, read: read, want: BeNil()},
	}
}

func fargateTrips(a account, aws cloud.API) []trip {
	const name = "serverless"
	role, _ := newRole(aws, name, "eks-fargate-pods.amazonaws.com")
	profile := cloud.FargateProfile{
		Name: name, RoleARN: role, Subnets: []string{a.subnet}, Tags: owner, Status: "ACTIVE",
		Selectors: []cloud.FargateSelector{{Namespace: "jobs"}, {Namespace: "web", Labels: map[string]string{"on": "fargate"}}},
	}
	read := func() any { return must(aws.FargateProfile(ctx, cluster, name)) }
	return []trip{
		{step: cloud.CreateFargateProfile{Cluster: cluster, Profile: profile}, read: read, want: Equal(&profile)},
		{step: cloud.DeleteFargateProfile{Cluster: cluster, Name: name}, read: read, want: BeNil()},
	}
}
