package settings_test

import (
	"io"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"github.com/spf13/pflag"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/settings"
	"github.com/quintet-io/quintet/internal/command"
)

// parse reads a command line beside the real shared flags.
func parse(line string) (settings.Settings, *pflag.FlagSet, error) {
	all := settings.Defaults()
	flags := command.New(command.Controller{MetricsAddress: ":8080", Flags: all.AddFlags}).Flags()
	flags.SetOutput(io.Discard)
	if err := flags.Parse(strings.Fields(line)); err != nil {
		return all, flags, err
	}
	err := all.Complete()
	return all, flags, err
}

func TestFlags(t *testing.T) {
	for line, change := range map[string]func(*settings.Settings){
		"":                            func(*settings.Settings) {},
		"--config-namespace=platform": func(s *settings.Settings) { s.ConfigNamespace = "platform" },
		"--config-retention=1":        func(s *settings.Settings) { s.Retention = 1 },
		"--config-retention=0":        func(*settings.Settings) {},
		"--node-relabel=false":        func(s *settings.Settings) { s.NodeRelabel = false },

		"--default-scaling-configuration=LaunchConfiguration": func(s *settings.Settings) { s.DefaultType = "LaunchConfiguration" },
		"--disable-windows-cluster-ca-injection":              func(s *settings.Settings) { s.WindowsLooksUpCluster = true },

		"--spot-recommendation-time=1.5 --spot-recommendation-namespaces=a,b": func(s *settings.Settings) {
			s.RecommendationAge, s.RecommendationNamespaces = 90*time.Second, []string{"a", "b"}
		},
		"--progress-interval=1s --resync-interval=1h": func(s *settings.Settings) {
			s.ProgressInterval, s.ResyncInterval = time.Second, time.Hour
		},
		"--max-api-retries=0 --aws-qps=0.5 --aws-burst=1 --aws-fact-age=0 --aws-image-age=2h": func(s *settings.Settings) {
			s.AWS = settings.AWS{QPS: 0.5, Burst: 1, ImageAge: 2 * time.Hour}
		},
	} {
		want := settings.Defaults()
		change(&want)
		got, _, err := parse(line)
		NewWithT(t).Expect(got, err).To(Equal(want), line)
	}
}

func TestInstanceManagersNamesAndDefaultsHold(t *testing.T) {
	for _, test := range []struct{ line, flag, want string }{
		{"", "workers", "5"},
		{"", "leader-elect", "false"},
		{"", "max-api-retries", "12"},
		{"", "config-retention", "2"},
		{"", "config-namespace", "instance-manager"},
		{"", "spot-recommendation-time", "10"},
		{"", "node-relabel", "true"},
		{"", "disable-windows-cluster-ca-injection", "false"},
		{"", "default-scaling-configuration", "LaunchTemplate"},
		{"--max-workers 2", "workers", "2"},
		{"--max-workers=2 --workers=3", "workers", "3"},
		{"--workers=3 --max-workers=2", "workers", "3"},
		{"--metrics-addr=127.0.0.1:9090", "metrics-bind-address", "127.0.0.1:9090"},
		{"--enable-leader-election", "leader-elect", "true"},
		{"--enable-leader-election=false", "leader-elect", "false"},
	} {
		_, flags, err := parse(test.line)
		NewWithT(t).Expect(flags.Lookup(test.flag).Value.String(), err).To(Equal(test.want), "--%s after %q", test.flag, test.line)
	}
}

func TestBadFlagsAreRefused(t *testing.T) {
	for line, cause := range map[string]string{
		"--config-namespace=":                  `--config-namespace "" is not a namespace's name`,
		"--spot-recommendation-namespaces=a,B": `--spot-recommendation-namespaces "B" is not a namespace's name`,
		"--default-scaling-configuration=lt":   `is "lt", and must be LaunchTemplate or LaunchConfiguration`,
		"--config-retention=-1":                "--config-retention is -1, and must be at least 1",
		"--spot-recommendation-time=10m":       "must be a number of minutes",
		"--spot-recommendation-time=-1":        "must be a number of minutes",
		"--spot-recommendation-time=NaN":       "must be a number of minutes",
		"--spot-recommendation-time=1e30":      "must be a number of minutes",
		"--progress-interval=0":                "--progress-interval is 0s, and must be at least 10ms",
		"--resync-interval=5ms":                "--resync-interval is 5ms, and must be at least 10ms",
		"--max-api-retries=-1":                 "--max-api-retries is -1, and must be at least 0",
		"--aws-qps=0":                          "--aws-qps is 0, and must be a number above 0",
		"--aws-qps=NaN":                        "--aws-qps is NaN",
		"--aws-burst=0":                        "--aws-burst is 0",
		"--aws-fact-age=-1s":                   "--aws-fact-age is -1s",
		"--aws-image-age=-1s":                  "--aws-image-age is -1s",
		"--max-workers=many":                   "--max-workers",
	} {
		_, _, err := parse(line)
		NewWithT(t).Expect(err).To(MatchError(ContainSubstring(cause)), line)
	}
}
