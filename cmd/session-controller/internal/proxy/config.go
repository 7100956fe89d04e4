package proxy

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"
)

const (
	envPrefix = "AUTHPROXY_"

	configFlag      = "config"
	tokenFlag       = "token"
	cookieKeyFlag   = "cookie_key"
	ignorePathsFlag = "ignore_paths"
)

// Config holds the proxy's settings. Flags describes each of them.
type Config struct {
	Remote          string
	Port            uint16
	MetaPort        uint16
	Token           string
	CookieKey       string
	StripPathPrefix string
	IgnorePaths     []string
	Verbose         bool
}

// Flags sets c to its defaults, and returns flags that write to it. Parse them, then call CompleteFlags.
func (c *Config) Flags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("proxy", pflag.ContinueOnError)
	flags.StringVar(&c.Remote, "remote", "", "URL of the session's server, without a path (required)")
	flags.Uint16Var(&c.Port, "port", 65535, "port for users")
	flags.Uint16Var(&c.MetaPort, "meta_port", 65534, "port for "+StatsPath)
	flags.StringVar(&c.Token, tokenFlag, "", "token that requests must carry; with none, all requests pass")
	flags.StringVar(&c.CookieKey, cookieKeyFlag, "renku-auth", "name of the cookie that carries the token")
	flags.StringVar(&c.StripPathPrefix, "strip_path_prefix", "", "prefix to remove from request paths")
	flags.StringArrayVar(&c.IgnorePaths, ignorePathsFlag, nil, "glob for paths whose traffic is not user activity (repeatable)")
	flags.BoolVar(&c.Verbose, "verbose", false, "log each request")
	flags.String(configFlag, "", "YAML file of settings, which must hold a token")
	return flags
}

// CompleteFlags sets what the command line left out: from the environment, or else from the --config file.
func CompleteFlags(flags *pflag.FlagSet, getenv func(string) string) error {
	var file configFile
	if config := flags.Lookup(configFlag); config.Changed {
		var err error
		if file, err = readConfigFile(config.Value.String()); err != nil {
			return fmt.Errorf("--config: %w", err)
		}
	}
	for _, flag := range unsetFlags(flags) {
		source := envPrefix + strings.ToUpper(flag.Name)
		values := envValues(flag.Name, getenv(source))
		if len(values) == 0 {
			var err error
			if values, err = file.values(flag.Name); err != nil {
				return fmt.Errorf("--config: %w", err)
			}
			source = flag.Name + " in the --config file"
		}
		for _, value := range values {
			if flag.Value.Set(value) != nil { // Its error quotes the value.
				return fmt.Errorf("%s is not a valid %s", source, flag.Value.Type())
			}
		}
	}
	return nil
}

// unsetFlags takes an empty --token as unset, so that it cannot turn off a token given elsewhere.
func unsetFlags(flags *pflag.FlagSet) []*pflag.Flag {
	var unset []*pflag.Flag
	flags.VisitAll(func(flag *pflag.Flag) {
		emptyToken := flag.Name == tokenFlag && flag.Value.String() == ""
		if flag.Name != configFlag && (!flag.Changed || emptyToken) {
			unset = append(unset, flag)
		}
	})
	return unset
}

func envValues(setting, variable string) []string {
	switch {
	case variable == "":
		return nil
	case setting == ignorePathsFlag:
		return strings.FieldsFunc(variable, func(r rune) bool { return r == '\n' || r == '\r' })
	default:
		return []string{variable}
	}
}
