package metadata

import (
	"bytes"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/platform-controller/internal/adapter/volume"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/task"
)

const secret = "hunter2"

// fixture is a metadata directory.
type fixture struct {
	*WithT
	Directory
	path string
	log  *bytes.Buffer
}

func newFixture(t *testing.T) fixture {
	root := t.TempDir()
	f := fixture{WithT: NewWithT(t), path: filepath.Join(root, task.MetadataDirectory), log: &bytes.Buffer{}}
	f.Expect(os.MkdirAll(f.path, 0o755)).To(Succeed())
	files, err := volume.Open(root, task.MetadataDirectory)
	f.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() { files.Close() })
	f.Directory = Directory{Volume: files, Log: slog.New(slog.NewTextHandler(f.log, nil))}
	return f
}

func (f fixture) with(name, content string) fixture {
	f.Expect(os.WriteFile(filepath.Join(f.path, name), []byte(content), 0o644)).To(Succeed())
	return f
}

// decode gives the meaning of any of the files, in a form that can be compared.
func (f fixture) decode(name string) (any, error) {
	switch name {
	case StatusFile:
		return f.Status(false)
	case ControlFile:
		return f.Control()
	}
	selectors, err := f.Selectors()
	for i := range selectors {
		selectors[i].Line = 0
	}
	return selectors, err
}

// expectRefusals checks the error of each content, and that it keeps the secret.
func expectRefusals(t *testing.T, name string, causes map[string]string) {
	f := newFixture(t)
	for content, cause := range causes {
		_, err := f.with(name, content).decode(name)
		f.Expect(err).To(MatchError(And(ContainSubstring(name), ContainSubstring(cause))), "%.100q", content)
		f.Expect(err.Error() + f.log.String()).NotTo(ContainSubstring(secret))
	}
}

var samples = map[string]string{
	StatusFile:    "message: " + secret + "\nn: |\n  a\n  b\nconditions:\n- type: A\n  status: True\n  reason: " + secret + "\n",
	ControlFile:   "suspend: true\nretryAfter: 90s\nmessage: " + secret + "\n",
	SelectorsFile: "- matchLabels:\n    a: " + secret + "\n- directory: d\n  matchExpressions:\n  - {key: k, operator: Exists}\n",
}

func TestAFileMeansTheSameHoweverItIsSaved(t *testing.T) {
	f := newFixture(t)
	for name, clean := range samples {
		want, err := f.with(name, clean).decode(name)
		f.Expect(err).NotTo(HaveOccurred())
		f.Expect(want).NotTo(BeZero())
		for _, saved := range []string{
			strings.ReplaceAll(clean, "\n", "\r\n"),
			"\ufeff" + clean,
			"\ufeff# comment\r\n---\r\n" + clean,
			"---\n---\n# comment\n---\n" + clean + "---\n",
			clean + "...\n",
			strings.TrimSpace(clean),
		} {
			f.Expect(f.with(name, saved).decode(name)).To(Equal(want), "%q", saved)
		}
	}
}

func TestAMissingOrEmptyFileMeansNothing(t *testing.T) {
	f := newFixture(t)
	for name := range samples {
		f.Expect(f.decode(name)).To(BeZero())
		for _, empty := range []string{"", "\n", "\ufeff", "# comment\n", "---\n", "null\n"} {
			f.Expect(f.with(name, empty).decode(name)).To(BeZero(), "%q", empty)
		}
	}
}

func TestWhatNoFileMayHold(t *testing.T) {
	var bomb strings.Builder
	bomb.WriteString("a0: &a0 [x, x]\n")
	for i := range 40 {
		fmt.Fprintf(&bomb, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for name := range samples {
		expectRefusals(t, name, map[string]string{
			"a: b\nc: d\ne: " + secret + ": f\n": "near line 3: not valid YAML",
			"a: *" + secret:                      "not valid YAML",
			"a: \xff" + secret:                   "not valid YAML",
			secret:                               "line 1: the file must be a",
			"a: b\n---\nc: " + secret:            "line 3: a second document",
			"&a [*a]":                            "limit of 64 levels",
			bomb.String():                        "limit of 1 MiB",
			strings.Repeat("[", 100_000):         "not valid YAML",
			strings.Repeat("#", maxBytes+1):      "has 262145 bytes, and the limit is 262144",

			strings.Repeat("[", 70) + strings.Repeat("]", 70): "limit of 64 levels",
		})
	}
}

func TestOnlyRegularFilesInsideTheDirectoryAreRead(t *testing.T) {
	f := newFixture(t).with("real", "suspend: true").with("../outside", "suspend: true")
	file := filepath.Join(f.path, ControlFile)
	for target, want := range map[string]error{
		"real": nil, "/kratix/metadata/real": nil,
		"../outside": volume.ErrOutside, "/kratix/outside": volume.ErrOutside,
		ControlFile: volume.ErrLoop, "gone": volume.ErrDangling, ".": volume.ErrIrregular,
	} {
		f.Expect(os.Symlink(target, file)).To(Succeed())
		if control, err := f.Control(); want == nil {
			f.Expect(control, err).To(Equal(Control{Suspend: true}), target)
		} else {
			f.Expect(err).To(MatchError(want), target)
		}
		f.Expect(os.Remove(file)).To(Succeed())
	}
	f.Expect(syscall.Mkfifo(file, 0o644)).To(Succeed())
	f.Expect(f.Control()).Error().To(MatchError(volume.ErrIrregular))
}

func TestNoDamageToAFileCausesAPanicOrALeak(t *testing.T) {
	f, random := newFixture(t), rand.New(rand.NewPCG(1, 2))
	damage := []string{
		"*", "&a ", "*a", "<<: ", "!!int ", "!!binary ", "!", "[", "{", "? ", ": ", "- ", "\n", "\t", "\"", "---\n", "~",
	}
	for _, name := range []string{StatusFile, ControlFile, SelectorsFile} {
		refused := 0
		for range 1000 {
			words := strings.SplitAfter(samples[name], " ")
			for range 1 + random.IntN(3) {
				words[random.IntN(len(words))] += damage[random.IntN(len(damage))]
			}
			content := strings.Join(words, "")
			if _, err := f.with(name, content).decode(name); err != nil {
				refused++
				f.Expect(err.Error()).To(And(HavePrefix(name), Not(ContainSubstring(secret))), "%q", content)
			}
		}
		f.Expect(refused).To(BeNumerically(">", 500))
	}
	f.Expect(f.log.String()).NotTo(ContainSubstring(secret))
}
