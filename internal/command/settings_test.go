package command_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/spf13/pflag"

	"github.com/quintet-io/quintet/internal/command"
)

// sources is all that a user can set.
type sources struct {
	args []string
	env  map[string]string
	file string
}

// settingsFrom returns every flag's value, as the domain's validation sees it.
func settingsFrom(ctx context.Context, given sources) (map[string]string, error) {
	for name, value := range given.env {
		GinkgoT().Setenv(name, value)
	}
	if given.file != "" {
		given.args = append(given.args, "--config", configFile(given.file))
	}
	var flags *pflag.FlagSet
	settings, errSeen := map[string]string{}, errors.New("the settings have been seen")
	_, err := execute(ctx, command.Controller{
		Namespace: "built-in",
		Flags: func(set *pflag.FlagSet) {
			flags = set
			flags.String("image-tag", "", "")
		},
		PredecessorEnv: func(getenv func(string) string) map[string]string {
			if namespace := getenv("OLD_NAMESPACE"); namespace != "" {
				return map[string]string{"namespace": namespace}
			}
			return nil
		},
		Validate: func() error {
			flags.VisitAll(func(flag *pflag.Flag) { settings[flag.Name] = flag.Value.String() })
			return errSeen
		},
	}, given.args...)
	if errors.Is(err, errSeen) {
		return settings, nil
	}
	return nil, err
}

func configFile(content string) string {
	GinkgoHelper()
	path := filepath.Join(GinkgoT().TempDir(), "settings.yaml")
	Expect(os.WriteFile(path, []byte(content), 0o600)).To(Succeed())
	return path
}

var _ = Describe("Settings", func() {
	const inFile = "namespace: file"
	both := map[string]string{"QUINTET_NAMESPACE": "env", "OLD_NAMESPACE": "old"}

	DescribeTable("take the namespace", func(ctx context.Context, given sources, namespace string) {
		Expect(settingsFrom(ctx, given)).To(HaveKeyWithValue("namespace", namespace))
	},
		Entry("from the flag first", sources{args: []string{"--namespace=flag"}, env: both, file: inFile}, "flag"),
		Entry("then from the variable", sources{env: both, file: inFile}, "env"),
		Entry("then from the predecessor's", sources{env: map[string]string{"OLD_NAMESPACE": "old"}, file: inFile}, "old"),
		Entry("then from the file", sources{file: inFile}, "file"),
		Entry("then from the default", sources{}, "built-in"),
		Entry("as all, from an empty flag", sources{args: []string{"--namespace="}, env: both}, ""),
		Entry("as all, from an empty variable", sources{env: map[string]string{"QUINTET_NAMESPACE": ""}, file: inFile}, ""),
		Entry("as all, from an empty string in the file", sources{file: `namespace: ""`}, ""),
		Entry("as unset, from a key with no value", sources{file: "namespace:\n"}, "built-in"),
	)

	It("find the file, and the domain's flags, by variable too", func(ctx context.Context) {
		Expect(settingsFrom(ctx, sources{env: map[string]string{
			"QUINTET_CONFIG": configFile("leader-elect: true"), "QUINTET_IMAGE_TAG": "v2",
		}})).To(And(HaveKeyWithValue("leader-elect", "true"), HaveKeyWithValue("image-tag", "v2")))
	})

	DescribeTable("are read from the file as written", func(ctx context.Context, file string) {
		Expect(settingsFrom(ctx, sources{file: file})).To(And(HaveKeyWithValue("image-tag", "1.10"), HaveKeyWithValue("workers", "3")))
	},
		Entry("in YAML", "image-tag: 1.10\nworkers: 3\n"),
		Entry("in JSON", `{"image-tag": "1.10", "workers": 3}`),
		Entry("from Windows", "\ufeffimage-tag: 1.10\r\nworkers: 3\r\n"),
		Entry("among empty documents", "---\n# Settings\n---\nimage-tag: 1.10\n---\nworkers: 3\n---\n"),
	)

	DescribeTable("are refused with the cause", func(ctx context.Context, given sources, cause string) {
		Expect(settingsFrom(ctx, given)).Error().To(MatchError(ContainSubstring(cause)))
	},
		Entry("no workers", sources{args: []string{"--workers=0"}}, "must be at least 1"),
		Entry("a rate with no burst", sources{args: []string{"--kube-api-qps=5", "--kube-api-burst=0"}}, "--kube-api-burst is 0"),
		Entry("two namespaces", sources{args: []string{"--namespace=a,b"}}, "is not a namespace's name"),
		Entry("a stray argument", sources{args: []string{"start"}}, `unknown command "start"`),
		Entry("a bad variable", sources{env: map[string]string{"QUINTET_WORKERS": "many"}}, `QUINTET_WORKERS: invalid argument "many"`),
		Entry("a bad value in the file", sources{file: "workers: many"}, `settings.yaml: invalid argument "many"`),
		Entry("an unknown key", sources{file: "worker: 2"}, `there is no setting "worker"`),
		Entry("a repeated key", sources{file: "workers: 2\nworkers: 3"}, "already defined at line 1"),
		Entry("a list", sources{file: "namespace: [a, b]"}, "must map flags' names to single values"),
		Entry("a file that names another", sources{file: "config: other.yaml"}, `there is no setting "config"`),
		Entry("a missing file", sources{args: []string{"--config=absent.yaml"}}, "no such file"),
		Entry("a huge file", sources{file: strings.Repeat("#", 1<<20+1)}, "larger than 1 MiB"),
	)

	DescribeTable("for logging are refused with the choices", func(ctx context.Context, arg, choices string) {
		Expect(execute(ctx, command.Controller{}, arg)).Error().To(MatchError(ContainSubstring(choices)))
	},
		Entry(nil, "--log-level=loud", "debug, info or error"),
		Entry(nil, "--log-format=xml", "json or text"),
	)
})
