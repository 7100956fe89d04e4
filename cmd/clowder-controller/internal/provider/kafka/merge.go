package kafka

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
)

const cleanupPolicy = "cleanup.policy"

// largestWins lists the settings that are whole numbers, where -1 means no limit.
var largestWins = []string{"retention.ms", "retention.bytes", "min.compaction.lag.ms"}

// merge returns a topic that satisfies every request. It skips values that are not valid. For a setting that cannot
// be combined the first request wins, which is the oldest app's.
func merge(requests []v1alpha1.KafkaTopic) topicSpec {
	spec := topicSpec{Config: map[string]string{}}
	for _, request := range requests {
		spec.Partitions, spec.Replicas = max(spec.Partitions, request.Partitions), max(spec.Replicas, request.Replicas)
		for key, value := range request.Config {
			if merged, ok := mergeSetting(key, spec.Config, value); ok {
				spec.Config[key] = merged
			}
		}
	}
	spec.Partitions, spec.Replicas = cmp.Or(spec.Partitions, defaultCount), cmp.Or(spec.Replicas, defaultCount)
	return spec
}

func mergeSetting(key string, config map[string]string, value string) (merged string, ok bool) {
	have, isSet := config[key]
	switch {
	case key == cleanupPolicy:
		items := strings.Fields(strings.ReplaceAll(have+","+value, ",", " "))
		return strings.Join(sets.List(sets.New(items...)), ","), len(items) > 0
	case slices.Contains(largestWins, key):
		number, err := parseNumber(value)
		most, _ := parseNumber(have)
		return strconv.FormatInt(number, 10), err == nil && (!isSet || number == -1 || most != -1 && number > most)
	default:
		return value, !isSet
	}
}

func checkSetting(key, value, merged string) error {
	switch {
	case key == cleanupPolicy:
	case slices.Contains(largestWins, key):
		if _, err := parseNumber(value); err != nil {
			return fmt.Errorf("%s is %.40q, and must be a whole number", key, value)
		}
	case value != merged:
		return fmt.Errorf("%s is %.40q, but an older app that shares the topic asks for %.40q", key, value, merged)
	}
	return nil
}

func parseNumber(text string) (int64, error) {
	return strconv.ParseInt(strings.TrimSpace(text), 10, 64)
}
