// Package featureflags tells every app where its Unleash server is.
package featureflags

import (
	"errors"

	corev1 "k8s.io/api/core/v1"

	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/appconfig"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/provider"
)

// Provider has the modes none and app-interface.
var Provider = provider.Provider{Name: "featureflags", Environment: environment, App: app}

func environment(env provider.Environment) (provider.Output, error) {
	return provider.Output{}, check(&env.Modes().FeatureFlags)
}

func check(mode *v1alpha1.FeatureFlagsProvider) error {
	switch ref := mode.CredentialRef; {
	case mode.Mode == v1alpha1.FeatureFlagsLocal:
		return provider.Unsupported("featureFlags mode local")
	case mode.Mode == v1alpha1.FeatureFlagsAppInterface && (ref.Name == "" || mode.Hostname == "" || mode.Port == 0):
		return errors.New("featureFlags mode app-interface needs credentialRef, hostname and port in the environment")
	default:
		return nil
	}
}

func app(a provider.App) (provider.Output, error) {
	var out provider.Output
	mode := &a.Modes().FeatureFlags
	if err := check(mode); err != nil || mode.Mode != v1alpha1.FeatureFlagsAppInterface {
		return out, err
	}
	ref := mode.CredentialRef
	secret := a.Secret(ref.Namespace, ref.Name)
	if secret == nil {
		return out, provider.MissingSecret("featureflags", ref.Namespace, ref.Name)
	}
	values := provider.ValuesOf(secret)
	out.Sources = []*corev1.Secret{secret}
	out.Config.FeatureFlags = &appconfig.FeatureFlags{
		Scheme: "https", Hostname: mode.Hostname, Port: mode.Port, ClientAccessToken: values.Text("CLIENT_ACCESS_TOKEN"),
	}
	return out, values.Err()
}
