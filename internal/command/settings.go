package command

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"strings"

	"github.com/spf13/pflag"
	"github.com/spf13/viper"
	"go.yaml.in/yaml/v3"
)

const (
	configFlag = "config"
	envPrefix  = "QUINTET"
)

// loadSettings gives each flag that was not passed its value from the environment, else from the predecessor's
// variables, else from the config file. The flag parses it, so a value means the same wherever it comes from.
func loadSettings(flags *pflag.FlagSet, predecessor map[string]string) error {
	settings := viper.New()
	settings.SetEnvPrefix(envPrefix)
	settings.SetEnvKeyReplacer(strings.NewReplacer("-", "_"))
	settings.AllowEmptyEnv(true) // An empty namespace means all.
	settings.AutomaticEnv()
	if err := settings.BindPFlag(configFlag, flags.Lookup(configFlag)); err != nil {
		return err
	}

	fallback, err := readConfig(settings.GetString(configFlag), flags)
	if err != nil {
		return err
	}
	maps.Copy(fallback, predecessor)
	for name, value := range fallback {
		settings.SetDefault(name, value)
	}

	flags.VisitAll(func(flag *pflag.Flag) {
		if !flag.Changed && settings.IsSet(flag.Name) {
			err = errors.Join(err, flags.Set(flag.Name, settings.GetString(flag.Name)))
		}
	})
	return err
}

// readConfig returns the settings in a file, as written. Viper's own reader would stop at an empty first document.
func readConfig(path string, flags *pflag.FlagSet) (map[string]string, error) {
	settings := map[string]string{}
	if path == "" {
		return settings, nil
	}
	content, err := os.ReadFile(path) //nolint:gosec // The operator names the file.
	if err != nil {
		return nil, fmt.Errorf("--%s: %w", configFlag, err)
	}
	for decoder := yaml.NewDecoder(bytes.NewReader(content)); ; {
		var document map[string]string
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return settings, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s must map flags' names to single values: %w", path, err)
		}
		for name, value := range document {
			if name == configFlag || flags.Lookup(name) == nil {
				return nil, fmt.Errorf("%s: there is no setting %q; see --help", path, name)
			}
			settings[name] = value
		}
	}
}
