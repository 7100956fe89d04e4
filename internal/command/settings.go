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
	// maxConfigBytes is the most that a ConfigMap holds.
	maxConfigBytes = 1 << 20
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

	path := settings.GetString(configFlag)
	fallback, err := readConfig(path, flags)
	if err != nil {
		return err
	}
	maps.Copy(fallback, predecessor)
	for name, value := range fallback {
		settings.SetDefault(name, value)
	}

	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed || !settings.IsSet(flag.Name) {
			return
		}
		if refusal := flags.Set(flag.Name, settings.GetString(flag.Name)); refusal != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", sourceOf(flag.Name, predecessor, path), refusal))
		}
	})
	return err
}

// sourceOf says where a flag that was not passed got its value.
func sourceOf(flag string, predecessor map[string]string, configPath string) string {
	variable := envPrefix + "_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
	if _, set := os.LookupEnv(variable); set {
		return variable
	}
	if _, set := predecessor[flag]; set {
		return "a variable of the predecessor's"
	}
	return configPath
}

// readConfig returns the settings in a file, as written. Viper's own reader would stop at an empty first document.
func readConfig(path string, flags *pflag.FlagSet) (map[string]string, error) {
	settings := map[string]string{}
	if path == "" {
		return settings, nil
	}
	content, err := readLimited(path)
	if err != nil {
		return nil, fmt.Errorf("--%s: %w", configFlag, err)
	}
	for decoder := yaml.NewDecoder(bytes.NewReader(content)); ; {
		var document map[string]*string
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return settings, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s must map flags' names to single values: %w", path, err)
		}
		for name, value := range document {
			if name == configFlag || flags.Lookup(name) == nil {
				return nil, fmt.Errorf("%s: there is no setting %q; see --help", path, name)
			}
			if value != nil { // A bare "namespace:" must not mean all of them.
				settings[name] = *value
			}
		}
	}
}

func readLimited(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxConfigBytes+1))
	if len(content) > maxConfigBytes {
		return nil, fmt.Errorf("%s is larger than 1 MiB, so it is not a file of settings", path)
	}
	return content, err
}
