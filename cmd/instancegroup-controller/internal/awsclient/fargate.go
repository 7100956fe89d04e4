package awsclient

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/eks"
	"github.com/aws/aws-sdk-go-v2/service/eks/types"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
)

func (p *pass) FargateProfile(ctx context.Context, cluster, name string) (*cloud.FargateProfile, error) {
	asked := question{"eks:DescribeFargateProfile", cluster + " " + name}
	return read(p, cloud.FargateProfiles, asked, func() (*cloud.FargateProfile, error) {
		input := &eks.DescribeFargateProfileInput{ClusterName: &cluster, FargateProfileName: &name}
		out, err := p.eks.DescribeFargateProfile(ctx, input)
		if err != nil {
			return nil, absentFromEKS.ignore(err)
		}
		found := valueOf(out.FargateProfile)
		return &cloud.FargateProfile{
			Name:    valueOf(found.FargateProfileName),
			RoleARN: valueOf(found.PodExecutionRoleArn),
			Subnets: listIfAny(found.Subnets),
			Selectors: each(found.Selectors, func(selector types.FargateProfileSelector) cloud.FargateSelector {
				return cloud.FargateSelector{Namespace: valueOf(selector.Namespace), Labels: mapIfAny(selector.Labels)}
			}),
			Tags:   mapIfAny(found.Tags),
			Status: string(found.Status),
		}, nil
	})
}

func (p *pass) changeFargateProfile(ctx context.Context, step cloud.Step) error {
	switch s := step.(type) {
	case cloud.CreateFargateProfile:
		_, err := p.eks.CreateFargateProfile(ctx, &eks.CreateFargateProfileInput{
			ClusterName:         &s.Cluster,
			FargateProfileName:  &s.Profile.Name,
			PodExecutionRoleArn: &s.Profile.RoleARN,
			Subnets:             listIfAny(s.Profile.Subnets),
			Selectors: each(s.Profile.Selectors, func(selector cloud.FargateSelector) types.FargateProfileSelector {
				return types.FargateProfileSelector{Namespace: ifSet(selector.Namespace), Labels: mapIfAny(selector.Labels)}
			}),
			Tags: mapIfAny(s.Profile.Tags),
		})
		return roleUnseen.await(err)
	case cloud.DeleteFargateProfile:
		_, err := p.eks.DeleteFargateProfile(ctx, &eks.DeleteFargateProfileInput{ClusterName: &s.Cluster, FargateProfileName: &s.Name})
		return absentFromEKS.ignore(err)
	}
	return unknown(step)
}
