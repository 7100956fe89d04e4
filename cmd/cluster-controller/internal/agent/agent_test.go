package agent

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

// refusing is a batch system with one idle node, that refuses every configuration.
type refusing struct {
	batch.System
}

func (refusing) Configure(_ context.Context, config batch.Config) error {
	return &batch.RefusedError{Cause: "not for " + config.Cluster}
}

func (refusing) Report(context.Context) (batch.Report, error) {
	return batch.Report{Nodes: map[string]batch.NodeState{"c-cpu-0": {Up: true}}}, nil
}

const request = `{"config": {"cluster": "c"}, "nodes": ["c-cpu-0"]}`

func TestSyncWaitsForAnEarlierOne(t *testing.T) {
	g, file, out := NewWithT(t), filepath.Join(t.TempDir(), "lock"), &bytes.Buffer{}
	earlier, err := lock(t.Context(), file)
	g.Expect(err).NotTo(HaveOccurred())
	impatient, giveUp := context.WithCancel(t.Context())
	giveUp()
	g.Expect(serve(impatient, refusing{}, file, strings.NewReader(request), out)).To(MatchError(ContainSubstring("earlier sync")))
	g.Expect(out.String()).To(BeEmpty())

	g.Expect(earlier.Close()).To(Succeed())
	g.Expect(serve(t.Context(), refusing{}, file, strings.NewReader(request), out)).To(Succeed())
	g.Expect(out.String()).To(MatchJSON(`{"nodes": {"c-cpu-0": {"up": true}}, "settingsFault": "not for c"}`))
}

func TestSyncRefusesHalfARequest(t *testing.T) {
	err := serve(t.Context(), refusing{}, filepath.Join(t.TempDir(), "lock"), strings.NewReader(request[:20]), &bytes.Buffer{})
	NewWithT(t).Expect(err).To(MatchError("reading the request: unexpected EOF"))
}

func TestCopyTreeKeepsLinksModesAndWhatIsThere(t *testing.T) {
	g, from, to := NewWithT(t), t.TempDir(), t.TempDir()
	g.Expect(WriteFile(from+"/bin/new", []byte("new"), 0o700)).To(Succeed())
	g.Expect(WriteFile(from+"/bin/both", []byte("ours"), 0o600)).To(Succeed())
	g.Expect(os.Symlink("/elsewhere", from+"/bin/link")).To(Succeed())
	g.Expect(WriteFile(to+"/usr/bin/both", []byte("theirs"), 0o600)).To(Succeed())
	g.Expect(os.Symlink("usr/bin", to+"/bin")).To(Succeed())

	g.Expect(CopyTree(from, to)).To(Succeed())
	g.Expect(os.ReadFile(to + "/usr/bin/both")).To(BeEquivalentTo("theirs"))
	g.Expect(os.Stat(to + "/usr/bin/new")).To(HaveField("Mode()", BeEquivalentTo(0o700)))
	g.Expect(os.Readlink(to + "/usr/bin/link")).To(Equal("/elsewhere"))
}

func TestInstallingAgainReplacesACopyThatWasCutShort(t *testing.T) {
	g, opt, share := NewWithT(t), t.TempDir(), t.TempDir()
	g.Expect(installPBS(opt, share)).To(MatchError(ContainSubstring("pbs from the init container's image")))

	g.Expect(WriteFile(opt+"/pbs-19/bin/qsub", []byte("whole"), 0o700)).To(Succeed())
	g.Expect(os.Symlink("pbs-19", opt+"/pbs")).To(Succeed())
	g.Expect(WriteFile(share+"/pbs/bin/qsub", []byte("wh"), 0o700)).To(Succeed())
	g.Expect(installPBS(opt, share)).To(Succeed())
	g.Expect(os.ReadFile(share + "/pbs/bin/qsub")).To(BeEquivalentTo("whole"))
}
