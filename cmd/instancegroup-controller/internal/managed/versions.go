package managed

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
)

// versions are a Kubernetes version and a release of its image. Either may be empty.
type versions struct {
	kubernetes, release string
}

func (v versions) String() string {
	if v.release == "" {
		return v.kubernetes
	}
	return fmt.Sprintf("%s (release %s)", v.kubernetes, v.release)
}

func versionsOf(group *cloud.NodeGroup) versions {
	return versions{group.Version, group.ReleaseVersion}
}

var (
	number       = regexp.MustCompile(`\d+`)
	minorVersion = regexp.MustCompile(`^\d+\.\d+`)
)

// target returns what to ask of EKS, or nil if the node group is not behind the spec. A spec that cannot be followed
// gives an objection.
func (v versions) target(group *cloud.NodeGroup) (target *versions, objection string) {
	// Bottlerocket numbers its releases by itself. The others start with the Kubernetes version.
	var implied string
	if !strings.HasPrefix(group.AMIType, "BOTTLEROCKET") {
		implied = minorVersion.FindString(v.release)
	}
	// The version is always sent, since without one EKS moves to the cluster's.
	v.kubernetes = cmp.Or(v.kubernetes, implied, group.Version)
	order := compareNumbers(v.kubernetes, group.Version)
	if order == 0 && v.release != "" {
		order = compareNumbers(v.release, group.ReleaseVersion)
	}
	switch {
	case order == 0:
		return nil, ""
	case order < 0:
		return nil, fmt.Sprintf("The spec asks for %s, but the node group has %s and cannot go back. "+
			"Raise or remove version and releaseVersion", v, versionsOf(group))
	case implied != "" && implied != v.kubernetes:
		return nil, fmt.Sprintf("The releaseVersion %s is not one of the version %s, so no update starts. Change or remove it",
			v.release, v.kubernetes)
	}
	return &v, ""
}

// compareNumbers orders versions such as 1.9, 1.30.4-20241109 and 1.30-2024.11.12 by the numbers in them.
func compareNumbers(a, b string) int {
	return slices.CompareFunc(number.FindAllString(a, -1), number.FindAllString(b, -1), func(a, b string) int {
		a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
		return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	})
}
