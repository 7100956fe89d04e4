package userdata

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

// Family is a kind of operating system, which decides the format of user data.
type Family string

// The families, as the os-family annotation spells them.
const (
	AmazonLinux2    Family = "amazonlinux2"
	AmazonLinux2023 Family = "amazonlinux2023"
	Bottlerocket    Family = "bottlerocket"
	Windows         Family = "windows"
)

var families = []Family{AmazonLinux2, AmazonLinux2023, Bottlerocket, Windows}

// FamilyOf returns the family of a group's nodes.
func FamilyOf(group *v1alpha1.InstanceGroup) Family {
	for _, entry := range configuration(group).UserData {
		if strings.EqualFold(entry.Stage, v1alpha1.StageNodeConfig) {
			return AmazonLinux2023
		}
	}
	if named := Family(strings.ToLower(group.Annotations[v1alpha1.AnnotationOSFamily])); slices.Contains(families, named) {
		return named
	}
	return AmazonLinux2
}

// ImageParameter names the public SSM parameter that holds the ID of an image. An empty release means the latest.
func (f Family) ImageParameter(kubernetesVersion, architecture, release string) (string, error) {
	if architecture != "x86_64" && (architecture != "arm64" || f == Windows) {
		return "", fmt.Errorf("AWS publishes no %s image for the architecture %q: choose another instanceType", f, architecture)
	}
	if strings.Contains(release, "/") {
		return "", errors.New("image: what follows ssm:// is the name of a release, not a path")
	}
	optimized := "/aws/service/eks/optimized-ami/" + kubernetesVersion
	switch f {
	case AmazonLinux2023:
		return fmt.Sprintf("%s/amazon-linux-2023/%s/standard/%s/image_id", optimized, architecture, cmp.Or(release, "recommended")), nil
	case Bottlerocket:
		return fmt.Sprintf("/aws/service/bottlerocket/aws-k8s-%s/%s/%s/image_id",
			kubernetesVersion, architecture, cmp.Or(release, "latest")), nil
	case Windows:
		return fmt.Sprintf("/aws/service/ami-windows-%s/Windows_Server-2019-English-Core-EKS_Optimized-%s/image_id",
			cmp.Or(release, "latest"), kubernetesVersion), nil
	default:
		variant := "amazon-linux-2"
		if architecture == "arm64" {
			variant += "-arm64"
		}
		return fmt.Sprintf("%s/%s/%s/image_id", optimized, variant, cmp.Or(release, "recommended")), nil
	}
}

func configuration(group *v1alpha1.InstanceGroup) *v1alpha1.Configuration {
	if group.Spec.EKS == nil || group.Spec.EKS.Configuration == nil {
		return &v1alpha1.Configuration{}
	}
	return group.Spec.EKS.Configuration
}
