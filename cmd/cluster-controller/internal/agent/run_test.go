package agent

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

// startRecorder starts a daemon that adds its name to a file when it is told to stop.
func startRecorder(ctx context.Context, daemons *Daemons, file, name string) error {
	script := `trap 'echo $1 >>"$0"; kill $!; exit' TERM; sleep 600 >/dev/null 2>&1 & : >"$0.$1"; wait`
	if err := daemons.Start("sh", "-c", script, file, name); err != nil {
		return err
	}
	return Until(ctx, name, func(context.Context) error {
		_, err := os.Stat(file + "." + name)
		return err
	})
}

func TestADaemonThatEndsStopsTheOthersAndGivesTheCause(t *testing.T) {
	for script, want := range map[string]struct {
		message string
		status  int
	}{
		"echo no key >&2; exit 3": {"sh ended (exit status 3): no key", 3},
		"exit 0":                  {"sh ended (exit status 0)", 1},
		"kill -9 $$":              {"sh ended (signal: killed)", 137},
	} {
		t.Run(script, func(t *testing.T) {
			g, stopped := NewWithT(t), filepath.Join(t.TempDir(), "stopped")
			err := supervise(t.Context(), func(ctx context.Context, daemons *Daemons) error {
				return errors.Join(startRecorder(ctx, daemons, stopped, "other"), daemons.Start("sh", "-c", script),
					Until(ctx, "what never comes", func(context.Context) error { return os.ErrNotExist }))
			})
			g.Expect(err).To(MatchError(want.message))
			g.Expect(exit(err)).To(Equal(want.status))
			g.Expect(os.ReadFile(stopped)).To(BeEquivalentTo("other\n"))
		})
	}
}

func TestBeingToldToStopEndsTheNewestDaemonFirst(t *testing.T) {
	g, stopped := NewWithT(t), filepath.Join(t.TempDir(), "stopped")
	ctx, tell := context.WithCancel(t.Context())
	err := supervise(ctx, func(ctx context.Context, daemons *Daemons) error {
		defer tell()
		return errors.Join(startRecorder(ctx, daemons, stopped, "first"), startRecorder(ctx, daemons, stopped, "second"))
	})
	g.Expect(exit(err)).To(Equal(143))
	g.Expect(os.ReadFile(stopped)).To(BeEquivalentTo("second\nfirst\n"))
}

func TestStoppingADaemonIsNoFailure(t *testing.T) {
	g, stopped := NewWithT(t), filepath.Join(t.TempDir(), "stopped")
	err := supervise(t.Context(), func(ctx context.Context, daemons *Daemons) error {
		g.Expect(startRecorder(ctx, daemons, stopped, "old")).To(Succeed())
		daemons.Stop("sh")
		g.Expect(os.ReadFile(stopped)).To(BeEquivalentTo("old\n"))
		daemons.Go("watcher", func() error { return os.ErrClosed })
		return nil
	})
	g.Expect(err).To(MatchError(os.ErrClosed))
}

func TestTheEndOfAnAdoptedDaemonIsNoticed(t *testing.T) {
	g, background := NewWithT(t), exec.CommandContext(t.Context(), "sleep", "600")
	g.Expect(background.Start()).To(Succeed())
	err := supervise(t.Context(), func(_ context.Context, daemons *Daemons) error {
		g.Expect(daemons.Adopt("server", background.Process.Pid)).To(Succeed())
		g.Expect(background.Process.Kill()).To(Succeed())
		g.Expect(background.Wait()).To(MatchError("signal: killed"))
		return nil
	})
	g.Expect(err).To(MatchError("server ended"))
}

func TestATranscriptKeepsTheLastWholeLinesWithoutNoise(t *testing.T) {
	g, log := NewWithT(t), &bytes.Buffer{}
	output := &transcript{log: log, noise: []byte("noise\n")}
	for number := range 1000 {
		fmt.Fprintf(output, "line %d\nnoise\n", number)
	}
	g.Expect(strings.Count(log.String(), "\n")).To(Equal(1000))
	g.Expect(len(output.last)).To(BeNumerically("<=", lastWordsLimit))
	g.Expect(string(output.last)).To(MatchRegexp(`^(line \d+\n){50,}line 999\n$`))
}

func TestAShellErrorQuotesTheComplaint(t *testing.T) {
	g := NewWithT(t)
	output, err := Shell(t.Context(), "/bin/sh", "-c", "echo out; echo bad >&2; exit 2")
	g.Expect(output).To(BeEquivalentTo("out\n"))
	g.Expect(err).To(MatchError("sh: exit status 2: bad"))
}
