package awsclient

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"

	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
)

var existsInIAM = coded("EntityAlreadyExists")

// regionTag records where a role was made.
const regionTag = "quintet.io/region"

func (p *pass) Role(ctx context.Context, name string) (*cloud.Role, error) {
	return read(p, cloud.Roles, question{"iam:GetRole", name}, func() (*cloud.Role, error) {
		out, err := p.iam.GetRole(ctx, &iam.GetRoleInput{RoleName: &name})
		if err != nil {
			return nil, absentFromIAM.ignore(err)
		}
		role := valueOf(out.Role)
		tags := toMap(role.Tags, func(tag types.Tag) (*string, string) { return tag.Key, valueOf(tag.Value) })
		found := &cloud.Role{Name: valueOf(role.RoleName), ARN: valueOf(role.Arn), Tags: tags}
		if tags[regionTag] != p.region {
			found.OtherRegion = tags[regionTag]
		}
		delete(tags, regionTag)
		return found, nil
	})
}

func (p *pass) AttachedPolicies(ctx context.Context, role string) ([]string, error) {
	return read(p, cloud.Roles, question{"iam:ListAttachedRolePolicies", role}, func() ([]string, error) {
		pages := iam.NewListAttachedRolePoliciesPaginator(p.iam, &iam.ListAttachedRolePoliciesInput{RoleName: &role})
		policies, err := gather(ctx, pages, func(page *iam.ListAttachedRolePoliciesOutput) []string {
			return each(page.AttachedPolicies, func(policy types.AttachedPolicy) string { return valueOf(policy.PolicyArn) })
		})
		return policies, absentFromIAM.ignore(err)
	})
}

func (p *pass) InstanceProfile(ctx context.Context, name string) (*cloud.InstanceProfile, error) {
	return read(p, cloud.InstanceProfiles, question{"iam:GetInstanceProfile", name}, func() (*cloud.InstanceProfile, error) {
		out, err := p.iam.GetInstanceProfile(ctx, &iam.GetInstanceProfileInput{InstanceProfileName: &name})
		if err != nil {
			return nil, absentFromIAM.ignore(err)
		}
		found := valueOf(out.InstanceProfile)
		profile := &cloud.InstanceProfile{Name: valueOf(found.InstanceProfileName), ARN: valueOf(found.Arn)}
		if len(found.Roles) > 0 {
			profile.Role = valueOf(found.Roles[0].RoleName)
		}
		return profile, nil
	})
}

func (p *pass) changeIAM(ctx context.Context, step cloud.Step) error {
	switch s := step.(type) {
	case cloud.CreateRole:
		return existsInIAM.ignore(p.createRole(ctx, s))
	case cloud.DeleteRole:
		return absentFromIAM.ignore(errorOf(p.iam.DeleteRole(ctx, &iam.DeleteRoleInput{RoleName: &s.Name})))
	case cloud.AttachPolicy:
		_, err := p.iam.AttachRolePolicy(ctx, &iam.AttachRolePolicyInput{RoleName: &s.Role, PolicyArn: &s.PolicyARN})
		// A missing policy and a role that is too new have the same code.
		if absentFromIAM.saying(regexp.QuoteMeta(s.PolicyARN)).is(err) {
			return err
		}
		return absentFromIAM.await(err)
	case cloud.DetachPolicy:
		_, err := p.iam.DetachRolePolicy(ctx, &iam.DetachRolePolicyInput{RoleName: &s.Role, PolicyArn: &s.PolicyARN})
		return absentFromIAM.ignore(err)
	case cloud.CreateInstanceProfile:
		_, err := p.iam.CreateInstanceProfile(ctx, &iam.CreateInstanceProfileInput{InstanceProfileName: &s.Name})
		return existsInIAM.ignore(err)
	case cloud.DeleteInstanceProfile:
		_, err := p.iam.DeleteInstanceProfile(ctx, &iam.DeleteInstanceProfileInput{InstanceProfileName: &s.Name})
		return absentFromIAM.ignore(err)
	case cloud.AddRoleToProfile:
		input := &iam.AddRoleToInstanceProfileInput{InstanceProfileName: &s.Profile, RoleName: &s.Role}
		// A full profile may hold this role or another. The next read tells.
		return coded("NoSuchEntity", "LimitExceeded").await(existsInIAM.ignore(errorOf(p.iam.AddRoleToInstanceProfile(ctx, input))))
	case cloud.RemoveRoleFromProfile:
		input := &iam.RemoveRoleFromInstanceProfileInput{InstanceProfileName: &s.Profile, RoleName: &s.Role}
		return absentFromIAM.ignore(errorOf(p.iam.RemoveRoleFromInstanceProfile(ctx, input)))
	}
	return unknown(step)
}

const trustPolicy = `{"Version":"2012-10-17",` +
	`"Statement":[{"Effect":"Allow","Principal":{"Service":%s},"Action":"sts:AssumeRole"}]}`

func (p *pass) createRole(ctx context.Context, step cloud.CreateRole) error {
	service, err := json.Marshal(step.Service)
	if err != nil {
		return err
	}
	tags := map[string]string{regionTag: p.region}
	maps.Copy(tags, step.Tags)
	return taggedIfAllowed(tags, func(tags map[string]string) error {
		return errorOf(p.iam.CreateRole(ctx, &iam.CreateRoleInput{
			RoleName:                 &step.Name,
			AssumeRolePolicyDocument: new(fmt.Sprintf(trustPolicy, service)),
			Tags:                     eachPair(tags, func(key, value string) types.Tag { return types.Tag{Key: &key, Value: &value} }),
		}))
	})
}
