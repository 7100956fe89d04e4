package command

import (
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/spf13/pflag"
)

func FuzzConfigSetsOnlyFlagsThatExist(f *testing.F) {
	for _, seed := range []string{
		"workers: 010", "\uFEFF---\r\n---\r\nworkers:\r\n", "workers: [1]", "config: a", "<<: {other: 1}",
	} {
		f.Add([]byte(seed))
	}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.String("workers", "", "")
	flags.String(configFlag, "", "")
	f.Fuzz(func(t *testing.T, content []byte) {
		g, path := NewWithT(t), filepath.Join(t.TempDir(), "config.yaml")
		g.Expect(os.WriteFile(path, content, 0o600)).To(Succeed())
		if settings, err := readConfig(path, flags); err != nil {
			g.Expect(err.Error()).To(ContainSubstring(path))
		} else {
			delete(settings, "workers")
			g.Expect(settings).To(BeEmpty())
		}
	})
}
