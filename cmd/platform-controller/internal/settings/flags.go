package settings

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/util/validation"
)

const (
	adapterImageFlag      = "pipeline-adapter-image"
	adapterPullSecretFlag = "pipeline-adapter-pull-secret"
	storeTimeoutFlag      = "store-timeout"
	storeCheckFlag        = "store-check-interval"
)

// AddFlags binds the settings that the ConfigMap does not hold.
func (s *Settings) AddFlags(flags *pflag.FlagSet) {
	flags.StringVar(&s.SystemNamespace, "system-namespace", s.SystemNamespace,
		"`namespace` of the ConfigMap kratix, of static dependencies and of promise workflows")
	flags.StringVar(&s.ServiceAccount, "service-account", s.ServiceAccount,
		"`name` of the controller's service account in that namespace, which each Promise grants rights to its kind")
	flags.StringVar(&s.Workflows.AdapterImage, adapterImageFlag, s.Workflows.AdapterImage,
		"`image` of the containers that run before and after a pipeline's own")
	flags.StringVar(&s.Workflows.AdapterPullSecret, adapterPullSecretFlag, s.Workflows.AdapterPullSecret,
		"`name` of a Secret that pulls that image, in each pipeline's namespace")
	flags.DurationVar(&s.Stores.Timeout, storeTimeoutFlag, s.Stores.Timeout, "limit on each exchange with a state store")
	flags.DurationVar(&s.Stores.CheckInterval, storeCheckFlag, s.Stores.CheckInterval,
		"time after which a state store that has not been used is checked again")
}

// FromKratixEnv translates Kratix's variables to flags.
func FromKratixEnv(getenv func(string) string) map[string]string {
	flags := map[string]string{}
	for variable, flag := range map[string]string{
		"PIPELINE_ADAPTER_IMG":         adapterImageFlag,
		"PIPELINE_ADAPTER_PULL_SECRET": adapterPullSecretFlag,
		"KRATIX_EXEC_TIMEOUT":          storeTimeoutFlag,
	} {
		if value := getenv(variable); value != "" {
			flags[flag] = value
		}
	}
	return flags
}

// Validate refuses values of the flags that cannot work.
func (s *Settings) Validate() error {
	faults := []error{
		validName("system-namespace", s.SystemNamespace, validation.IsDNS1123Label),
		validName("service-account", s.ServiceAccount, validation.IsDNS1123Subdomain),
		positive(storeTimeoutFlag, s.Stores.Timeout),
		positive(storeCheckFlag, s.Stores.CheckInterval),
	}
	if secret := s.Workflows.AdapterPullSecret; secret != "" {
		faults = append(faults, validName(adapterPullSecretFlag, secret, validation.IsDNS1123Subdomain))
	}
	if image := s.Workflows.AdapterImage; image == "" || strings.ContainsAny(image, " \t\r\n") {
		faults = append(faults, fmt.Errorf("--%s %q is not an image's name", adapterImageFlag, image))
	}
	return errors.Join(faults...)
}

func validName(flag, name string, check func(string) []string) error {
	if faults := check(name); len(faults) > 0 {
		return fmt.Errorf("--%s %q is not a valid name: %s", flag, name, strings.Join(faults, "; "))
	}
	return nil
}

func positive(flag string, value time.Duration) error {
	if value <= 0 {
		return fmt.Errorf("--%s is %s, and must be more than 0", flag, value)
	}
	return nil
}
