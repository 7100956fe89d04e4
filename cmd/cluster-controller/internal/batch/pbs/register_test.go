package pbs

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

const unknownNode = "Node: c-cpu-1,  Error: Unknown node"

func registering(t *testing.T, name string) (*playback, *registration) {
	t.Helper()
	p := newPlayback(t)
	return p, &registration{server: p.server, node: batch.Node{Name: name, Type: "cpu", CPUs: 2, MemoryMiB: 4096, GPUs: 1}}
}

func TestANewNodeHasItsPodsSize(t *testing.T) {
	g := NewWithT(t)
	p, node := registering(t, "c-cpu-1")
	p.failures["pbsnodes -v c-cpu-1"] = unknownNode
	g.Expect(node.join(t.Context())).To(Succeed())
	g.Expect(p.taken()).To(HaveExactElements("create node c-cpu-1 resources_available.ncpus=2,resources_available.mem=4096mb," +
		`resources_available.ngpus=1,resources_available.replica_type="cpu",resources_available.host=c-cpu-1`))
}

func TestAReturningNodeKeepsWhatWasSetOnItEvenIfAnAttemptFails(t *testing.T) {
	g := NewWithT(t)
	p, node := registering(t, "c-cpu-1")
	p.outputs["qstat -f -w -t"] = ""
	p.failures["qmgr -c create"] = "Connection refused"
	g.Expect(node.join(t.Context())).NotTo(Succeed())
	g.Expect(p.taken()).To(HaveExactElements("delete node c-cpu-1"))

	p.failures = texts{"pbsnodes -v c-cpu-1": unknownNode}
	g.Expect(node.join(t.Context())).To(Succeed())
	g.Expect(p.taken()).To(HaveExactElements(HaveSuffix(",state=offline"), "set node c-cpu-1 Priority = 5",
		"set node c-cpu-1 resv_enable = True", "pbsnodes -C Drained by cluster-controller: rack 4 c-cpu-1"))
}

func TestANodeThatStaysDownIsMadeAgainUnlessItHasAJob(t *testing.T) {
	for name, want := range map[string]OmegaMatcher{"c-cpu-2": ContainElement("delete node c-cpu-2"), "c-cpu-1": BeEmpty()} {
		g := NewWithT(t)
		p, node := registering(t, name)
		p.edit("pbsnodes -v c-cpu-1", "state = offline", "state = state-unknown,down,offline")
		for range checksBeforeRenewal {
			g.Expect(p.taken()).To(BeEmpty())
			g.Expect(node.check(t.Context())).To(Succeed())
		}
		g.Expect(p.taken()).To(want)
	}
}

func TestANodeTellsAnEmptyServerThatItWasDrained(t *testing.T) {
	g := NewWithT(t)
	p, node := registering(t, "c-cpu-0")
	for _, want := range [][]string{{`set server scheduling = "True"`}, nil} {
		g.Expect(node.check(t.Context())).To(Succeed())
		g.Expect(p.taken()).To(Equal(want))
	}
	p.failures["pbsnodes -v c-cpu-0"] = unknownNode
	g.Expect(node.check(t.Context())).To(Succeed())
	g.Expect(p.taken()).To(HaveExactElements(HaveSuffix(",state=offline"), "pbsnodes -C bad disk c-cpu-0"))
}

func TestAReturningNodesJobsAreTakenBack(t *testing.T) {
	for name, test := range map[string]struct {
		node, state string
		restarted   bool
		want        string
	}{
		"at the same address":             {node: "c-cpu-0", state: "free", want: "qrerun -W force 0.c-server-0"},
		"but not one that has begun anew": {node: "c-cpu-0", state: "free", restarted: true},
		"by the server, if it saw it go":  {node: "c-cpu-0", state: "down"},
		"by us, if it did not":            {node: "c-cpu-0", state: "state-unknown,down", want: "qrerun -W force 0.c-server-0"},
		"by us, if it began elsewhere":    {node: "c-cpu-1", state: "down", want: "qrerun -W force 0.c-server-0"},
		"for good, if it cannot rerun":    {node: "c-server-0", state: "down", want: "qdel -W force 1.c-server-0"},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			p, node := registering(t, test.node)
			p.outputs["pbsnodes -v "+test.node] = test.node + "\n     state = " + test.state + "\n"
			p.edit("qstat -f -w -t", "job_state = S", "job_state = R")
			p.edit("qstat -B -f", "scheduling = True", "scheduling = False")
			g.Expect(node.join(t.Context())).To(Succeed())
			g.Expect(p.taken()).To(HaveExactElements(HavePrefix("set node " + test.node + " resources_available.ncpus=2,")))
			if test.restarted {
				p.edit("qstat -f -w -t", "stime = Fri", "stime = Sat")
			}
			node.down = checksBeforeRenewal
			g.Expect(node.check(t.Context())).To(Succeed())
			g.Expect(strings.Join(p.taken(), "; ")).To(Equal(test.want))
		})
	}
}
