package settings_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/spf13/pflag"

	"github.com/quintet-io/quintet/cmd/platform-controller/internal/settings"
)

func fromFlags(args ...string) (settings.Settings, error) {
	GinkgoHelper()
	all := settings.Defaults()
	var flags pflag.FlagSet
	all.AddFlags(&flags)
	Expect(flags.Parse(args)).To(Succeed())
	return all, all.Validate()
}

var _ = Describe("The flags", func() {
	It("leave the defaults, as unset variables do", func() {
		Expect(fromFlags()).To(Equal(settings.Defaults()))
		Expect(settings.FromKratixEnv(func(string) string { return "" })).To(BeEmpty())
	})

	It("take Kratix's variables", func() {
		variables := map[string]string{
			"PIPELINE_ADAPTER_IMG": "adapter:2", "PIPELINE_ADAPTER_PULL_SECRET": "registry", "KRATIX_EXEC_TIMEOUT": "3m",
		}
		var args []string
		for flag, value := range settings.FromKratixEnv(func(name string) string { return variables[name] }) {
			args = append(args, "--"+flag, value)
		}
		Expect(fromFlags(args...)).To(And(HaveField("Workflows.AdapterImage", "adapter:2"),
			HaveField("Workflows.AdapterPullSecret", "registry"), HaveField("Stores.Timeout", 3*time.Minute)))
	})

	DescribeTable("are refused with the cause", func(arg, cause string) {
		_, err := fromFlags(arg)
		Expect(err).To(MatchError(HavePrefix(cause)))
	},
		EntryDescription("%[1]s"),
		Entry(nil, "--system-namespace=", `--system-namespace "" is not a valid name`),
		Entry(nil, "--service-account=a/b", `--service-account "a/b" is not a valid name`),
		Entry(nil, "--pipeline-adapter-pull-secret=a,b", `--pipeline-adapter-pull-secret "a,b" is not a valid name`),
		Entry(nil, "--pipeline-adapter-image=", `--pipeline-adapter-image "" is not an image's name`),
		Entry(nil, "--store-timeout=0", "--store-timeout is 0s, and must be more than 0"),
		Entry(nil, "--store-check-interval=-1s", "--store-check-interval is -1s, and must be more than 0"),
	)
})
