package database

import (
	"cmp"
	"fmt"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/provider"
	"github.com/quintet-io/quintet/internal/children"
)

// versionAnnotation, on a claim, is the major version that wrote its data. No other can read it.
const versionAnnotation = "quintet.io/postgresql-version"

const oldestVersion, newestVersion = 12, 16

// variant is a kind of server image.
type variant struct {
	version int
	cyndi   bool
}

// String returns the key that overrides the variant's image.
func (v variant) String() string {
	if v.cyndi {
		return fmt.Sprint("cyndi-", v.version)
	}
	return strconv.Itoa(v.version)
}

func (v variant) override(in provider.Input) string {
	return cmp.Or(in.Modes().Database.Images[v.String()], in.Settings.Images.PostgreSQL[v.String()])
}

func (v variant) defaultImage() string {
	const newest = "quay.io/redhat-services-prod/hcm-eng-prod-tenant/postgresql-rds"
	switch {
	case v.version < newestVersion:
		return "quay.io/cloudservices/postgresql-rds:" + v.String() + "-2318dee"
	case v.cyndi:
		return newest + "-cyndi:d44b8d1"
	default:
		return newest + ":d44b8d1"
	}
}

func askedVersion(database v1alpha1.Database) int {
	if database.Version == nil {
		return oldestVersion
	}
	return int(*database.Version)
}

// volumeVersion returns the version that the app's volume holds, or the asked one if there is no volume yet.
func volumeVersion(a provider.App, out *provider.Output, asked int) int {
	name := serverName(a.ClowdApp)
	claim := a.LiveClaim(a.Namespace, name)
	if claim == nil {
		return asked
	}
	held, err := strconv.Atoi(claim.Annotations[versionAnnotation])
	if err != nil {
		held = cmp.Or(runningVersion(a.LiveDeployment(a.Namespace, name)), asked)
	}
	if held != asked {
		out.Refusals = append(out.Refusals, fmt.Errorf("%s holds PostgreSQL %d, so version %d is not applied; set "+
			"spec.database.version back, or upgrade the data and then change the claim's annotation %s",
			children.KeyOf(claim), held, asked, versionAnnotation))
	}
	return held
}

// runningVersion tells the version of a predecessor's server from its image, or returns 0.
func runningVersion(server *appsv1.Deployment) int {
	for version := oldestVersion; server != nil && version <= newestVersion; version++ {
		image := server.Spec.Template.Spec.Containers[0].Image
		if image == (variant{version, false}).defaultImage() || image == (variant{version, true}).defaultImage() {
			return version
		}
	}
	return 0
}
