// Package logging tells an app where its logs go.
package logging

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/appconfig"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/provider"
)

// Provider has the modes none and app-interface.
var Provider = provider.Provider{Name: "logging", App: app}

func app(a provider.App) (provider.Output, error) {
	out := provider.Output{Config: appconfig.Config{Logging: appconfig.Logging{Type: "null"}}}
	if a.Modes().Logging.Mode != v1alpha1.LoggingAppInterface {
		return out, nil
	}
	const name = "cloudwatch"
	secret := a.Secret(a.Namespace, name)
	if secret == nil {
		return out, provider.MissingSecret("logging", a.Namespace, name)
	}
	values := provider.ValuesOf(secret)
	out.Sources = []*corev1.Secret{secret}
	out.Config.Logging = appconfig.Logging{Type: name, CloudWatch: appconfig.CloudWatch{
		AccessKeyID:     values.Optional("aws_access_key_id"),
		SecretAccessKey: values.Optional("aws_secret_access_key"),
		Region:          values.Optional("aws_region"),
		LogGroup:        values.Optional("log_group_name"),
	}}
	return out, nil
}
