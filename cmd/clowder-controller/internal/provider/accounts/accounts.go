// Package accounts provides service accounts, their access to their namespace, and their pull secrets.
package accounts

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/provider"
	"github.com/quintet-io/quintet/internal/children"
)

// Provider has no modes.
var Provider = provider.Provider{Name: "serviceaccount", Environment: environment, App: app}

func environment(env provider.Environment) (provider.Output, error) {
	out := provider.Output{Retired: env.LivePullSecretCopies()}
	out.Add(account(env.Input, provider.Meta(env.TargetNamespace(), env.EnvAccount(), env.EnvLabels(nil))))
	for _, namespace := range env.AppNamespaces() {
		tests := provider.Meta(namespace, "iqe-"+env.Env.Name, env.EnvLabels(nil))
		out.ForApps = append(out.ForApps, withAccess(env.Input, tests, env.Modes().Testing.K8sAccessLevel)...)
	}

	out.Add(env.CopyPullSecrets(env.TargetNamespace())...)
	out.ForApps = append(out.ForApps, env.CopyPullSecrets(env.AppNamespaces()...)...)
	_, err := env.PullSecrets()
	return out, err
}

func app(a provider.App) (provider.Output, error) {
	var out provider.Output
	levels := map[string]v1alpha1.AccessLevel{provider.AppAccount(a.Name): ""}
	for _, deployment := range a.Spec.Deployments {
		levels[provider.WorkloadName(a.Name, deployment.Name)] = deployment.K8sAccessLevel
	}
	if level := levels[provider.AppAccount(a.Name)]; level == v1alpha1.AccessView || level == v1alpha1.AccessEdit {
		out.Warnings = []string{"the deployment named app shares its account, and so its access, with the jobs and the servers"}
	}
	for _, name := range slices.Sorted(maps.Keys(levels)) {
		out.Add(withAccess(a.Input, provider.Meta(a.Namespace, name, provider.AppLabels(a.ClowdApp, nil)), levels[name])...)
	}

	var err error
	if out.PullSecrets, err = a.PullSecrets(); err != nil {
		return out, provider.EnvNotReady(err)
	}
	for _, copied := range a.PullSecretCopies() {
		if a.Metadata("Secret", a.Namespace, copied.Name) == nil {
			return out, provider.EnvNotReady(fmt.Errorf("the pull secret %q has not been copied here", copied.Name))
		}
	}
	return out, nil
}

// withAccess returns an account, and its binding if it has one. The binding needs the account to be ours, or it
// would give the rights to someone else's.
func withAccess(in provider.Input, metadata metav1.ObjectMeta, level v1alpha1.AccessLevel) []children.Child {
	made := account(in, metadata)
	if level != v1alpha1.AccessView && level != v1alpha1.AccessEdit {
		return []children.Child{made}
	}
	binding := provider.Binding(metadata, string(level), metadata.Namespace, metadata.Name)
	binding.Needs = []client.Object{made.Object}
	return []children.Child{made, binding}
}

func account(in provider.Input, metadata metav1.ObjectMeta) children.Child {
	wanted := &corev1.ServiceAccount{ObjectMeta: metadata}
	if live, ok := in.Live.Get(children.KeyOf(wanted)).(*corev1.ServiceAccount); ok {
		for _, secret := range live.ImagePullSecrets {
			if strings.HasPrefix(secret.Name, metadata.Name+"-dockercfg") { // OpenShift adds these, for its own registry.
				wanted.ImagePullSecrets = append(wanted.ImagePullSecrets, secret)
			}
		}
	}
	wanted.ImagePullSecrets = append(wanted.ImagePullSecrets, in.PullSecretCopies()...)
	return provider.Exactly(wanted, children.Path{"imagePullSecrets"})
}
