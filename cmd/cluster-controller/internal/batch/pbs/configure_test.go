package pbs

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

type texts = map[string]string

func withSettings(cluster texts, queues map[string]texts) batch.Config {
	return batch.Config{Settings: batch.Settings{Cluster: cluster, Partitions: queues}}
}

func configured(t *testing.T, config batch.Config) *playback {
	t.Helper()
	p := newPlayback(t)
	NewWithT(t).Expect(p.Configure(t.Context(), config)).To(Succeed())
	p.taken()
	return p
}

func TestANewServerLetsItsNamespaceRegisterNodes(t *testing.T) {
	g, p := NewWithT(t), newPlayback(t)
	p.failures["qmgr -c create queue workq"] = "qmgr obj=workq svr=default: Queue already exists"
	g.Expect(p.Configure(t.Context(), batch.Config{})).To(Succeed())
	g.Expect(p.taken()).To(ContainElement(`set server managers = "root@*.hpc.svc.cluster.local"`))
}

func TestConfigureChangesOnlyWhatDiffers(t *testing.T) {
	for name, test := range map[string]struct {
		before, after texts
		queues        map[string]texts
		want          []string
	}{
		"nothing":     {before: texts{"comment": "a"}, after: texts{"comment": "a\r\n"}},
		"a directive": {after: texts{"comment": "a; quit #"}, want: []string{`set server comment = "a; quit #"`}},
		"quotes":      {after: texts{"comment": `a", scheduling="0`}, want: []string{`set server comment = 'a", scheduling="0'`}},
		"a removal comes first": {
			before: texts{"max_running": "1"}, after: texts{"max_run": "[o:PBS_ALL=2]"},
			want: []string{"unset server max_running", `set server max_run = "[o:PBS_ALL=2]"`},
		},
		"one of ours comes back": {before: texts{"default_queue": "x"}, want: []string{`set server default_queue = "workq"`}},
		"managers are added to ours": {
			after: texts{"managers": "root@*"}, want: []string{`set server managers = "root@*.hpc.svc.cluster.local,root@*"`},
		},
		"a queue comes before its use": {
			after: texts{"default_queue": "gpu"}, queues: map[string]texts{"gpu": {"Priority": "9"}},
			want: []string{
				"create queue gpu", `set queue gpu queue_type = "Execution"`, `set queue gpu Priority = "9"`,
				`set queue gpu default_chunk.replica_type = "gpu"`, `set queue gpu enabled = "True"`,
				`set queue gpu started = "True"`, `set server default_queue = "gpu"`,
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			g, p := NewWithT(t), configured(t, withSettings(test.before, nil))
			for _, want := range [][]string{test.want, nil} {
				g.Expect(p.Configure(t.Context(), withSettings(test.after, test.queues))).To(Succeed())
				g.Expect(p.taken()).To(Equal(want))
			}
		})
	}
}

func TestWhatCannotStayTextNeverReachesTheServer(t *testing.T) {
	for cause, config := range map[string]batch.Config{
		"is not the name of an attribute": withSettings(texts{"comment=a,scheduling": "0"}, nil),
		"has no value":                    withSettings(texts{"comment": " "}, nil),
		"longer than 4096 bytes":          withSettings(texts{"comment": strings.Repeat("a", valueLimit+1)}, nil),
		"both kinds of quotation mark":    withSettings(texts{"comment": `"'`}, nil),
		"has a line break":                withSettings(nil, map[string]texts{"cpu": {"comment": "a\ndelete queue workq"}}),
		"rename the replica type":         withSettings(nil, map[string]texts{"sixteen-letters1": nil}),
	} {
		t.Run(cause, func(t *testing.T) {
			g, p := NewWithT(t), newPlayback(t)
			g.Expect(p.Configure(t.Context(), config)).
				To(And(BeAssignableToTypeOf(&batch.RefusedError{}), MatchError(ContainSubstring(cause))))
			g.Expect(p.taken()).To(BeEmpty())
		})
	}
}

func TestARefusalIsTakenBackAndNotRepeated(t *testing.T) {
	for cause, complaint := range (texts{
		"PBS has no such attribute": "qmgr: Syntax error\nset server z=\"1\"\n             ^",
		"Illegal attribute or resource value": "qmgr obj= svr=default: Illegal attribute or resource value\n" +
			"qmgr: Error (15014) returned from server",
	}) {
		good := withSettings(texts{"comment": "old"}, nil)
		g, p := NewWithT(t), configured(t, good)
		p.failures["qmgr -c set server z"] = complaint
		for _, want := range [][]string{{`set server comment = "new"`, `set server comment = "old"`}, nil} {
			g.Expect(p.Configure(t.Context(), withSettings(texts{"comment": "new", "z": "1"}, nil))).
				To(Equal(&batch.RefusedError{Cause: "server: z: " + cause}))
			g.Expect(p.taken()).To(Equal(want))
		}
		g.Expect(p.Configure(t.Context(), good)).To(Succeed())
		g.Expect(p.taken()).To(BeEmpty())
	}
}

func TestAnAbsentServerHasRefusedNothing(t *testing.T) {
	g, p, config := NewWithT(t), configured(t, batch.Config{}), withSettings(texts{"comment": "a"}, nil)
	p.failures["q"] = "Connection refused"
	g.Expect(p.Configure(t.Context(), config)).To(And(HaveOccurred(), Not(BeAssignableToTypeOf(&batch.RefusedError{}))))
	clear(p.failures)
	g.Expect(p.Configure(t.Context(), config)).To(Succeed())
	g.Expect(p.taken()).To(HaveExactElements(`set server comment = "a"`))
}

func TestARemovedQueueIsClosedUntilItIsEmpty(t *testing.T) {
	g, p := NewWithT(t), configured(t, withSettings(nil, map[string]texts{"cpu": nil}))
	expect := func(changes ...string) {
		g.Expect(p.Configure(t.Context(), batch.Config{})).To(Succeed())
		g.Expect(p.taken()).To(Equal(changes))
	}
	p.failures["qmgr -c delete queue cpu"] = "qmgr obj=cpu svr=default: Cannot delete busy object"
	expect(`set queue cpu enabled = "False"`)
	expect()
	clear(p.failures)
	expect("delete queue cpu")
	expect()
}
