package settings

import (
	"errors"
	"math"
	"strconv"
	"time"

	"github.com/spf13/pflag"
)

// defaultWorkers is instance-manager's, since all workers share one account's quota of calls.
const defaultWorkers = "5"

// AddFlags binds the settings in a set that has the shared flags. Those that instance-manager has keep its names.
func (s *Settings) AddFlags(flags *pflag.FlagSet) {
	flags.StringVar(&s.ConfigNamespace, "config-namespace", s.ConfigNamespace,
		"`namespace` of the ConfigMap instance-manager, which holds the platform's defaults")
	flags.StringVar(&s.DefaultType, "default-scaling-configuration", s.DefaultType,
		"`type` of a group that gives none: LaunchTemplate or LaunchConfiguration")
	flags.IntVar(&s.Retention, "config-retention", s.Retention,
		"how many launch template versions or launch configurations a group keeps; 0 means the default")
	flags.BoolVar(&s.NodeRelabel, "node-relabel", s.NodeRelabel, "copy a Node's label node.kubernetes.io/role to kubernetes.io/role")
	flags.BoolVar(&s.WindowsLooksUpCluster, "disable-windows-cluster-ca-injection", s.WindowsLooksUpCluster,
		"leave the cluster's endpoint and CA out of Windows user data, so that a node looks them up")
	flags.Var((*minutes)(&s.RecommendationAge), "spot-recommendation-time", "age past which a spot recommendation wakes no group")
	flags.StringSliceVar(&s.RecommendationNamespaces, "spot-recommendation-namespaces", s.RecommendationNamespaces,
		"`namespaces` whose events are trusted as spot recommendations (default: all)")
	flags.DurationVar(&s.ProgressInterval, "progress-interval", s.ProgressInterval, "time between looks at a group that is changing")
	flags.DurationVar(&s.ResyncInterval, "resync-interval", s.ResyncInterval,
		"time between looks at a settled group, which repair what was edited in AWS")
	s.AWS.addFlags(flags)
	addAliases(flags)

	workers := flags.Lookup("workers")
	workers.DefValue = defaultWorkers
	_ = workers.Value.Set(defaultWorkers) // It is a number.
}

func (a *AWS) addFlags(flags *pflag.FlagSet) {
	flags.IntVar(&a.MaxRetries, "max-api-retries", a.MaxRetries, "how many times a throttled or failed call to AWS is retried")
	flags.Float64Var(&a.QPS, "aws-qps", a.QPS, "requests a second to AWS, for all groups together")
	flags.IntVar(&a.Burst, "aws-burst", a.Burst, "how many requests may exceed --aws-qps at once")
	flags.DurationVar(&a.FactAge, "aws-fact-age", a.FactAge,
		"how long a cluster, and the ID of a named subnet or security group, are remembered")
	flags.DurationVar(&a.ImageAge, "aws-image-age", a.ImageAge, "how long the ID of an image such as latest is remembered")
}

// addAliases adds instance-manager's names for shared flags.
func addAliases(flags *pflag.FlagSet) {
	setUnlessGiven := func(name string) func(string) error {
		return func(value string) error {
			if flags.Changed(name) {
				return nil
			}
			return flags.Set(name, value)
		}
	}
	flags.Func("max-workers", "instance-manager's name for --workers, which wins if both give a `number`", setUnlessGiven("workers"))
	flags.Func("metrics-addr", "instance-manager's name for --metrics-bind-address, which wins if both give an `address`",
		setUnlessGiven("metrics-bind-address"))
	flags.BoolFunc("enable-leader-election", "instance-manager's name for --leader-elect, which wins if both are given",
		setUnlessGiven("leader-elect"))
}

// minutes is a duration that is written as a number of minutes.
type minutes time.Duration

func (m *minutes) Type() string { return "minutes" }

func (m *minutes) String() string {
	return strconv.FormatFloat(time.Duration(*m).Minutes(), 'f', -1, 64)
}

func (m *minutes) Set(text string) error {
	count, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(count) || count < 0 || count >= time.Duration(math.MaxInt64).Minutes() {
		return errors.New("it must be a number of minutes, such as 10 or 0.5")
	}
	*m = minutes(count * float64(time.Minute))
	return nil
}
