package awsclient

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/eks"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
)

var (
	// The same code without these words means that EKS is busy.
	entryExists = coded("ResourceInUseException").saying(`already exists|already in use`)
	roleUnseen  = coded("InvalidParameterException").saying(`invalid principal|Misconfigured PodExecutionRole`)
)

func (p *pass) AccessEntry(ctx context.Context, cluster, principalARN string) (*cloud.AccessEntry, error) {
	asked := question{"eks:DescribeAccessEntry", cluster + " " + principalARN}
	return read(p, cloud.AccessEntries, asked, func() (*cloud.AccessEntry, error) {
		out, err := p.eks.DescribeAccessEntry(ctx, &eks.DescribeAccessEntryInput{ClusterName: &cluster, PrincipalArn: &principalARN})
		if err != nil {
			return nil, absentFromEKS.ignore(err)
		}
		entry := valueOf(out.AccessEntry)
		return &cloud.AccessEntry{Type: valueOf(entry.Type), Tags: mapIfAny(entry.Tags)}, nil
	})
}

func (p *pass) changeAccessEntry(ctx context.Context, step cloud.Step) error {
	switch s := step.(type) {
	case cloud.CreateAccessEntry:
		err := taggedIfAllowed(s.Entry.Tags, func(tags map[string]string) error {
			return errorOf(p.eks.CreateAccessEntry(ctx, &eks.CreateAccessEntryInput{
				ClusterName: &s.Cluster, PrincipalArn: &s.PrincipalARN, Type: ifSet(s.Entry.Type), Tags: tags,
			}))
		})
		return roleUnseen.await(entryExists.ignore(err))
	case cloud.DeleteAccessEntry:
		_, err := p.eks.DeleteAccessEntry(ctx, &eks.DeleteAccessEntryInput{ClusterName: &s.Cluster, PrincipalArn: &s.PrincipalARN})
		return absentFromEKS.ignore(err)
	}
	return unknown(step)
}
