package slurm

import (
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/agent"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

func TestAWorkerClearsItsEarlierRecord(t *testing.T) {
	const stopped, theirs = `"quintet: its pod has stopped"`, `"bad "disk" [see log] State=IDLE"`
	for name, test := range map[string]struct {
		node       string
		change     func(*batch.Node)
		wantReason string
		wantDelete bool
	}{
		"a new node":              {node: "c-cpu-9"},
		"the same size":           {node: "c-cpu-0", wantReason: stopped},
		"the same GPUs":           {node: "c-cpu-2", change: func(n *batch.Node) { n.GPUs = 1 }, wantReason: stopped},
		"no GPU any more":         {node: "c-cpu-2", wantReason: stopped, wantDelete: true},
		"more memory":             {"c-cpu-0", func(n *batch.Node) { n.MemoryMiB++ }, stopped, true},
		"drained by hand":         {node: "c-cpu-3", wantReason: theirs},
		"drained, with more CPUs": {"c-cpu-3", func(n *batch.Node) { n.CPUs++ }, theirs, true},
	} {
		t.Run(name, func(t *testing.T) {
			g, p := NewWithT(t), newPlayback(t)
			pod := agent.Pod{Address: "10.0.0.9", Node: batch.Node{Name: test.node, Type: "cpu", CPUs: 2, MemoryMiB: 2000}}
			if test.change != nil {
				test.change(&pod.Node)
			}
			var want []string
			if test.wantReason != "" {
				want = append(want, "update NodeName="+test.node+" NodeAddr=10.0.0.9 State=DOWN Reason="+test.wantReason)
			}
			if test.wantDelete {
				want = append(want, "delete NodeName="+test.node)
			}
			g.Expect((&worker{system: system{shell: p.shell}, pod: pod}).clearRecord(t.Context())).To(Succeed())
			g.Expect(p.changes).To(Equal(want))
		})
	}
}

func TestAWorkerRemembersItsDrainUntilItIsUndone(t *testing.T) {
	g, p := NewWithT(t), newPlayback(t)
	w := &worker{system: system{shell: p.shell}, pod: agent.Pod{Node: batch.Node{Name: "a"}}}
	for _, step := range []struct{ nodes, want string }{
		{"NodeName=a State=IDLE+DRAIN Reason=disk [root@2026-01-02T03:04:05]\n", "disk"},
		{"", "disk"},
		{"NodeName=a State=IDLE+DRAIN\n", "disk"},
		{"NodeName=a State=IDLE\n", ""},
	} {
		p.nodes = step.nodes
		g.Expect(w.record(t.Context())).Error().NotTo(HaveOccurred())
		g.Expect(w.drain).To(Equal(step.want), step.nodes)
	}
}

func TestDescribe(t *testing.T) {
	g := NewWithT(t)
	g.Expect(describe(batch.Node{Type: "cpu", CPUs: 1, MemoryMiB: 512})).To(Equal("CPUs=1 RealMemory=512 Feature=cpu"))
	g.Expect(describe(batch.Node{Type: "a", CPUs: 2, MemoryMiB: 9, GPUs: 4})).To(Equal("CPUs=2 RealMemory=9 Feature=a Gres=gpu:4"))
}

func TestCgroupPluginSuitsTheVersion(t *testing.T) {
	g := NewWithT(t)
	g.Expect(cgroupPlugin("slurm-wlm 22.05.8\n")).To(Equal("cgroup/v1"))
	g.Expect(cgroupPlugin("slurm-wlm 24.11.5\n")).To(Equal("disabled"))
	g.Expect(cgroupPlugin("slurm 20.11.9\n")).Error().To(MatchError(ContainSubstring(`has "slurm 20.11.9", but`)))
}

func TestRootIsAddedOnlyWhereItIsMissing(t *testing.T) {
	g, file := NewWithT(t), filepath.Join(t.TempDir(), "group")
	g.Expect(ensureEntry(file, "root:x:0:\n")).To(Succeed())
	g.Expect(os.ReadFile(file)).To(BeEquivalentTo("root:x:0:\n"))
	for before, want := range map[string]string{"nonroot:x:1:": "root:x:0:\nnonroot:x:1:", "a:x:1:\nroot::0:": "a:x:1:\nroot::0:"} {
		g.Expect(os.WriteFile(file, []byte(before), readable)).To(Succeed())
		g.Expect(ensureEntry(file, "root:x:0:\n")).To(Succeed())
		g.Expect(os.ReadFile(file)).To(BeEquivalentTo(want))
	}
}
