package awsclient

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
)

type ec2Call[Input, Output any] func(context.Context, *Input, ...func(*ec2.Options)) (*Output, error)

// ec2Calls stands in for the SDK's client. Once an interface can reach that, the linker keeps all of its hundreds of
// operations, because text/template may call any method by name. They are about 20 MB of code.
type ec2Calls struct {
	describeSubnets                ec2Call[ec2.DescribeSubnetsInput, ec2.DescribeSubnetsOutput]
	describeSecurityGroups         ec2Call[ec2.DescribeSecurityGroupsInput, ec2.DescribeSecurityGroupsOutput]
	describeInstanceTypes          ec2Call[ec2.DescribeInstanceTypesInput, ec2.DescribeInstanceTypesOutput]
	describeLaunchTemplates        ec2Call[ec2.DescribeLaunchTemplatesInput, ec2.DescribeLaunchTemplatesOutput]
	describeLaunchTemplateVersions ec2Call[ec2.DescribeLaunchTemplateVersionsInput, ec2.DescribeLaunchTemplateVersionsOutput]
	createLaunchTemplate           ec2Call[ec2.CreateLaunchTemplateInput, ec2.CreateLaunchTemplateOutput]
	createLaunchTemplateVersion    ec2Call[ec2.CreateLaunchTemplateVersionInput, ec2.CreateLaunchTemplateVersionOutput]
	modifyLaunchTemplate           ec2Call[ec2.ModifyLaunchTemplateInput, ec2.ModifyLaunchTemplateOutput]
	deleteLaunchTemplateVersions   ec2Call[ec2.DeleteLaunchTemplateVersionsInput, ec2.DeleteLaunchTemplateVersionsOutput]
	deleteLaunchTemplate           ec2Call[ec2.DeleteLaunchTemplateInput, ec2.DeleteLaunchTemplateOutput]
}

func newEC2Calls(client *ec2.Client) *ec2Calls {
	return &ec2Calls{
		describeSubnets:                client.DescribeSubnets,
		describeSecurityGroups:         client.DescribeSecurityGroups,
		describeInstanceTypes:          client.DescribeInstanceTypes,
		describeLaunchTemplates:        client.DescribeLaunchTemplates,
		describeLaunchTemplateVersions: client.DescribeLaunchTemplateVersions,
		createLaunchTemplate:           client.CreateLaunchTemplate,
		createLaunchTemplateVersion:    client.CreateLaunchTemplateVersion,
		modifyLaunchTemplate:           client.ModifyLaunchTemplate,
		deleteLaunchTemplateVersions:   client.DeleteLaunchTemplateVersions,
		deleteLaunchTemplate:           client.DeleteLaunchTemplate,
	}
}

// The paginators take these as methods.

func (e *ec2Calls) DescribeSubnets(
	ctx context.Context, input *ec2.DescribeSubnetsInput, options ...func(*ec2.Options),
) (*ec2.DescribeSubnetsOutput, error) {
	return e.describeSubnets(ctx, input, options...)
}

func (e *ec2Calls) DescribeSecurityGroups(
	ctx context.Context, input *ec2.DescribeSecurityGroupsInput, options ...func(*ec2.Options),
) (*ec2.DescribeSecurityGroupsOutput, error) {
	return e.describeSecurityGroups(ctx, input, options...)
}

func (e *ec2Calls) DescribeInstanceTypes(
	ctx context.Context, input *ec2.DescribeInstanceTypesInput, options ...func(*ec2.Options),
) (*ec2.DescribeInstanceTypesOutput, error) {
	return e.describeInstanceTypes(ctx, input, options...)
}

func (e *ec2Calls) DescribeLaunchTemplates(
	ctx context.Context, input *ec2.DescribeLaunchTemplatesInput, options ...func(*ec2.Options),
) (*ec2.DescribeLaunchTemplatesOutput, error) {
	return e.describeLaunchTemplates(ctx, input, options...)
}

func (e *ec2Calls) DescribeLaunchTemplateVersions(
	ctx context.Context, input *ec2.DescribeLaunchTemplateVersionsInput, options ...func(*ec2.Options),
) (*ec2.DescribeLaunchTemplateVersionsOutput, error) {
	return e.describeLaunchTemplateVersions(ctx, input, options...)
}
