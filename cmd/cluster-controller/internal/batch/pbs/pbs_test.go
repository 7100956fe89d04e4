package pbs

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

// playback answers with what OpenPBS 23.06 printed, and notes the commands that change something. In testdata:
//
//	c-server-0  runs job 1, which cannot be rerun
//	c-cpu-0     an administrator has drained it, and it has half of job 0, which is suspended
//	c-cpu-1     we have drained it over their comment, and it has the other half
//	c-cpu-2     its pod has gone
//
// Job 2 is a held array of two, and a qsub is waiting for job 3.
type playback struct {
	server
	outputs map[string]string
	// failures holds what a command says on its standard error, by how the command begins.
	failures map[string]string
	changes  []string
}

func newPlayback(t *testing.T) *playback {
	t.Helper()
	g, folder := NewWithT(t), t.TempDir()
	p := &playback{outputs: map[string]string{"qstat -B": ""}, failures: map[string]string{}}
	p.server = server{p.answer, folder + "/settings.json", folder + "/resolv.conf"}
	g.Expect(os.WriteFile(p.resolverFile, []byte("search hpc.svc.cluster.local svc.cluster.local\n"), 0o600)).To(Succeed())
	for command, file := range map[string]string{
		"pbsnodes -a": "pbsnodes", "qstat -f -w -t": "qstat", "qstat -B -f": "qstat-server", "qmgr -c print node c-cpu-1": "print-node",
	} {
		output, err := os.ReadFile("testdata/" + file + ".txt")
		g.Expect(err).NotTo(HaveOccurred())
		p.outputs[command] = string(output)
	}
	for node := range strings.SplitSeq(p.outputs["pbsnodes -a"], "\n\n") {
		name, _, _ := strings.Cut(node, "\n")
		p.outputs["pbsnodes -v "+name] = node
	}
	return p
}

func (p *playback) answer(_ context.Context, words ...string) ([]byte, error) {
	program := filepath.Base(words[0])
	command := program + " " + strings.Join(words[1:], " ")
	for start, complaint := range p.failures {
		if strings.HasPrefix(command, start) {
			return nil, errors.New(program + ": exit status 1: " + complaint)
		}
	}
	output, reads := p.outputs[command]
	if !reads {
		p.changes = append(p.changes, strings.TrimPrefix(command, "qmgr -c "))
	}
	return []byte(output), nil
}

// edit changes what a command prints.
func (p *playback) edit(command, old, replacement string) {
	p.outputs[command] = strings.ReplaceAll(p.outputs[command], old, replacement)
}

// taken returns the changes since it was last called.
func (p *playback) taken() []string {
	changes := p.changes
	p.changes = nil
	return changes
}

var allNodes = []string{"c-server-0", "c-cpu-0", "c-cpu-1", "c-cpu-2", "c-cpu-9"}

func TestReport(t *testing.T) {
	for name, lineEnd := range map[string]string{"as printed": "\n", "with CRLF": "\r\n"} {
		t.Run(name, func(t *testing.T) {
			p := newPlayback(t)
			p.edit("pbsnodes -a", "\n", lineEnd)
			p.edit("qstat -f -w -t", "\n", lineEnd)
			NewWithT(t).Expect(p.Report(t.Context())).To(Equal(batch.Report{Jobs: 5, Attached: 2, Nodes: map[string]batch.NodeState{
				"c-server-0": {Up: true, Busy: true},
				"c-cpu-0":    {Up: true, Busy: true, Drained: true},
				"c-cpu-1":    {Up: true, Busy: true, Drained: true, Ours: true},
				"c-cpu-2":    {},
			}}))
		})
	}
}

func TestReportTellsNoNodesFromNoAnswer(t *testing.T) {
	g, p := NewWithT(t), newPlayback(t)
	p.failures["pbsnodes"] = "pbsnodes: Server has no node list"
	g.Expect(p.Report(t.Context())).To(HaveField("Nodes", BeEmpty()))
	p.failures = map[string]string{"qstat": "Connection refused"}
	g.Expect(p.Report(t.Context())).Error().To(MatchError(ContainSubstring("Connection refused")))
}

func TestAJobsVariablesStayText(t *testing.T) {
	p := newPlayback(t)
	p.edit("qstat -f -w -t", "Variable_List = ", `Variable_List = A=x\n\nJob Id: 9.z\n    job_state = X,`)
	NewWithT(t).Expect(p.Report(t.Context())).To(HaveField("Jobs", 5))
}

func TestDrainOutlastsASchedulingCycle(t *testing.T) {
	g, p, looks := NewWithT(t), newPlayback(t), 0
	pbs := New(func(ctx context.Context, command ...string) ([]byte, error) {
		if command[0] == qstat {
			if looks++; looks == 1 {
				return []byte("Server: c-server-0\n    server_state = Scheduling\n"), nil
			}
		}
		return p.answer(ctx, command...)
	})
	g.Expect(pbs.Drain(t.Context(), allNodes)).To(Succeed())
	g.Expect(looks).To(Equal(2))
}

func TestDrainKeepsAnAdministratorsStateAndComment(t *testing.T) {
	g, p := NewWithT(t), newPlayback(t)
	g.Expect(p.Drain(t.Context(), allNodes)).To(Succeed())
	g.Expect(p.taken()).To(ConsistOf(
		"pbsnodes -o -C Drained by cluster-controller c-server-0", "pbsnodes -o -C Drained by cluster-controller c-cpu-2"))

	p.edit("pbsnodes -a", "state = offline", "state = free")
	g.Expect(p.Drain(t.Context(), []string{"c-cpu-0", "c-cpu-1"})).To(Succeed())
	g.Expect(p.taken()).To(ConsistOf(
		"pbsnodes -o -C Drained by cluster-controller: bad disk c-cpu-0",
		"pbsnodes -o -C Drained by cluster-controller: rack 4 c-cpu-1"))
}

func TestResumeUndoesOnlyOurDrainAndNeverTurnsSchedulingOn(t *testing.T) {
	g, p := NewWithT(t), newPlayback(t)
	g.Expect(p.Resume(t.Context(), allNodes)).To(Succeed())
	g.Expect(p.taken()).To(HaveExactElements("pbsnodes -r -C rack 4 c-cpu-1", `set server scheduling = "True"`))

	p.edit("qstat -B -f", "scheduling = True", "scheduling = False")
	g.Expect(p.Resume(t.Context(), allNodes)).To(Succeed())
	g.Expect(p.taken()).To(HaveExactElements("pbsnodes -r -C rack 4 c-cpu-1"))
}

func TestRemoveTakesBackTheJobsOfDeadNodesOnly(t *testing.T) {
	g, p := NewWithT(t), newPlayback(t)
	p.edit("pbsnodes -a", "state = offline", "state = down,offline")
	p.failures["qmgr -c delete node c-server-0"] = "qmgr obj=c-server-0 svr=default: Cannot delete busy object"
	g.Expect(p.Remove(t.Context(), []string{"c-server-0", "c-cpu-0"})).To(MatchError(ContainSubstring("busy")))
	g.Expect(p.taken()).To(HaveExactElements("qrerun -W force 0.c-server-0", "delete node c-cpu-0"))
}

func TestCommentsOutliveTheServer(t *testing.T) {
	g, p, folder := NewWithT(t), newPlayback(t), t.TempDir()
	first := head{p.server, folder + "/comments.json", folder + "/first"}
	g.Expect(first.restoreComments(t.Context())).To(Succeed())
	g.Expect(first.Report(t.Context())).To(HaveField("Nodes", HaveLen(4)))
	g.Expect(p.taken()).To(BeEmpty())

	p.edit("pbsnodes -a", "comment = ", "forgotten = ")
	second := head{p.server, first.commentsFile, folder + "/second"}
	g.Expect(second.Report(t.Context())).Error().To(MatchError("the PBS server is starting"))
	g.Expect(second.restoreComments(t.Context())).To(Succeed())
	g.Expect(p.taken()).To(ConsistOf("pbsnodes -C bad disk c-cpu-0", "pbsnodes -C Drained by cluster-controller: rack 4 c-cpu-1"))
}
