package awsclient

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/autoscaling"
	scalingtypes "github.com/aws/aws-sdk-go-v2/service/autoscaling/types"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
)

const versionsPerCall = 200

func (p *pass) LatestTemplateVersion(ctx context.Context, template string) (*cloud.TemplateVersion, error) {
	asked := question{"ec2:DescribeLaunchTemplateVersions", "latest " + template}
	return read(p, cloud.Launches, asked, func() (*cloud.TemplateVersion, error) {
		out, err := p.ec2.DescribeLaunchTemplateVersions(ctx, &ec2.DescribeLaunchTemplateVersionsInput{
			LaunchTemplateName: &template, Versions: []string{"$Latest"},
		})
		if err != nil {
			return nil, absentTemplate.ignore(err)
		}
		if len(out.LaunchTemplateVersions) == 0 {
			return nil, &cloud.Error{Operation: string(asked.action), Message: template + " shows no version yet", Kind: cloud.NotYet}
		}
		version := out.LaunchTemplateVersions[0]
		return &cloud.TemplateVersion{
			TemplateID:   valueOf(version.LaunchTemplateId),
			TemplateName: valueOf(version.LaunchTemplateName),
			Number:       valueOf(version.VersionNumber),
			IsDefault:    valueOf(version.DefaultVersion),
			Description:  valueOf(version.VersionDescription),
			Launch:       launchFromTemplate(valueOf(version.LaunchTemplateData)),
		}, nil
	})
}

func (p *pass) TemplateVersionNumbers(ctx context.Context, template string) ([]int64, error) {
	return read(p, cloud.Launches, question{"ec2:DescribeLaunchTemplateVersions", "all " + template}, func() ([]int64, error) {
		pages := ec2.NewDescribeLaunchTemplateVersionsPaginator(p.ec2, &ec2.DescribeLaunchTemplateVersionsInput{
			LaunchTemplateName: &template, MaxResults: new(int32(versionsPerCall)),
		})
		numbers, err := gather(ctx, pages, func(page *ec2.DescribeLaunchTemplateVersionsOutput) []int64 {
			return each(page.LaunchTemplateVersions, func(v types.LaunchTemplateVersion) int64 { return valueOf(v.VersionNumber) })
		})
		slices.Sort(numbers)
		return numbers, absentTemplate.ignore(err)
	})
}

func (p *pass) TemplateNames(ctx context.Context, prefix string) ([]string, error) {
	return read(p, cloud.Launches, question{"ec2:DescribeLaunchTemplates", prefix}, func() ([]string, error) {
		pages := ec2.NewDescribeLaunchTemplatesPaginator(p.ec2, &ec2.DescribeLaunchTemplatesInput{
			Filters: []types.Filter{filter("launch-template-name", prefix+"*")}, MaxResults: new(int32(200)),
		})
		names, err := gather(ctx, pages, func(page *ec2.DescribeLaunchTemplatesOutput) []string {
			return each(page.LaunchTemplates, func(t types.LaunchTemplate) string { return valueOf(t.LaunchTemplateName) })
		})
		return starting(prefix, names), err
	})
}

func (p *pass) LaunchConfiguration(ctx context.Context, name string) (*cloud.Launch, error) {
	asked := question{"autoscaling:DescribeLaunchConfigurations", "named " + name}
	return read(p, cloud.Launches, asked, func() (*cloud.Launch, error) {
		input := &autoscaling.DescribeLaunchConfigurationsInput{LaunchConfigurationNames: []string{name}}
		pages := autoscaling.NewDescribeLaunchConfigurationsPaginator(p.scaling, input)
		found, err := gather(ctx, pages, func(page *autoscaling.DescribeLaunchConfigurationsOutput) []cloud.Launch {
			return each(page.LaunchConfigurations, launchFromConfiguration)
		})
		if len(found) == 0 {
			return nil, err
		}
		return &found[0], nil
	})
}

func (p *pass) LaunchConfigurationNames(ctx context.Context, prefix string) ([]string, error) {
	names, err := read(p, cloud.Launches, question{"autoscaling:DescribeLaunchConfigurations", "all"}, func() ([]string, error) {
		pages := autoscaling.NewDescribeLaunchConfigurationsPaginator(p.scaling, &autoscaling.DescribeLaunchConfigurationsInput{})
		return gather(ctx, pages, func(page *autoscaling.DescribeLaunchConfigurationsOutput) []string {
			return each(page.LaunchConfigurations, func(found scalingtypes.LaunchConfiguration) string {
				return valueOf(found.LaunchConfigurationName)
			})
		})
	})
	return starting(prefix, names), err
}

// starting returns the names that start so, in order. To it, unlike a filter of EC2's, no character is a wildcard.
func starting(prefix string, names []string) []string {
	sorted := slices.Sorted(slices.Values(names))
	return slices.DeleteFunc(sorted, func(name string) bool { return !strings.HasPrefix(name, prefix) })
}

func (p *pass) changeLaunch(ctx context.Context, step cloud.Step) error {
	switch s := step.(type) {
	case cloud.CreateTemplate:
		_, err := p.ec2.createLaunchTemplate(ctx, &ec2.CreateLaunchTemplateInput{
			LaunchTemplateName: &s.Name, VersionDescription: ifSet(s.Description), LaunchTemplateData: templateData(s.Launch),
		})
		return coded("InvalidLaunchTemplateName.AlreadyExistsException").ignore(err)
	case cloud.AddTemplateVersion:
		return errorOf(p.ec2.createLaunchTemplateVersion(ctx, &ec2.CreateLaunchTemplateVersionInput{
			LaunchTemplateName: &s.Template,
			ClientToken:        ifSet(s.Token),
			VersionDescription: ifSet(s.Description),
			LaunchTemplateData: templateData(s.Launch),
		}))
	case cloud.SetDefaultVersion:
		_, err := p.ec2.modifyLaunchTemplate(ctx, &ec2.ModifyLaunchTemplateInput{
			LaunchTemplateName: &s.Template, DefaultVersion: new(decimal(s.Number)),
		})
		return coded("InvalidLaunchTemplateId.VersionNotFound").await(err)
	case cloud.DeleteTemplateVersions:
		return inBatches(each(s.Numbers, decimal), versionsPerCall, func(versions []string) error {
			return p.deleteVersions(ctx, s.Template, versions)
		})
	case cloud.DeleteTemplate:
		_, err := p.ec2.deleteLaunchTemplate(ctx, &ec2.DeleteLaunchTemplateInput{LaunchTemplateName: &s.Name})
		return absentTemplate.ignore(err)
	case cloud.CreateLaunchConfiguration:
		return coded("AlreadyExists").ignore(errorOf(p.scaling.CreateLaunchConfiguration(ctx, configurationInput(s))))
	case cloud.DeleteLaunchConfiguration:
		input := &autoscaling.DeleteLaunchConfigurationInput{LaunchConfigurationName: &s.Name}
		return absentFromScaling.ignore(errorOf(p.scaling.DeleteLaunchConfiguration(ctx, input)))
	}
	return unknown(step)
}

func (p *pass) deleteVersions(ctx context.Context, template string, versions []string) error {
	out, err := p.ec2.deleteLaunchTemplateVersions(ctx, &ec2.DeleteLaunchTemplateVersionsInput{
		LaunchTemplateName: &template, Versions: versions,
	})
	if err != nil {
		return absentTemplate.ignore(err)
	}
	// The call succeeds even if it deletes nothing.
	for _, version := range out.UnsuccessfullyDeletedLaunchTemplateVersions {
		if failure := valueOf(version.ResponseError); !strings.HasSuffix(string(failure.Code), "DoesNotExist") {
			return &cloud.Error{
				Operation: "ec2:DeleteLaunchTemplateVersions", Code: string(failure.Code), Message: steady(valueOf(failure.Message)),
			}
		}
	}
	return nil
}

func decimal(number int64) string { return strconv.FormatInt(number, 10) }
