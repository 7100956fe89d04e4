package scaling

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/userdata"
)

const (
	reasonNameNotFound  = "NameNotFound"
	reasonImageNotFound = "ImageNotFound"
)

// resolved is what the names in a spec stand for.
type resolved struct {
	subnets, securityGroups []string
	machine                 *cloud.InstanceType
	image                   string
	// siblings are the other types of an instance pool.
	siblings []string
}

func resolve(ctx context.Context, aws cloud.Facts, group *v1alpha1.InstanceGroup, f *findings) (r resolved, err error) {
	config := group.Spec.EKS.Configuration
	subnets := nameTable{kind: "subnet", idPrefix: "subnet-", vpc: f.cluster.VPC, list: aws.NamedSubnets}
	if f.group != nil {
		subnets.inUse = f.group.Subnets
	}
	if r.subnets, err = subnets.resolve(ctx, config.Subnets); err != nil {
		return r, err
	}
	securityGroups := nameTable{kind: "security group", idPrefix: "sg-", vpc: f.cluster.VPC, list: aws.NamedSecurityGroups}
	if launch := f.launches.inUse(); launch != nil {
		securityGroups.inUse = launch.SecurityGroups
	}
	if r.securityGroups, err = securityGroups.resolve(ctx, config.SecurityGroups); err != nil {
		return r, err
	}
	if r.machine, err = aws.InstanceType(ctx, config.InstanceType); err != nil {
		return r, err
	} else if r.machine == nil {
		return r, provision.Faultf(
			reasonNameNotFound,
			"EC2 has no instance type %q in this region; change instanceType",
			config.InstanceType,
		)
	}
	if r.image, err = resolveImage(ctx, aws, group, f.cluster, r.machine); err != nil {
		return r, err
	}
	if mixed := mixedPolicyOf(group); mixed != nil && len(mixed.InstanceTypes) == 0 {
		r.siblings, err = siblingsOf(ctx, aws, r.machine)
	}
	return r, err
}

// nameTable finds subnets or security groups by their Name tags.
type nameTable struct {
	kind, idPrefix, vpc string
	list                func(ctx context.Context, vpc string) ([]cloud.Named, error)
	// inUse settles a name that several have.
	inUse []string
}

func (t nameTable) resolve(ctx context.Context, entries []string) ([]string, error) {
	ids := slices.Clone(entries)
	for i, entry := range entries {
		if strings.HasPrefix(entry, t.idPrefix) {
			continue
		}
		all, err := t.list(ctx, t.vpc)
		if err == nil {
			ids[i], err = t.pick(entry, all)
		}
		if err != nil {
			return nil, err
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

func (t nameTable) pick(name string, all []cloud.Named) (string, error) {
	var ids []string
	for _, named := range all {
		if strings.EqualFold(named.Name, name) {
			ids = append(ids, named.ID)
		}
	}
	slices.Sort(ids)
	switch used := slices.IndexFunc(ids, func(id string) bool { return slices.Contains(t.inUse, id) }); {
	case len(ids) == 0:
		return "", provision.Faultf(
			reasonNameNotFound,
			"No %s in %s has the Name tag %q; correct the name, or give an ID",
			t.kind,
			t.vpc,
			name,
		)
	case len(ids) > 1 && used < 0:
		return "", provision.Faultf(reasonNameNotFound,
			"More than one %s has the Name tag %q; give one of the IDs %s", t.kind, name, strings.Join(ids, ", "))
	default:
		return ids[max(used, 0)], nil
	}
}

func resolveImage(
	ctx context.Context, aws cloud.Facts, group *v1alpha1.InstanceGroup, cluster *cloud.Cluster, machine *cloud.InstanceType,
) (string, error) {
	image := group.Spec.EKS.Configuration.Image
	release, byRelease := strings.CutPrefix(image, "ssm://")
	if image == "latest" {
		release = ""
	} else if !byRelease {
		return image, nil
	}
	i := slices.IndexFunc(machine.Architectures, func(a string) bool { return a == "x86_64" || a == "arm64" })
	if i < 0 {
		return "", provision.Faultf(reasonImageNotFound, "%s is neither x86_64 nor arm64, so give image an AMI's ID", machine.Name)
	}
	parameter, err := userdata.FamilyOf(group).ImageParameter(cluster.Version, machine.Architectures[i], release)
	if err != nil {
		return "", provision.Faultf(reasonImageNotFound, "The image %q cannot be looked up: %v", image, err)
	}
	id, err := aws.Parameter(ctx, parameter)
	if err == nil && id == "" {
		err = provision.Faultf(reasonImageNotFound, "SSM has no parameter %s; change image, or the annotation %s",
			parameter, v1alpha1.AnnotationOSFamily)
	}
	return id, err
}

// subFamily matches a type's name up to its generation, as m5 in m5ad.large.
var subFamily = regexp.MustCompile(`^[a-z-]*[0-9]*`)

// siblingsOf returns the other types that have the same series, generation, size and architectures.
func siblingsOf(ctx context.Context, aws cloud.Facts, primary *cloud.InstanceType) (siblings []string, err error) {
	family := subFamily.FindString(primary.Name)
	all, err := aws.InstanceTypes(ctx, family)
	for _, other := range all {
		if subFamily.FindString(other.Name) == family && other.Name != primary.Name && other.VCPUs == primary.VCPUs &&
			other.MemoryMiB == primary.MemoryMiB && sameSet(other.Architectures, primary.Architectures) {
			siblings = append(siblings, other.Name)
		}
	}
	slices.Sort(siblings)
	return siblings, err
}
