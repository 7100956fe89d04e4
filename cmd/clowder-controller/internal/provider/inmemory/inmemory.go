// Package inmemory provides Redis-compatible stores.
package inmemory

import (
	"cmp"
	"fmt"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/appconfig"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/provider"
	"github.com/quintet-io/quintet/internal/children"
)

// Provider has the modes none, redis and elasticache.
var Provider = provider.Provider{Name: "inmemorydb", App: app}

const (
	defaultImage = "registry.redhat.io/rhel10/valkey-8:10.0"
	port         = 6379
)

func app(a provider.App) (provider.Output, error) {
	mode := a.Modes().InMemoryDB.Mode
	if !a.Spec.InMemoryDB || mode != v1alpha1.InMemoryDBRedis && mode != v1alpha1.InMemoryDBElastiCache {
		return provider.Output{}, nil
	}
	owner := a.ClowdApp
	if name := a.Spec.SharedInMemoryDBAppName; name != "" {
		var err error
		if owner, err = a.Lender("spec.sharedInMemoryDbAppName", name); err != nil {
			return provider.Output{}, err
		}
		// Otherwise any app at all would open its namespace's Secret to the whole environment.
		hasItsOwn := owner.Spec.InMemoryDB && cmp.Or(owner.Spec.SharedInMemoryDBAppName, name) == name
		if owner.Namespace != a.Namespace && !hasItsOwn {
			return provider.Output{}, fmt.Errorf("spec.sharedInMemoryDbAppName names %q, which has no in-memory database of its own; "+
				"set inMemoryDb there, or name another app", name)
		}
	}
	if mode == v1alpha1.InMemoryDBElastiCache {
		return elastiCache(a, owner.Namespace)
	}
	return redis(a, owner)
}

func elastiCache(a provider.App, namespace string) (provider.Output, error) {
	const name = "in-memory-db"
	var out provider.Output
	secret := a.Secret(namespace, name)
	if secret == nil {
		return out, provider.MissingSecret("inmemorydb", namespace, name)
	}
	values := provider.ValuesOf(secret)
	out.Config.InMemoryDB = &appconfig.InMemoryDB{
		Hostname: values.Text("db.endpoint"), Port: values.Port("db.port"), Password: values.Optional("db.auth_token"), SSLMode: true,
	}
	return out, values.Err()
}

func redis(a provider.App, owner *v1alpha1.ClowdApp) (provider.Output, error) {
	var out provider.Output
	var secret *corev1.Secret
	name := owner.Name + "-redis"
	if owner.UID == a.UID {
		secret = a.Credentials(&out, a.Namespace, name, map[string]string{
			"hostname": provider.Hostname(a.Namespace, name), "port": strconv.Itoa(port), "sslmode": "false",
		})
		addServer(a, &out, name)
	} else if secret = a.Secret(owner.Namespace, name); secret == nil {
		return out, provider.MissingSecret("inmemorydb", owner.Namespace, name)
	}
	values := provider.ValuesOf(secret)
	out.Config.InMemoryDB = &appconfig.InMemoryDB{
		Hostname: values.Text("hostname"), Port: values.Port("port"),
		Username: values.Optional("username"), Password: values.Optional("password"),
	}
	return out, values.Err()
}

func addServer(a provider.App, out *provider.Output, name string) {
	out.Add(provider.Exactly(&corev1.ConfigMap{
		ObjectMeta: provider.Meta(a.Namespace, name, nil),
		Data:       map[string]string{"redis.conf": "stop-writes-on-bgsave-error no\nprotected-mode no"},
	}, children.Path{"data"}))

	image := cmp.Or(a.Modes().InMemoryDB.Image, a.Settings.Images.InMemoryDB)
	ping := corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{"valkey-cli"}}}
	own := provider.AppLabels(a.ClowdApp, labels.Set{"env-app": name, "service": "redis"})
	a.AddServer(out, provider.Server{
		ObjectMeta:  provider.Meta(a.Namespace, name, own),
		Selector:    own,
		ServiceType: a.Env.Spec.ServiceConfig.Type,
		Account:     provider.AppAccount(a.Name),
		Container: corev1.Container{
			Image: cmp.Or(image, defaultImage), LivenessProbe: provider.Probe(ping, 15, 2), ReadinessProbe: provider.Probe(ping, 45, 2),
		},
		PortName: "redis",
		Port:     port,
		Volume: corev1.VolumeSource{
			ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: name}},
		},
		MountPath: "/etc/redis",
		Inputs:    []string{image},
	})
}
