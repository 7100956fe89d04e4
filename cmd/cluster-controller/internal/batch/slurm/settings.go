package slurm

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

const maxValueBytes = 4096

var (
	keyName  = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]{0,63}$`)
	typeName = regexp.MustCompile(`^[a-z][-a-z0-9]*$`)

	// reserved would undo a fixed option, or start a line of another kind.
	reserved = anyOf(`Include`, `NodeName`, `NodeSet`, `DownNodes`, `FrontendName`, `PartitionName`,
		`(Control|Backup)(Machine|Controller|Addr)`, `SlurmctldAddr`, `Auth\w+`, `Cred\w+`, `PluginDir`, `TLS\w+`,
		`Topology\w+`, `RoutePlugin`, `CommunicationParameters`, `(Suspend|Resume)Program`)
	// readAtStart is not reread when Slurm is reconfigured. Most of these choose a plugin.
	readAtStart = anyOf(`AccountingStorage\w+`, `AcctGather\w+Type`, `BurstBufferType`, `CoreSpecPlugin`, `ExtSensorsType`,
		`HashPlugin`, `JobAcctGatherType`, `JobCompType`, `JobContainerType`, `LaunchType`, `MaxJobCount`, `MCSPlugin`,
		`NamespaceType`, `NodeFeaturesPlugins`, `PowerPlugin`, `PriorityType`, `SlurmctldPlugstack`, `SwitchType`)
	partitionIdentity = anyOf(`PartitionName`, `Nodes`)
)

// anyOf ignores case, as Slurm does.
func anyOf(keys ...string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(` + strings.Join(keys, "|") + `)$`)
}

const isOurs = "cannot be set, because the cluster depends on it: remove it"

func whyNotInCluster(fixed []option, key string) string {
	switch {
	case has(fixed, key) || reserved.MatchString(key):
		return isOurs
	case readAtStart.MatchString(key):
		return "cannot be set, because Slurm would have to restart: remove it"
	default:
		return ""
	}
}

func whyNotInPartition(key string) string {
	if partitionIdentity.MatchString(key) {
		return isOurs
	}
	return ""
}

// options turns a user's settings into options, in order, each of which Slurm can only read as one key and one value.
func options(where string, settings map[string]string, whyNot func(key string) string) ([]option, error) {
	var result []option
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		value, fault := strings.TrimSpace(settings[key]), whyNot(key)
		switch {
		case fault != "":
		case !keyName.MatchString(key):
			fault = "is not a Slurm option, whose names have only letters and digits"
		case has(result, key):
			fault = "is given twice, since Slurm ignores case: remove one"
		case len(value) > maxValueBytes:
			fault = fmt.Sprintf("is longer than %d bytes", maxValueBytes)
		case strings.ContainsAny(value, `"\`) || strings.ContainsFunc(value, unicode.IsControl):
			fault = "must be one line, with no double quote, backslash or control character"
		}
		if fault != "" {
			return nil, refuse("the setting %.64q%s %s", key, where, fault)
		}
		if value == "" || strings.ContainsFunc(value, unicode.IsSpace) {
			value = `"` + value + `"`
		}
		result = append(result, option{key, strings.ReplaceAll(value, "#", `\#`)})
	}
	return result, nil
}

func has(options []option, key string) bool {
	return slices.ContainsFunc(options, func(o option) bool { return strings.EqualFold(o.key, key) })
}

func refuse(format string, values ...any) error {
	return &batch.RefusedError{Cause: fmt.Sprintf(format, values...)}
}
