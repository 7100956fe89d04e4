package slurm

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

// playback answers questions as Slurm 22.05.8 did, and notes the commands that change something.
type playback struct {
	nodes, jobs string
	changes     []string
	// fail gives the error of each change.
	fail func() error
}

func newPlayback(t *testing.T) *playback {
	t.Helper()
	read := func(name string) string {
		content, err := os.ReadFile("testdata/" + name)
		NewWithT(t).Expect(err).NotTo(HaveOccurred())
		return string(content)
	}
	return &playback{nodes: read("nodes.txt"), jobs: read("jobs.txt"), fail: func() error { return nil }}
}

func (p *playback) shell(_ context.Context, command ...string) ([]byte, error) {
	switch last := command[len(command)-1]; {
	case command[0] == "squeue":
		return []byte(p.jobs), nil
	case command[0] == "sdiag":
		return []byte("Agent queue size:     0\nAgent count:          0\n"), nil
	case !slices.Contains(command, "show"):
		p.changes = append(p.changes, strings.Join(command[1:], " "))
		return nil, p.fail()
	case last == "nodes" || strings.Contains(p.nodes, "NodeName="+last+" "):
		return []byte(p.nodes), nil
	default:
		return []byte("Node " + last + " not found\n"), os.ErrNotExist
	}
}

func TestReport(t *testing.T) {
	NewWithT(t).Expect(New(newPlayback(t).shell).Report(t.Context())).To(Equal(batch.Report{
		Jobs: 4, Attached: 1,
		Nodes: map[string]batch.NodeState{
			"c-cpu-0": {Up: true, Busy: true},
			"c-cpu-1": {Up: true, Busy: true, Drained: true, Ours: true},
			"c-cpu-2": {Up: true, Busy: true}, // Its job is suspended.
			"c-cpu-3": {Up: true, Drained: true},
			"c-cpu-4": {}, // It is down.
			"c-cpu-5": {}, // It is not responding.
		},
	}))
}

func TestAnEmptyClusterHasAnEmptyReport(t *testing.T) {
	p := &playback{nodes: "No nodes in the system\n"}
	NewWithT(t).Expect(New(p.shell).Report(t.Context())).To(Equal(batch.Report{Nodes: map[string]batch.NodeState{}}))
}

func TestAQueueThatCannotBeReadIsNotTakenForEmpty(t *testing.T) {
	_, err := New((&playback{jobs: "something else\n"}).shell).Report(t.Context())
	NewWithT(t).Expect(err).To(MatchError(ContainSubstring("not a job")))
}

func TestStatesOfANodeWithNoJob(t *testing.T) {
	for state, want := range map[string]batch.NodeState{
		"IDLE*":                  {},
		"DOWN*+DRAIN":            {Drained: true},
		"UNKNOWN":                {},
		"ALLOCATED+":             {Up: true},
		"IDLE+COMPLETING":        {Up: true, Busy: true},
		"IDLE+DRAIN+INVALID_REG": {Drained: true},
		"IDLE+PLANNED":           {Up: true},
	} {
		report := newReport(parseNodes("NodeName=a CPUAlloc=0 State="+state+" Weight=1\n"), nil)
		NewWithT(t).Expect(report.Nodes).To(HaveKeyWithValue("a", want), state)
	}
}

func TestFreeTextIsNotReadAsFields(t *testing.T) {
	g, record := NewWithT(t), parseNodes(newPlayback(t).nodes)["c-cpu-3"]
	g.Expect(record.reason).To(Equal(`bad "disk" [see log] State=IDLE`))
	g.Expect(record.fields).To(HaveKeyWithValue("CPUTot", "2"))
	g.Expect(parseNodes("NodeName=a State=DOWN Comment=was State=IDLE\n")["a"].states).To(ConsistOf("DOWN"))
}

func TestExpand(t *testing.T) {
	for list, want := range map[string][]string{
		"":                nil,
		"a-0":             {"a-0"},
		"a-[3,0]":         {"a-3", "a-0"},
		"a-[8-10,12],b-0": {"a-8", "a-9", "a-10", "a-12", "b-0"},
		"n[08-10]":        {"n08", "n09", "n10"},
	} {
		NewWithT(t).Expect(expand(list)).To(Equal(want), list)
	}
}

func TestChangesToNodes(t *testing.T) {
	g, p := NewWithT(t), newPlayback(t)
	slurm := New(p.shell)
	g.Expect(slurm.Drain(t.Context(), []string{"c-cpu-0", "c-cpu-2"})).To(Succeed())
	g.Expect(slurm.Resume(t.Context(), []string{"c-cpu-1"})).To(Succeed())
	g.Expect(slurm.Remove(t.Context(), []string{"c-cpu-2"})).To(Succeed())
	g.Expect(p.changes).To(HaveExactElements(
		`update NodeName=c-cpu-0,c-cpu-2 State=DRAIN Reason="quintet: its pod is to be removed or replaced"`,
		`update NodeName=c-cpu-1 State=UNDRAIN`,
		`update NodeName=c-cpu-2 State=DOWN Reason="quintet: its pod has stopped"`,
		`delete NodeName=c-cpu-2`,
	))
}
