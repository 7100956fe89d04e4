package kafka

import (
	"testing"

	. "github.com/onsi/gomega"
)

func FuzzSettingsMergeInEitherOrder(f *testing.F) {
	f.Add("1000", " -1")
	f.Add("-2", "9223372036854775808")
	f.Add("delete, compact", ",delete")
	f.Fuzz(func(t *testing.T, a, b string) {
		for _, key := range []string{cleanupPolicy, "retention.ms"} {
			merge := func(values ...string) map[string]string {
				config := map[string]string{}
				for _, value := range values {
					if merged, ok := mergeSetting(key, config, value, false); ok {
						config[key] = merged
					}
				}
				return config
			}
			NewWithT(t).Expect(merge(a, b)).To(Equal(merge(b, a, b)))
		}
	})
}
