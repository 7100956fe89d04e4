package slurm

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

// head is a system whose trials refuse the key Bogus.
type head struct {
	system
	*playback
	trials int
}

func startedWith(t *testing.T, config batch.Config) *head {
	t.Helper()
	h, directory := &head{playback: newPlayback(t)}, t.TempDir()
	h.playback.nodes = ""
	h.system = system{
		shell: h.playback.shell,
		files: files{directory + "/slurm.conf", directory + "/accepted", directory + "/refused"},
		restart: func(context.Context) error {
			h.changes = append(h.changes, "restart")
			return nil
		},
		try: func(_ context.Context, config batch.Config) error {
			h.trials++
			if text, _ := Render(config, "host"); strings.Contains(text, "Bogus") {
				return refuse("Bogus is unknown")
			}
			return nil
		},
	}
	NewWithT(t).Expect(h.configureFirst(t.Context(), config)).To(Succeed())
	h.trials = 0
	return h
}

func (h *head) written() (string, error) {
	content, err := os.ReadFile(h.files.config)
	return string(content), err
}

var (
	good   = configWith(texts{"KillWait": "5"}, map[string]texts{"cpu": {"MaxTime": "10", "state": "UP"}})
	better = configWith(texts{"KillWait": "6"}, good.Settings.Partitions)
	bad    = configWith(texts{"Bogus": "1"}, good.Settings.Partitions)
)

func TestConfigureActsOnlyOnAChange(t *testing.T) {
	g, h := NewWithT(t), startedWith(t, good)
	for _, config := range []batch.Config{good, better, better} {
		g.Expect(h.Configure(t.Context(), config)).To(Succeed())
	}
	g.Expect(h.trials).To(Equal(1))
	g.Expect(h.changes).To(HaveExactElements("reconfigure", "restart"))
	g.Expect(h.written()).To(ContainSubstring("KillWait=6"))
}

func TestBadSettingsAreTriedOnceAndNeverWritten(t *testing.T) {
	g, h := NewWithT(t), startedWith(t, good)
	for range 2 {
		refused, _ := errors.AsType[*batch.RefusedError](h.Configure(t.Context(), bad))
		g.Expect(refused).To(MatchError("Bogus is unknown"))
	}
	g.Expect(h.Configure(t.Context(), good)).To(Succeed())
	g.Expect(h.trials).To(Equal(1))
	g.Expect(h.changes).To(BeEmpty())
	g.Expect(h.written()).To(ContainSubstring("KillWait=5"))
}

func TestAFailedReconfiguration(t *testing.T) {
	failure := errors.New("scontrol: no")
	for name, test := range map[string]struct {
		// answers are to the new file and the old one, in turn.
		answers []error
		want    OmegaMatcher
		inForce string
	}{
		"is tried again":            {[]error{failure, nil, nil}, Succeed(), "KillWait=6"},
		"is no refusal, if all do":  {[]error{failure, failure}, BeIdenticalTo(failure), "KillWait=5"},
		"is a refusal, if repeated": {[]error{failure, nil, failure, nil}, MatchError(HavePrefix("Slurm refuses")), "KillWait=5"},
	} {
		t.Run(name, func(t *testing.T) {
			g, h := NewWithT(t), startedWith(t, good)
			h.fail = func() error { return test.answers[len(h.changes)-1] }
			g.Expect(h.Configure(t.Context(), better)).To(test.want)
			g.Expect(h.written()).To(ContainSubstring(test.inForce))
		})
	}
}

func TestAPartitionOutlivesItsSettingsUntilItIsEmpty(t *testing.T) {
	g, h, none := NewWithT(t), startedWith(t, good), configWith(nil, nil)
	h.playback.jobs = "1|all,cpu|\n"
	for range 2 {
		g.Expect(h.Configure(t.Context(), none)).To(Succeed())
	}
	g.Expect(h.changes).To(HaveExactElements("reconfigure", "restart"))
	g.Expect(h.written()).To(HaveSuffix("PartitionName=cpu Nodes=type_cpu MaxTime=10 State=DRAIN\n"))

	h.playback.jobs = "1|all|\n"
	g.Expect(h.Configure(t.Context(), none)).To(Succeed())
	g.Expect(h.written()).NotTo(ContainSubstring("type_cpu"))
}

func TestAnEmptyPartitionIsClosedBeforeItIsRemoved(t *testing.T) {
	g, h := NewWithT(t), startedWith(t, good)
	var served []string
	h.restart = func(context.Context) error {
		text, err := h.written()
		served = append(served, text)
		return err
	}
	g.Expect(h.Configure(t.Context(), configWith(nil, nil))).To(Succeed())
	g.Expect(served).To(HaveExactElements(HaveSuffix("State=DRAIN\n"), Not(ContainSubstring("type_cpu"))))
}

func TestASlowTrialCostsARestartedHeadNoSettings(t *testing.T) {
	g, h := NewWithT(t), startedWith(t, good)
	h.try = func(context.Context, batch.Config) error { return context.DeadlineExceeded }
	g.Expect(h.configureFirst(t.Context(), good)).To(MatchError(context.DeadlineExceeded))
	kept, _ := load[batch.Settings](h.files.accepted)
	g.Expect(kept).To(Equal(good.Settings))
}

func TestAHeadStartsWithBadSettings(t *testing.T) {
	g := NewWithT(t)
	g.Expect(startedWith(t, bad).written()).To(And(HaveSuffix("Nodes=type_cpu\n"), Not(ContainSubstring("Bogus"))))

	h := startedWith(t, good)
	g.Expect(h.configureFirst(t.Context(), bad)).To(Succeed())
	g.Expect(h.written()).To(ContainSubstring("KillWait=5"))
}

func TestARestartedHeadPrefersItsLastSettingsToAStaleConfigMap(t *testing.T) {
	g, h := NewWithT(t), startedWith(t, good)
	g.Expect(h.Configure(t.Context(), better)).To(Succeed())
	g.Expect(h.configureFirst(t.Context(), good)).To(Succeed())
	g.Expect(h.written()).To(ContainSubstring("KillWait=6"))
}
