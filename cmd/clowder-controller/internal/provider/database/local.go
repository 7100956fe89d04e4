package database

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/appconfig"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/provider"
	"github.com/quintet-io/quintet/internal/children"
)

const port = 5432

var (
	resourceSizes = map[v1alpha1.Size]corev1.ResourceRequirements{
		"":                  provider.Resources("300m", "512Mi", "600m", "1Gi"),
		v1alpha1.SizeSmall:  provider.Resources("600m", "1Gi", "1200m", "2Gi"),
		v1alpha1.SizeMedium: provider.Resources("1200m", "2Gi", "1800m", "3Gi"),
		v1alpha1.SizeLarge:  provider.Resources("1800m", "3Gi", "2400m", "4Gi"),
	}
	volumeSizes = map[v1alpha1.Size]resource.Quantity{
		"":                  resource.MustParse("1Gi"),
		v1alpha1.SizeSmall:  resource.MustParse("2Gi"),
		v1alpha1.SizeMedium: resource.MustParse("3Gi"),
		v1alpha1.SizeLarge:  resource.MustParse("5Gi"),
	}
)

func serverName(app *v1alpha1.ClowdApp) string {
	return app.Name + "-db"
}

// local describes the server of the owner, and runs it if that is this app.
func local(a provider.App, owner *v1alpha1.ClowdApp, out *provider.Output) (*appconfig.Database, error) {
	name := serverName(owner)
	if owner.UID != a.UID {
		if secret := a.Secret(owner.Namespace, name); secret != nil {
			return describe(secret)
		}
		return nil, provider.MissingSecret("database", owner.Namespace, name)
	}

	host, number, asked := provider.Hostname(a.Namespace, name), strconv.Itoa(port), a.Spec.Database.Name
	user, password := a.Random("db user", 16), a.Random("db password", 16)
	secret := a.Credentials(out, a.Namespace, name, map[string]string{
		"hostname": host, "port": number, "username": user, "password": password, "name": asked,
		"db.host": host, "db.port": number, "db.user": user, "db.password": password, "db.name": asked,
		"pgPass": a.Random("db admin password", 16),
	})
	section, err := describe(secret)
	if err != nil {
		return nil, err
	}
	if section.Name != asked {
		out.Warnings = append(
			out.Warnings,
			fmt.Sprintf("the database keeps the name in Secret %q, not that in spec.database.name", name),
		)
	}
	addServer(a, out, secret, section)
	return section, nil
}

func describe(secret *corev1.Secret) (*appconfig.Database, error) {
	values := provider.ValuesOf(secret)
	section := &appconfig.Database{
		Hostname: values.Text("hostname"), Port: values.Port("port"), Name: values.Text("name"),
		Username: values.Text("username"), Password: values.Text("password"),
		AdminUsername: "postgres", AdminPassword: values.Text("pgPass"), SSLMode: "disable",
	}
	return section, values.Err()
}

func addServer(a provider.App, out *provider.Output, secret *corev1.Secret, section *appconfig.Database) {
	name, asked, persistent := secret.Name, a.Spec.Database, a.Modes().Database.PVC
	variant := variant{version: askedVersion(asked), cyndi: a.Spec.Cyndi.Enabled}
	volume := corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}
	if persistent {
		variant.version = volumeVersion(a, out, variant.version)
		volume = addVolume(a, out, variant.version)
	}

	// The kubelet expands only literal variables in a probe, so the two that it names cannot come from the Secret.
	query := corev1.ProbeHandler{Exec: &corev1.ExecAction{
		Command: []string{"psql", "-U", "$(POSTGRESQL_USER)", "-d", "$(POSTGRESQL_DATABASE)", "-c", "SELECT 1"},
	}}
	literal := strings.NewReplacer("$", "$$").Replace
	own := provider.AppLabels(a.ClowdApp, labels.Set{"service": "db", "sub": "local_db"})
	a.AddServer(out, provider.Server{
		ObjectMeta: provider.Meta(a.Namespace, name, own),
		// Apps may share an app label of their own, and must not reach one another's databases.
		Selector:    labels.Merge(own, labels.Set{"app": a.Name}),
		ServiceKeys: []string{"app", "service", "sub"},
		Account:     provider.AppAccount(a.Name),
		Container: corev1.Container{
			Image: cmp.Or(variant.override(a.Input), variant.defaultImage()),
			Env: []corev1.EnvVar{
				{Name: "POSTGRESQL_USER", Value: literal(section.Username)},
				provider.FromSecret("POSTGRESQL_PASSWORD", name, "password"),
				provider.FromSecret("POSTGRESQL_ADMIN_PASSWORD", name, "pgPass"),
				{Name: "POSTGRESQL_DATABASE", Value: literal(section.Name)},
			},
			Resources:      resourceSizes[asked.DBResourceSize],
			LivenessProbe:  provider.Probe(query, 15, 2),
			ReadinessProbe: provider.Probe(query, 45, 2),
		},
		PortName:    "database",
		Port:        port,
		Volume:      volume,
		MountPath:   "/var/lib/pgsql/data",
		Credentials: secret,
		Inputs: []string{
			variant.String(), variant.override(a.Input), string(asked.DBResourceSize), strconv.FormatBool(persistent),
			section.Username, section.Name,
		},
	})
}

func addVolume(a provider.App, out *provider.Output, version int) corev1.VolumeSource {
	name, size := serverName(a.ClowdApp), volumeSizes[a.Spec.Database.DBVolumeSize]
	if live := a.LiveClaim(a.Namespace, name); live != nil {
		if has := live.Spec.Resources.Requests.Storage(); has.Cmp(size) > 0 && !beyondAllSizes(has) {
			out.Refusals = append(out.Refusals, fmt.Errorf("%s cannot shrink from %s to %s; raise spec.database.dbVolumeSize",
				children.KeyOf(live), has, &size))
		}
	}
	metadata := provider.Meta(a.Namespace, name, provider.AppLabels(a.ClowdApp, labels.Set{"service": "db"}))
	metadata.Annotations = map[string]string{versionAnnotation: strconv.Itoa(version)}
	return a.AddClaim(out, metadata, size)
}

// beyondAllSizes reports whether a claim was grown by hand, further than any spec could ask.
func beyondAllSizes(request *resource.Quantity) bool {
	return request.Cmp(volumeSizes[v1alpha1.SizeLarge]) > 0
}
